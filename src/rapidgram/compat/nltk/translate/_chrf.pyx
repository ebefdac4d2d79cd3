"""What nltk's chrF makes of the core's counts of n-grams."""

cimport cython

from rapidgram._kernels.counting.formulas cimport (
    IN_PREDICTION,
    IN_REFERENCE,
    MATCHED,
    OVERLAP_WIDTH,
)
from rapidgram._kernels.scoring.chrf cimport ChrfKernel

cdef double EPSILON = 1e-16


@cython.final
cdef class CharacterScores(ChrfKernel):
    """Gives an F-measure for each order of characters."""

    def __init__(self, highest, beta_squared, bint whitespace):
        super().__init__(highest, 0, 1, whitespace=whitespace)
        self.beta_squared = beta_squared
        self.declare(self.kinds, highest)

    cdef void rate(self, const double* statistics, double* scores, Py_ssize_t stride) \
            noexcept nogil:
        cdef Py_ssize_t order
        for order in range(self.char_order):
            scores[order * stride] = _f_measure(statistics, self.beta_squared)
            statistics += OVERLAP_WIDTH

    cdef object result(self, const double* statistics):
        return [
            _f_measure(statistics + OVERLAP_WIDTH * order, self.beta_squared)
            for order in range(self.char_order)
        ]


cdef inline double _f_measure(const double* overlap, double beta_squared) noexcept nogil:
    if overlap[MATCHED] == 0:
        return EPSILON
    cdef double precision = overlap[MATCHED] / overlap[IN_PREDICTION]
    return f_measure(precision, overlap[MATCHED] / overlap[IN_REFERENCE], beta_squared)


cpdef double f_measure(double precision, double recall, double beta_squared) noexcept nogil:
    return (1 + beta_squared) * (precision * recall) / (beta_squared * precision + recall)
