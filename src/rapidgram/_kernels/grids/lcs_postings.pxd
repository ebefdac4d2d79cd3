cimport cython
from libc.stdint cimport uint32_t, uint64_t

from rapidgram._kernels.grids.postings cimport Lists
from rapidgram._kernels.reading.encoder cimport Encoder
from rapidgram._kernels.running.workspace cimport Workspace


@cython.final
cdef class LcsPostings:
    # Where each column of up to 64 tokens holds each token.
    cdef Lists lists
    cdef uint64_t[::1] masks  # by slot
    cdef uint64_t[::1] dense
    cdef Py_ssize_t width, vocabulary
    cdef uint32_t[::1] long_columns
    cdef Py_ssize_t long_count

    # Write the length of one text's LCS with each column, from `first` on. The texts
    # start with the columns. `rows` has room for a line of words.
    cdef int lengths(
        self,
        Workspace workspace,
        Encoder texts,
        Py_ssize_t text,
        Py_ssize_t first,
        uint32_t* lengths,
        uint64_t* rows,
    ) except -1 nogil
