cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint32_t

from rapidgram._kernels.base.scratch cimport STRIDE
from rapidgram._kernels.base.segments cimport Id
from rapidgram._kernels.bulk.collection cimport Features
from rapidgram._kernels.running.workspace cimport Workspace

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


# Room for what `NgramIndex.matches` writes. For None, an empty table.
cdef uint32_t[:, ::1] matches_table(NgramIndex index)
cdef Py_ssize_t[::1] list_starts(Features features, Py_ssize_t first_column, Py_ssize_t columns)


cdef inline int heed_signals(Py_ssize_t step) except -1:
    return PyErr_CheckSignals() if step % STRIDE == 0 else 0


cdef inline Py_ssize_t take_slot(Py_ssize_t* starts, Id gram) noexcept nogil:
    starts[gram + 1] += 1
    return starts[gram + 1] - 1
