cimport cython
from libc.stdint cimport uint32_t, uint64_t

from rapidgram._kernels.encoder cimport Encoder
from rapidgram._kernels.features cimport Features
from rapidgram._kernels.workspace cimport Workspace

# In each index, the texts from `first_column` to the last are the columns, counted from 0.


@cython.final
cdef class NgramIndex:
    cdef tuple postings  # one NgramPostings for each order asked for
    cdef Py_ssize_t orders, columns

    # Write one text's clipped matches: a line for each order, an item for each column.
    cdef int matches(self, Workspace workspace, Py_ssize_t text, uint32_t[:, ::1] matches) \
        except -1 nogil


@cython.final
cdef class NgramPostings:
    # For each n-gram of one order, the columns that hold it and how often.
    cdef Features features
    cdef Py_ssize_t columns
    cdef Py_ssize_t[::1] starts
    cdef uint32_t[::1] holders, counts

    cdef int matches(self, Workspace workspace, Py_ssize_t text, uint32_t* matches) except -1 nogil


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
