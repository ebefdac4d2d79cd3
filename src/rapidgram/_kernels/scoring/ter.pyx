"""Translation edit rate (Snover et al., 2006)."""

from rapidgram._kernels.aligning.shifts cimport ShiftSearch
from rapidgram._kernels.base.tuples cimport named_tuple
from rapidgram._kernels.reading.chunk cimport Row
from rapidgram._kernels.reading.encoder cimport TOKENS
from rapidgram._kernels.reading.reader cimport Reader
from rapidgram._kernels.running.driver cimport Kernel
from rapidgram._kernels.running.workspace cimport Workspace, scratch_of

from rapidgram import results
from rapidgram._rules.kinds import COUNT, FRACTION

cdef enum:
    # A row's statistics: its fewest edits over the references, and their mean length.
    EDITS, MEAN_LENGTH

cdef type TerResult = results.TerResult


cdef class TerCounter(Kernel):
    """TER's statistics, without its formula."""

    def __init__(self, Reader reader not None):
        self.reader = reader
        self.declare([COUNT, FRACTION], 2)
        self.cost = 20 if reader.takes_text else 100

    cdef int count(self, Workspace workspace, const Row* row, double* statistics) except -1 nogil:
        workspace.encoder.encode(self.reader, row, TOKENS)
        cdef const Py_ssize_t* bounds = &workspace.encoder.bounds[0]
        cdef Py_ssize_t index, edits, fewest = workspace.encoder.total
        for index in range(1, row.reference_count + 1):
            edits = (<ShiftSearch>scratch_of(workspace, ShiftSearch)).edits(
                workspace.encoder.ids[:bounds[1]],
                workspace.encoder.ids[bounds[index]:bounds[index + 1]],
                workspace.encoder.vocabulary.size,
            )
            fewest = min(fewest, edits)
        statistics[EDITS] = fewest
        statistics[MEAN_LENGTH] = workspace.encoder.total - bounds[1]
        statistics[MEAN_LENGTH] /= row.reference_count
        return 0

    cdef object result(self, const double* statistics):
        return [<long long>statistics[EDITS], statistics[MEAN_LENGTH]]


cdef class TerKernel(TerCounter):
    def __init__(self, Reader reader not None):
        super().__init__(reader)
        self.declare(self.kinds, 1)

    cdef void rate(self, const double* statistics, double* scores, Py_ssize_t stride) \
            noexcept nogil:
        scores[0] = _edit_rate(statistics)

    cdef object result(self, const double* statistics):
        edits = <long long>statistics[EDITS]
        return named_tuple(TerResult, (_edit_rate(statistics), edits, statistics[MEAN_LENGTH]))


cdef inline double _edit_rate(const double* statistics) noexcept nogil:
    if statistics[MEAN_LENGTH] == 0:
        return statistics[EDITS] > 0  # Against nothing, any word at all is wholly wrong.
    return statistics[EDITS] / statistics[MEAN_LENGTH]
