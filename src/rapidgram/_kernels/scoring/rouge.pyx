"""ROUGE's precision, recall and F from overlaps, and its rules for several references."""

from libc.math cimport pow

from rapidgram._kernels.base.tuples cimport float_triple
from rapidgram._kernels.counting.formulas cimport (
    IN_PREDICTION,
    IN_REFERENCE,
    MATCHED,
    OVERLAP_WIDTH,
    f_measure,
    share,
)
from rapidgram._kernels.reading.chunk cimport Row
from rapidgram._kernels.reading.reader cimport Reader
from rapidgram._kernels.running.workspace cimport Workspace
from rapidgram._kernels.scoring.overlap cimport WEIGHTED_LCS

from rapidgram import results
from rapidgram._rules.kinds import MEAN

cdef enum:
    FMEASURE = 2  # its place among the Figures
    FIGURES = 3

cdef type Score = results.Score
cdef dict MULTI_REF_RULES = {"best": BEST, "pooled": POOLED, "jackknife": JACKKNIFE}


cdef class RougeKernel(OverlapCounter):
    def __init__(
        self, Reader reader not None, types, double exponent=1.0, double beta=1.0, multi_ref="best"
    ):
        super().__init__(reader, types, exponent)
        self.types, self.names = tuple(types), tuple([kind[0] for kind in types])
        self.multi_ref = MULTI_REF_RULES[multi_ref]
        self.beta_squared = beta * beta
        self.declare([MEAN] * self.width, self.width)
        self.headlines = self.headline_statistics = range(FMEASURE, self.width, FIGURES)

    cdef RougeKernel for_types(self, types):
        cdef RougeKernel kernel = RougeKernel(self.reader, types, self.exponent)
        kernel.beta_squared = self.beta_squared
        return kernel

    cdef int count(self, Workspace workspace, const Row* row, double* statistics) except -1 nogil:
        cdef const double* table = self.overlaps(workspace, row)
        cdef Figures* figures = <Figures*>statistics
        cdef Py_ssize_t measure, best, count = row.reference_count
        cdef const double* overlaps
        for measure in range(self.measures):
            overlaps = table + OVERLAP_WIDTH * measure
            if count == 1:
                figures[measure] = self.figures(measure, overlaps)
            elif self.multi_ref == BEST:
                best = self.best(measure, overlaps, count, -1)
                figures[measure] = self.figures(measure, overlaps + best * self.width)
            elif self.multi_ref == POOLED:
                figures[measure] = self._pooled(measure, overlaps, count)
            else:
                figures[measure] = self._jackknifed(measure, overlaps, count)
        return 0

    cdef object result(self, const double* statistics):
        cdef const Figures* figures = <const Figures*>statistics
        cdef dict scores = {}
        for name in self.names:
            scores[name] = float_triple(Score, figures.precision, figures.recall, figures.fmeasure)
            figures += 1
        return scores

    cdef Figures figures(self, Py_ssize_t measure, const double* overlap) noexcept nogil:
        cdef double precision = share(overlap[MATCHED], overlap[IN_PREDICTION])
        cdef double recall = share(overlap[MATCHED], overlap[IN_REFERENCE])
        if self.families[measure] == WEIGHTED_LCS:
            precision = pow(min(precision, 1.0), 1 / self.exponent)
            recall = pow(min(recall, 1.0), 1 / self.exponent)
        return Figures(precision, recall, f_measure(precision, recall, self.beta_squared))

    # In the methods below, one measure's overlaps with `count` references lie `width` apart.

    cdef Py_ssize_t best(
        self, Py_ssize_t measure, const double* overlaps, Py_ssize_t count, Py_ssize_t left_out
    ) noexcept nogil:
        """Return the first reference with the highest F, passing over the one left out."""
        cdef Py_ssize_t index, best = 0
        cdef double fmeasure, highest = -1.0
        for index in range(count):
            fmeasure = self.figures(measure, overlaps + index * self.width).fmeasure
            if fmeasure > highest and index != left_out:
                best, highest = index, fmeasure
        return best

    cdef Figures _pooled(self, Py_ssize_t measure, const double* overlaps, Py_ssize_t count) \
            noexcept nogil:
        cdef double[OVERLAP_WIDTH] pooled
        cdef Py_ssize_t index, part
        for part in range(OVERLAP_WIDTH):
            pooled[part] = 0.0
            for index in range(count):
                pooled[part] += overlaps[index * self.width + part]
        return self.figures(measure, pooled)

    cdef Figures _jackknifed(self, Py_ssize_t measure, const double* overlaps, Py_ssize_t count) \
            noexcept nogil:
        """Average the best of each leave-one-out set. All but one of the sets hold the winner."""
        cdef Py_ssize_t left_out, winner = self.best(measure, overlaps, count, -1)
        cdef Py_ssize_t runner_up = self.best(measure, overlaps, count, winner)
        cdef Figures best, total = Figures(0.0, 0.0, 0.0)
        for left_out in range(count):
            best = self.figures(
                measure, overlaps + (runner_up if left_out == winner else winner) * self.width
            )
            total.precision += best.precision
            total.recall += best.recall
            total.fmeasure += best.fmeasure
        return Figures(total.precision / count, total.recall / count, total.fmeasure / count)
