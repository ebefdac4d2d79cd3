# Word-level operations, from intrinsics.h.

from libc.stdint cimport uint8_t, uint64_t


cdef extern from "intrinsics.h" nogil:
    # As a return type: void, from a function that uses wider instructions where there are any.
    ctypedef void wide "rg_wide"

    # Start fetching a cache line. The address need not be valid.
    void prefetch "rg_prefetch"(const void* address) noexcept

    # Eight bytes at any address, the first byte lowest.
    uint64_t load_word "rg_load_word"(const uint8_t* source) noexcept
    void store_word "rg_store_word"(uint8_t* target, uint64_t word) noexcept

    int count_bits "rg_count_bits"(uint64_t word) noexcept
    # Positions from 0 to 63. The word must not be zero.
    int lowest_bit "rg_lowest_bit"(uint64_t word) noexcept
    int highest_bit "rg_highest_bit"(uint64_t word) noexcept

    # The two halves of the 128-bit product, XORed.
    uint64_t folded_product "rg_folded_product"(uint64_t a, uint64_t b) noexcept
    # The given bit of each of 64 bytes, as one word.
    uint64_t bit_plane "rg_bit_plane"(const uint8_t* block, int bit) noexcept


cdef inline uint64_t bit_at(Py_ssize_t position) noexcept nogil:
    return <uint64_t>1 << (position & 63)


cdef inline uint64_t bits_below(Py_ssize_t position) noexcept nogil:
    """The position may lie outside the word, on either side."""
    return <uint64_t>-1 if position >= 64 else bit_at(max(position, 0)) - 1
