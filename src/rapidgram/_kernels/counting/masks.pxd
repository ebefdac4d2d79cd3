# Match masks: for each token id, a bit for each position at which a pattern has that token.
# The tables of masks are all zero between uses, so that using one never costs its full size.

from libc.stdint cimport uint8_t, uint64_t

from rapidgram._kernels.base.bits cimport bit_at, count_bits
from rapidgram._kernels.base.segments cimport Id

ctypedef struct Bits64:
    uint64_t[1] words

ctypedef struct Bits128:
    uint64_t[2] words

ctypedef struct Bits256:
    uint64_t[4] words

# The width is a compile-time constant, so loops over the words unroll into registers.
ctypedef fused Bits:
    Bits64
    Bits128
    Bits256


cdef inline int words_in(const Bits* _bits) noexcept nogil:
    return sizeof(Bits) // sizeof(uint64_t)


cdef inline void fill(Bits* bits, uint64_t word) noexcept nogil:
    cdef int index
    for index in range(words_in(bits)):
        bits.words[index] = word


cdef inline int count_zeros(const Bits* bits) noexcept nogil:
    cdef int index, zeros = 0
    for index in range(words_in(bits)):
        zeros += count_bits(~bits.words[index])
    return zeros


cdef inline void mark(Bits* masks, const Id* pattern, Py_ssize_t length) noexcept nogil:
    cdef Py_ssize_t position
    for position in range(length):
        masks[pattern[position]].words[position // 64 % words_in(masks)] |= bit_at(position)


cdef inline void unmark(Bits* masks, const Id* pattern, Py_ssize_t length) noexcept nogil:
    cdef Py_ssize_t position
    for position in range(length):
        fill(&masks[pattern[position]], 0)


cdef inline void spend_lowest(Bits* unspent, const Bits* places) noexcept nogil:
    """Clear the lowest bit of `unspent` that is in `places`, if there is one."""
    # `wanted` is the borrow of subtracting 1: it passes through the words that have no such bit.
    cdef uint64_t available, wanted = 1
    cdef int index
    for index in range(words_in(unspent)):
        available = unspent.words[index] & places.words[index]
        unspent.words[index] ^= available & ~(available - wanted)
        wanted &= available == 0


cdef inline uint64_t next_word(uint64_t row, uint64_t mask, uint64_t* carry) noexcept nogil:
    """Advance a word of the LCS table's row by the token with this match mask (Hyyrö, 2004).

    A row has a 0 bit at each position where the LCS grows by one, and starts as all ones.
    `carry` comes from the word below, and is replaced by that for the word above.
    """
    cdef uint64_t matched = row & mask
    cdef uint64_t total = row + matched + carry[0]
    carry[0] = (matched | (row & ~total)) >> 63
    return total | (row & ~mask)


cdef inline uint8_t next_row(Bits* row, const Bits* mask, uint64_t carry) noexcept nogil:
    """`next_word` for a strip of the pattern. Return the carry for the strip above."""
    cdef int index
    for index in range(words_in(row)):
        row.words[index] = next_word(row.words[index], mask.words[index], &carry)
    return <uint8_t>carry
