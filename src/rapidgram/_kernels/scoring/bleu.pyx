"""BLEU (Papineni et al., 2002), with the smoothing methods of Chen and Cherry (2014)."""

from cpython.tuple cimport PyTuple_New
from libc.math cimport exp, log

from rapidgram._kernels.base.scratch cimport grown
from rapidgram._kernels.base.tuples cimport named_tuple, set_item
from rapidgram._kernels.counting.ngrams cimport (
    FIRST_REFERENCE,
    NEXT_REFERENCE,
    ONE_REFERENCE,
    Matches,
    NgramCounter,
    Pooling,
    matches_of,
    ngrams_in,
)
from rapidgram._kernels.reading.chunk cimport Row
from rapidgram._kernels.reading.encoder cimport length_of, quickest_units
from rapidgram._kernels.reading.reader cimport Reader
from rapidgram._kernels.running.workspace cimport Workspace, scratch_of

from rapidgram import results
from rapidgram._rules import checks
from rapidgram._rules.kinds import COUNT
from rapidgram._rules.options import MAX_ORDER

cdef enum:
    MOST_ORDERS = 1000

assert MAX_ORDER <= MOST_ORDERS

cdef type BleuResult = results.BleuResult
cdef dict SMOOTHINGS = {"none": NO_SMOOTHING, "floor": FLOOR, "add-k": ADD_K, "exp": EXPONENTIAL}


cdef class BleuCounter(Kernel):
    """BLEU's statistics, without a formula."""

    def __init__(
        self,
        Reader reader not None,
        orders,
        *,
        bint shortest_reference=False,
        Py_ssize_t fewest_ngrams=0,
    ):
        self.reader = reader
        self.orders = checks.integer("the highest order", orders, 1, MAX_ORDER)
        self.shortest_reference = shortest_reference
        self.fewest_ngrams = fewest_ngrams
        self.units = quickest_units(reader)
        self.declare([COUNT] * (MATCHES + 2 * self.orders), MATCHES + 2 * self.orders)
        self.cost = 2 if reader.takes_text else 8

    cdef int count(self, Workspace workspace, const Row* row, double* statistics) except -1 nogil:
        workspace.encoder.encode(self.reader, row, self.units)
        cdef Py_ssize_t length = length_of(workspace.encoder, 0)
        cdef Py_ssize_t target = 0 if self.shortest_reference else length
        cdef Py_ssize_t index, order, reference_length = length_of(workspace.encoder, 1)
        cdef const Py_ssize_t* bounds = &workspace.encoder.bounds[0]
        cdef Pooling pooling = ONE_REFERENCE if row.reference_count == 1 else FIRST_REFERENCE
        cdef const Matches* matches = NULL

        for index in range(1, row.reference_count + 1):
            matches = (<NgramCounter>scratch_of(workspace, NgramCounter)).clip(
                workspace.encoder.ids[:length],
                workspace.encoder.ids[bounds[index]:bounds[index + 1]],
                workspace.encoder.vocabulary.size,
                self.orders,
                pooling,
            )
            pooling = NEXT_REFERENCE
            if is_closer(length_of(workspace.encoder, index), reference_length, target):
                reference_length = length_of(workspace.encoder, index)

        self.set_totals(length, statistics)
        statistics[REFERENCE_LENGTH] = reference_length
        for order in range(self.orders):
            statistics[MATCHES + order] = matches_of(matches, order + 1)
        return 0

    cdef void set_totals(self, Py_ssize_t length, double* statistics) noexcept nogil:
        cdef double* totals = statistics + MATCHES + self.orders
        cdef Py_ssize_t order
        statistics[PREDICTION_LENGTH] = length
        for order in range(self.orders):
            totals[order] = max(ngrams_in(length, order + 1), self.fewest_ngrams)


cdef class BleuKernel(BleuCounter):
    def __init__(self, Reader reader not None, weights, smoothing, double smoothing_value):
        super().__init__(reader, len(weights))
        self.declare(self.kinds, 1)
        self.smoothing = SMOOTHINGS[smoothing]
        self.smoothing_value = smoothing_value
        self.weights = grown(self.weights, self.orders)
        for order in range(self.orders):
            self.weights[order] = weights[order]

    cdef double mean_precision(self, const double* statistics, double* precisions) noexcept nogil:
        cdef double matches, total, precision
        cdef double log_sum = 0.0, weight_sum = 0.0, pseudo_count = 1.0
        cdef Py_ssize_t order
        if statistics[MATCHES] == 0:
            return 0.0

        for order in range(self.orders):
            matches, total = statistics[MATCHES + order], statistics[MATCHES + self.orders + order]
            if self.smoothing == ADD_K and order > 0:
                matches += self.smoothing_value
                total += self.smoothing_value
            if total == 0:
                break
            if matches == 0 and self.smoothing == FLOOR:
                matches = self.smoothing_value
            elif matches == 0 and self.smoothing == EXPONENTIAL:
                pseudo_count /= 2
                matches = pseudo_count

            precision = matches / total
            if precisions != NULL:
                precisions[order] = precision
            if self.weights[order] > 0:
                log_sum += self.weights[order] * log(precision)  # log(0) makes the score 0.
                weight_sum += self.weights[order]
        return exp(log_sum / weight_sum) if weight_sum > 0 else 0.0

    cdef void rate(self, const double* statistics, double* scores, Py_ssize_t stride) \
            noexcept nogil:
        scores[0] = self.mean_precision(statistics, NULL) * brevity_penalty(
            statistics[PREDICTION_LENGTH], statistics[REFERENCE_LENGTH]
        )

    cdef object result(self, const double* statistics):
        cdef double[MOST_ORDERS] precisions
        cdef Py_ssize_t order
        for order in range(self.orders):
            precisions[order] = 0.0
        cdef double mean = self.mean_precision(statistics, precisions)
        cdef double penalty = brevity_penalty(
            statistics[PREDICTION_LENGTH], statistics[REFERENCE_LENGTH]
        )
        smoothed = PyTuple_New(self.orders)
        counts = PyTuple_New(self.orders)
        totals = PyTuple_New(self.orders)
        for order in range(self.orders):
            set_item(smoothed, order, precisions[order])
            set_item(counts, order, <long long>statistics[MATCHES + order])
            set_item(totals, order, <long long>statistics[MATCHES + self.orders + order])
        return named_tuple(BleuResult, (
            mean * penalty,
            smoothed,
            counts,
            totals,
            penalty,
            <long long>statistics[PREDICTION_LENGTH],
            <long long>statistics[REFERENCE_LENGTH],
        ))


cdef double brevity_penalty(double prediction_length, double reference_length) noexcept nogil:
    if prediction_length >= reference_length:
        return 1.0
    return exp(1 - reference_length / prediction_length) if prediction_length > 0 else 0.0
