cimport cython
from libc.stdint cimport uint8_t, uint64_t

from rapidgram._kernels.base.bits cimport add_with_carry
from rapidgram._kernels.base.scratch cimport Scratch
from rapidgram._kernels.base.segments cimport Id
from rapidgram._kernels.counting.masks cimport Bits, Bits64, words_in


@cython.final
cdef class Lcs(Scratch):
    cdef uint64_t[::1] masks
    cdef uint8_t[::1] carries

    # The length of the longest common subsequence. Ids are below `vocabulary`.
    cdef Py_ssize_t length(self, const Id[::1] first, const Id[::1] second, Py_ssize_t vocabulary) \
        except -1 nogil
    cdef int _grow(self, Py_ssize_t vocabulary, Py_ssize_t rows) except -1 with gil


cdef inline uint8_t next_row(Bits* row, const Bits* mask, uint8_t carry) noexcept nogil:
    """Advance a row of the LCS table by the token with this match mask (Hyyrö, 2004).

    A row has a 0 bit at each position where the LCS grows by one, and starts as all ones.
    The carries join this strip of the pattern to the strips below and above it.
    """
    cdef uint64_t word
    cdef int index
    for index in range(words_in(row)):
        word = row.words[index]
        row.words[index] = (
            add_with_carry(word, word & mask.words[index], &carry) | (word & ~mask.words[index])
        )
    return carry


cdef inline uint64_t next_word(uint64_t row, uint64_t mask) noexcept nogil:
    """`next_row` for a row of one word."""
    cdef Bits64 bits, matches
    bits.words[0], matches.words[0] = row, mask
    next_row(&bits, &matches, 0)
    return bits.words[0]
