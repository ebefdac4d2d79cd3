/* The few machine operations that Cython cannot spell, each with a plain C fallback.
   Define RAPIDGRAM_NO_INTRINSICS to build with the fallbacks alone. */
#ifndef RAPIDGRAM_INTRINSICS_H
#define RAPIDGRAM_INTRINSICS_H

#include <stdint.h>
#include <string.h>
#ifdef __linux__
#  include <sys/mman.h>
#endif

#ifdef RAPIDGRAM_CHECKED
#  define RG_CHECKED 1
#else
#  define RG_CHECKED 0
#endif

#ifdef Py_GIL_DISABLED
#  define RG_HAS_GIL 0
#else
#  define RG_HAS_GIL 1
#endif

#ifndef RAPIDGRAM_NO_INTRINSICS
#  if defined(__GNUC__)
#    define RG_BUILTINS
#  endif
#  if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#    define RG_X86_64
#    ifdef _MSC_VER
#      include <intrin.h>
#    else
#      include <x86intrin.h>
#    endif
#  endif
#  if defined(_MSC_VER) || (defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
#    define RG_LITTLE_ENDIAN
#  endif
#endif

/* The return type of a function that is compiled three times, where the loader can choose the
   widest vectors that the processor has. Elsewhere it is compiled once, like any other.
   Clang 14 leaves the copies empty if the function has a prototype, as Cython's all do. */
#if defined(RG_X86_64) && defined(__GLIBC__) && defined(__has_attribute) && !defined(__clang__)
#  if __has_attribute(target_clones)
#    define rg_wide __attribute__((target_clones("avx512f", "avx2", "default"))) void
#  endif
#endif
#ifndef rg_wide
#  define rg_wide void
#endif

static inline void rg_prefetch(const void *address) {
#if defined(RG_BUILTINS)
    __builtin_prefetch(address);
#elif defined(RG_X86_64)
    _mm_prefetch((const char *)address, _MM_HINT_T0);
#else
    (void)address;
#endif
}

/* Where a table is read at random, finding a page's address costs as much as reading from it. */
static inline void rg_prefer_large_pages(void *memory, size_t size) {
#if defined(RG_BUILTINS) && defined(MADV_HUGEPAGE)
    size_t skipped = -(uintptr_t)memory % 4096;
    madvise((char *)memory + skipped, size - skipped, MADV_HUGEPAGE);
#else
    (void)memory, (void)size;
#endif
}

static inline uint64_t rg_load_word(const uint8_t *bytes) {
    uint64_t word = 0;
#ifdef RG_LITTLE_ENDIAN
    memcpy(&word, bytes, 8);
#else
    for (int i = 0; i < 8; i++) word |= (uint64_t)bytes[i] << 8 * i;
#endif
    return word;
}

static inline void rg_store_word(uint8_t *bytes, uint64_t word) {
#ifdef RG_LITTLE_ENDIAN
    memcpy(bytes, &word, 8);
#else
    for (int i = 0; i < 8; i++) bytes[i] = (uint8_t)(word >> 8 * i);
#endif
}

static inline int rg_count_bits(uint64_t word) {
#if defined(RG_BUILTINS) && (defined(__POPCNT__) || defined(__aarch64__))
    return __builtin_popcountll(word);
#else
    word -= word >> 1 & 0x5555555555555555u;
    word = (word & 0x3333333333333333u) + (word >> 2 & 0x3333333333333333u);
    return (int)(((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0Fu) * 0x0101010101010101u >> 56);
#endif
}

static inline int rg_lowest_bit(uint64_t word) {
#if defined(RG_BUILTINS)
    return __builtin_ctzll(word);
#elif defined(RG_X86_64)
    unsigned long position;
    _BitScanForward64(&position, word);
    return (int)position;
#else
    return rg_count_bits(~word & (word - 1));
#endif
}

static inline int rg_highest_bit(uint64_t word) {
#if defined(RG_BUILTINS)
    return 63 ^ __builtin_clzll(word);
#elif defined(RG_X86_64)
    unsigned long position;
    _BitScanReverse64(&position, word);
    return (int)position;
#else
    for (int shift = 1; shift < 64; shift *= 2) word |= word >> shift;
    return rg_count_bits(word) - 1;
#endif
}

static inline uint64_t rg_folded_product(uint64_t a, uint64_t b) {
#if defined(RG_BUILTINS) && defined(__SIZEOF_INT128__)
    __uint128_t product = (__uint128_t)a * b;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
#else
    uint64_t a_low = (uint32_t)a, b_low = (uint32_t)b;
    uint64_t lower = (a >> 32) * b_low + (a_low * b_low >> 32);
    uint64_t upper = a_low * (b >> 32) + (uint32_t)lower;
    return a * b ^ ((a >> 32) * (b >> 32) + (lower >> 32) + (upper >> 32));
#endif
}

static inline uint64_t rg_bit_plane(const uint8_t *bytes, int bit) {
    uint64_t plane = 0;
#ifdef RG_X86_64
    for (int i = 0; i < 64; i += 16) {
        __m128i lanes = _mm_slli_epi64(_mm_loadu_si128((const __m128i *)(bytes + i)), 7 - bit);
        plane |= (uint64_t)(unsigned)_mm_movemask_epi8(lanes) << i;
    }
#else
    for (int i = 0; i < 64; i += 8) {
        uint64_t lanes = rg_load_word(bytes + i) >> bit & 0x0101010101010101u;
        plane |= lanes * 0x0102040810204080u >> 56 << i;
    }
#endif
    return plane;
}

#endif
