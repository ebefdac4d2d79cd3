from rapidgram._kernels.counting.formulas cimport f_measure, share
from rapidgram._kernels.reading.chunk cimport Row
from rapidgram._kernels.reading.encoder cimport Units
from rapidgram._kernels.running.driver cimport Kernel
from rapidgram._kernels.running.workspace cimport Workspace

ctypedef struct Rating:
    double score
    double precision
    double recall

ctypedef struct Shares:
    double precision
    double recall
    double orders


cdef class ChrfKernel(Kernel):
    # A row's statistics are one overlap for each order, characters first.
    cdef Py_ssize_t char_order, word_order
    cdef Units char_units
    cdef double beta_squared
    cdef bint eps_smoothing  # average each order's F, with a tiny figure for one that a side lacks

    # The formula. A row keeps the reference for which `percent` is highest.
    cdef Rating rating(self, const double* statistics) noexcept nogil
    cdef double percent(self, const double* statistics) noexcept nogil

    cdef Rating _smoothed_sums(self, const double* statistics) noexcept nogil
    cdef int _count_units(
        self, Workspace workspace, const Row* row, Units units, Py_ssize_t orders, double* table
    ) except -1 nogil


cdef inline Shares shares_of_order(double matched, double ours, double theirs) noexcept nogil:
    """An order counts only if both sides have n-grams of it."""
    if ours > 0 and theirs > 0:
        return Shares(matched / ours, matched / theirs, 1)
    return Shares(0, 0, 0)


cdef inline Rating mean_rating(
    double precisions, double recalls, double orders, double beta_squared
) noexcept nogil:
    """Average precision and recall over the orders, then take F."""
    cdef double precision = share(precisions, orders), recall = share(recalls, orders)
    return Rating(f_measure(precision, recall, beta_squared), precision, recall)
