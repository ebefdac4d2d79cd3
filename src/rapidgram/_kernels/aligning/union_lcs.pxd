cimport cython
from libc.stdint cimport uint8_t, uint64_t

from rapidgram._kernels.base.scratch cimport Scratch
from rapidgram._kernels.base.segments cimport Id, Span
from rapidgram._kernels.reading.encoder cimport Encoder


@cython.final
cdef class UnionLcs(Scratch):
    # What `trace` found: the traced text's tokens that lie on some LCS, in order, with their
    # positions in the encoder; and the summed length of all the LCSs.
    cdef Id[::1] tokens
    cdef Py_ssize_t[::1] positions
    cdef Py_ssize_t count
    cdef Py_ssize_t summed_length
    # If given room for every position, it also records the one that each was last matched with.
    cdef Py_ssize_t[::1] partners

    cdef uint64_t[::1] masks
    cdef uint64_t[::1] taken    # a bit for each position of the sentence being traced
    cdef uint64_t[::1] turns    # by row: the positions at which the walk leaves that row
    cdef uint8_t[::1] carries   # for each level of halving, the carry into each row
    cdef Py_ssize_t[::1] cursors  # for each of the other text's sentences, its unwalked rows' end

    # Take one LCS of each of the `traced` sentences with each of the `other` ones. On a tie, the
    # walk drops the traced text's token.
    cdef int trace(self, Encoder texts, Span traced, Span other) except -1 nogil
    cdef int _reserve(self, Py_ssize_t vocabulary, Py_ssize_t size, Py_ssize_t rows) except -1 nogil
    cdef int _grow(
        self, Py_ssize_t vocabulary, Py_ssize_t size, Py_ssize_t rows, Py_ssize_t carries
    ) except -1 with gil
