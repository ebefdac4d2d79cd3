cimport cython
from libc.stdint cimport uint32_t, uint64_t

from rapidgram._kernels.reading.encoder cimport Encoder
from rapidgram._kernels.running.workspace cimport Workspace


@cython.final
cdef class LcsPostings:
    # For each token, the columns of up to 64 tokens that hold it, and where.
    cdef Encoder texts
    cdef Py_ssize_t first_column, columns
    cdef Py_ssize_t[::1] starts
    cdef uint32_t[::1] holders
    cdef uint64_t[::1] masks
    cdef uint32_t[::1] long_columns
    cdef Py_ssize_t long_count

    # Write the length of one text's LCS with each column. `rows` has room for a word a column.
    cdef int lengths(
        self, Workspace workspace, Py_ssize_t text, uint32_t* lengths, uint64_t* rows
    ) except -1 nogil
