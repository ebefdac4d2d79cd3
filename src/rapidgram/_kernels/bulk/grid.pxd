from libc.string cimport memset

from rapidgram._kernels.bulk.collection cimport Texts
from rapidgram._kernels.running.driver cimport Kernel
from rapidgram._kernels.running.jobs cimport Job


cdef class Grid(Job):
    cdef Kernel kernel
    cdef Texts texts  # the predictions, then the references unless they are the same collection
    cdef Py_ssize_t first_column, columns
    cdef double[:, :, ::1] scores

    cdef object fill(self, Kernel kernel, predictions, references, workers)
    # A subclass builds its indexes here, and returns how many times cheaper they make a pair.
    cdef double index(self) except -1


cdef inline void forget(double* table, Py_ssize_t size) noexcept nogil:
    """Empty a table of a formula's values. All ones is a NaN, which no formula gives."""
    memset(table, 0xFF, size * sizeof(double))
