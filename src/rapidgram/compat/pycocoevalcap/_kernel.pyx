"""COCO's arithmetic for BLEU, and its choice among references for ROUGE-L."""

cimport cython
from libc.math cimport exp, pow

from rapidgram._kernels.counting.formulas cimport (
    IN_PREDICTION,
    IN_REFERENCE,
    MATCHED,
    OVERLAP_WIDTH,
)
from rapidgram._kernels.reading.chunk cimport Row
from rapidgram._kernels.running.workspace cimport Workspace
from rapidgram._kernels.scoring.bleu cimport (
    MATCHES,
    PREDICTION_LENGTH,
    REFERENCE_LENGTH,
    BleuCounter,
)
from rapidgram._kernels.scoring.overlap cimport OverlapCounter

from rapidgram._rules.kinds import MEAN


cpdef double smoothed_ratio(double part, double whole) noexcept nogil:
    return (part + 1e-15) / (whole + 1e-9)


@cython.final
cdef class BleuScores(BleuCounter):
    """Gives BLEU-1, BLEU-2 and so on."""

    def __init__(self, reader, orders):
        super().__init__(reader, orders)
        self.declare(self.kinds, orders)

    cdef void rate(self, const double* statistics, double* scores, Py_ssize_t stride) \
            noexcept nogil:
        cdef double length = statistics[PREDICTION_LENGTH]
        cdef double ratio = smoothed_ratio(length, statistics[REFERENCE_LENGTH])
        cdef double product = 1.0, penalty = exp(1 - 1 / ratio) if ratio < 1 else 1.0
        cdef const double* matches = statistics + MATCHES
        cdef Py_ssize_t order
        for order in range(self.orders):
            product *= smoothed_ratio(matches[order], matches[self.orders + order])
            scores[order * stride] = pow(product, 1.0 / (order + 1)) * penalty


@cython.final
cdef class BestLcsShares(OverlapCounter):
    """Gives the best precision and the best recall, which may be two references'."""

    def __init__(self, reader):
        super().__init__(reader, [("rougeL", "L", None)])
        self.declare([MEAN, MEAN], 2)

    cdef int count(self, Workspace workspace, const Row* row, double* statistics) except -1 nogil:
        cdef const double* overlap = self.overlaps(workspace, row)
        statistics[0] = statistics[1] = 0.0
        for _ in range(row.reference_count):
            statistics[0] = max(statistics[0], overlap[MATCHED] / overlap[IN_PREDICTION])
            statistics[1] = max(statistics[1], overlap[MATCHED] / overlap[IN_REFERENCE])
            overlap += OVERLAP_WIDTH
        return 0
