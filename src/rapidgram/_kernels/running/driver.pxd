from rapidgram._kernels.reading.chunk cimport Row
from rapidgram._kernels.reading.reader cimport Reader
from rapidgram._kernels.running.workspace cimport Workspace


cdef class Kernel:
    # A metric's immutable, compiled form. A subclass sets `reader` and `cost`, calls `declare`,
    # and defines `count`, `rate` and `result`.
    cdef readonly Reader reader
    cdef double cost                  # about how many nanoseconds a character or token takes
    cdef readonly tuple kinds         # of each statistic: COUNT, FRACTION or MEAN
    cdef readonly Py_ssize_t width    # statistics a row
    cdef Py_ssize_t outputs           # scores a row
    # The outputs that rank a prediction, and the statistics that those rest on. By default, all.
    cdef readonly object headlines, headline_statistics

    cdef int declare(self, object kinds, Py_ssize_t outputs) except -1
    cdef int count(self, Workspace workspace, const Row* row, double* statistics) except -1 nogil
    # Write `outputs` scores, `stride` apart. By default they are the statistics themselves.
    cdef void rate(self, const double* statistics, double* scores, Py_ssize_t stride) noexcept nogil
    cdef object result(self, const double* statistics)

    # Read one row and count it into `workspace.statistics`.
    cdef int count_pair(self, Workspace workspace, object prediction, object references) except -1
    cpdef object score(self, object prediction, object references)


cdef double estimated_volume(object rows) except -1
