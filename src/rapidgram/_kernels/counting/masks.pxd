# Match masks: for each token id, a bit for each position at which a pattern has that token.
# The tables of masks are all zero between uses, so that using one never costs its full size.

from libc.stdint cimport uint64_t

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
