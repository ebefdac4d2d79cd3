"""PyRouge's recall and precision, from the counts of ROUGE-1.5.5."""

cimport cython
from libc.math cimport pow

from rapidgram._kernels.counting.formulas cimport (
    IN_PREDICTION,
    IN_REFERENCE,
    MATCHED,
    OVERLAP_WIDTH,
    share,
)
from rapidgram._kernels.scoring.overlap cimport WEIGHTED_LCS
from rapidgram.compat.rouge155._counter cimport ScriptCounter


@cython.final
cdef class ShareKernel(ScriptCounter):
    """A row's scores are the recall and precision of each type in turn."""

    def __init__(self, *arguments):
        super().__init__(*arguments, sums_as_builtin=True)
        self.declare(self.kinds, 2 * self.measures)

    cdef void rate(self, const double* statistics, double* scores, Py_ssize_t stride) \
            noexcept nogil:
        cdef Py_ssize_t output
        for output in range(self.outputs):
            scores[output * stride] = self._share(statistics, output)

    cdef object result(self, const double* statistics):
        return [self._share(statistics, output) for output in range(self.outputs)]

    cdef inline double _share(self, const double* statistics, Py_ssize_t output) noexcept nogil:
        cdef Py_ssize_t measure = output // 2
        cdef const double* overlap = statistics + OVERLAP_WIDTH * measure
        cdef double whole = overlap[IN_PREDICTION] if output % 2 else overlap[IN_REFERENCE]
        cdef double ratio = share(overlap[MATCHED], whole)
        if self.script_families[measure] == WEIGHTED_LCS:
            return pow(ratio, 1 / self.exponent)
        return ratio
