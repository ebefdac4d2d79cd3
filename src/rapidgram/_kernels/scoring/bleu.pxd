from rapidgram._kernels.reading.encoder cimport Units
from rapidgram._kernels.running.driver cimport Kernel

cdef enum:
    # A row's statistics: these two, then each order's matches, then each order's n-grams.
    PREDICTION_LENGTH = 0
    REFERENCE_LENGTH = 1
    MATCHES = 2

cdef enum Smoothing:
    NO_SMOOTHING, FLOOR, ADD_K, EXPONENTIAL


cdef class BleuCounter(Kernel):
    cdef Py_ssize_t orders
    cdef Units units
    cdef bint shortest_reference  # rather than the closest in length
    cdef Py_ssize_t fewest_ngrams  # what a row too short for an order counts as its total

    # Fill in all but the matches and the reference length.
    cdef void set_totals(self, Py_ssize_t length, double* statistics) noexcept nogil


cdef class BleuKernel(BleuCounter):
    cdef double[::1] weights
    cdef Smoothing smoothing
    cdef double smoothing_value

    # The weighted geometric mean of the precisions, which go to `precisions` unless it is NULL.
    cdef double mean_precision(self, const double* statistics, double* precisions) noexcept nogil


cdef double brevity_penalty(double prediction_length, double reference_length) noexcept nogil


cdef inline bint is_closer(Py_ssize_t length, Py_ssize_t best, Py_ssize_t target) noexcept nogil:
    """Whether a reference of this length replaces the best so far: the shorter wins a tie."""
    cdef Py_ssize_t gap = max(length - target, target - length)
    cdef Py_ssize_t best_gap = max(best - target, target - best)
    return gap < best_gap or gap == best_gap and length < best
