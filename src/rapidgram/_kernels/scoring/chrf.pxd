from rapidgram._kernels.counting.formulas cimport IN_PREDICTION, IN_REFERENCE, MATCHED
from rapidgram._kernels.counting.ngrams cimport ngrams_in
from rapidgram._kernels.reading.chunk cimport Row
from rapidgram._kernels.reading.encoder cimport Units
from rapidgram._kernels.running.driver cimport Kernel
from rapidgram._kernels.running.workspace cimport Workspace

ctypedef struct Rating:
    double score
    double precision
    double recall


cdef class ChrfKernel(Kernel):
    # A row's statistics are one overlap for each order, characters first.
    cdef readonly Py_ssize_t char_order, word_order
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


cdef inline void set_overlap(
    double* overlap,
    Py_ssize_t matches,
    Py_ssize_t ours,
    Py_ssize_t theirs,
    Py_ssize_t order,
    bint blank_counts,
) noexcept nogil:
    """Record one order for texts of these lengths."""
    overlap[MATCHED] = matches
    overlap[IN_REFERENCE] = ngrams_in(theirs, order)
    # Published chrF does not hold n-grams against a prediction if the reference is too short for
    # them. With `blank_counts`, a blank reference is no such excuse.
    cdef bint excused = theirs < order and not (blank_counts and theirs == 0)
    overlap[IN_PREDICTION] = 0 if excused else ngrams_in(ours, order)
