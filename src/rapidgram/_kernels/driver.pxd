from libc.stdint cimport int64_t

from rapidgram._kernels.chunk cimport Row
from rapidgram._kernels.reader cimport Reader
from rapidgram._kernels.workspace cimport Workspace


cdef class Kernel:
    # A metric's immutable, compiled form. A subclass sets these and defines the methods below.
    cdef Reader reader
    cdef readonly Py_ssize_t width    # statistics a row; a corpus is scored from their sums
    cdef readonly Py_ssize_t outputs  # scores a row
    cdef bint fractional              # the statistics are scores from 0 to 1, not counts
    cdef double cost                  # about how many nanoseconds a character or token takes

    cdef int count(self, Workspace workspace, const Row* row, double* statistics) except -1 nogil
    # Write `outputs` scores, `stride` apart. By default they are the statistics themselves.
    cdef void rate(self, const double* statistics, double* scores, Py_ssize_t stride) noexcept nogil
    cdef object result(self, const double* statistics)

    # Read one row and count it into `workspace.statistics`.
    cdef int count_pair(self, Workspace workspace, object prediction, object references) except -1
    cpdef object score(self, object prediction, object references)
