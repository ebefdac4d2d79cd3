"""What nltk's GLEU and chrF make of the core's counts of n-grams."""

cimport cython

from rapidgram._kernels.counting.formulas cimport (
    IN_PREDICTION,
    IN_REFERENCE,
    MATCHED,
    OVERLAP_WIDTH,
)
from rapidgram._kernels.counting.ngrams cimport ONE_REFERENCE, NgramCounter, matches_of, ngrams_in
from rapidgram._kernels.reading.chunk cimport Row
from rapidgram._kernels.reading.encoder cimport TOKENS, length_of
from rapidgram._kernels.reading.reader cimport Reader
from rapidgram._kernels.running.driver cimport Kernel
from rapidgram._kernels.running.workspace cimport Workspace, scratch_of
from rapidgram._kernels.scoring.chrf cimport ChrfKernel

from rapidgram._rules import checks
from rapidgram._rules.kinds import COUNT
from rapidgram._rules.options import LINEAR_LIMIT

cdef double EPSILON = 1e-16


@cython.final
cdef class PooledOrders(Kernel):
    """Gives the matches of a range of orders together, and the n-grams of the side that has more.

    A row keeps the first reference for which their ratio is highest.
    """

    cdef Py_ssize_t lowest, highest

    def __init__(self, lowest, Py_ssize_t highest):
        self.reader, self.cost = Reader(None, LINEAR_LIMIT), 8
        self.lowest, self.highest = checks.integer("min_len", lowest, 1), max(highest, 0)
        self.declare([COUNT, COUNT], 2)

    cdef int count(self, Workspace workspace, const Row* row, double* statistics) except -1 nogil:
        workspace.encoder.encode(self.reader, row, TOKENS)
        cdef const Py_ssize_t* bounds = &workspace.encoder.bounds[0]
        cdef Py_ssize_t index, order, longer
        cdef double matched, total
        statistics[0] = statistics[1] = 0
        for index in range(1, row.reference_count + 1):
            matches = (<NgramCounter>scratch_of(workspace, NgramCounter)).clip(
                workspace.encoder.ids[:bounds[1]],
                workspace.encoder.ids[bounds[index]:bounds[index + 1]],
                workspace.encoder.vocabulary.size,
                self.highest,
                ONE_REFERENCE,
            )
            matched, total, longer = 0, 0, max(bounds[1], length_of(workspace.encoder, index))
            for order in range(self.lowest, min(self.highest, longer) + 1):
                matched += matches_of(matches, order)
                total += ngrams_in(longer, order)
            if statistics[1] == 0 or total and matched / total > statistics[0] / statistics[1]:
                statistics[0], statistics[1] = matched, total
        return 0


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
