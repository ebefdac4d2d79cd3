# cython: boundscheck=True, wraparound=True, cdivision=False
"""sacreBLEU's statistics, in its layout, and its two formulas.

The formulas work on Python objects, because callers also pass NumPy's float32 (the bootstrap)
and fractional counts (MBR), and their types decide the last bits.
"""

cimport cython
from libc.math cimport exp, log

from rapidgram._kernels.counting.formulas cimport (
    IN_PREDICTION,
    IN_REFERENCE,
    MATCHED,
    OVERLAP_WIDTH,
)
from rapidgram._kernels.running.workspace cimport Workspace, borrow, give_back
from rapidgram._kernels.scoring.bleu cimport (
    MATCHES,
    PREDICTION_LENGTH,
    REFERENCE_LENGTH,
    BleuCounter,
)
from rapidgram._kernels.scoring.chrf cimport ChrfKernel
from rapidgram.compat._sums cimport Sum, add_term, as_builtin_sum

cdef dict smooth_defaults = {"none": None, "floor": 0.1, "add-k": 1, "exp": None}
SMOOTH_DEFAULTS = smooth_defaults

cdef double LOG_OF_ZERO = -9_999_999_999
cdef object EPSILON = 1e-16


@cython.final
cdef class BleuCounts(BleuCounter):
    """Gives both lengths, each order's matches, then each order's n-grams, as integers."""

    cdef object result(self, const double* statistics):
        return _integers(statistics, self.width)

    def sentence_bleu(self, hypothesis, references, smooth_method, smooth_value):
        """Count one row and return `bleu` of it, with effective order."""
        cdef Workspace workspace = borrow(self.width)
        self.count_pair(workspace, hypothesis, references)
        cdef const double* statistics = &workspace.statistics[0]
        fields = bleu(
            _integers(statistics + MATCHES, self.orders),
            _integers(statistics + MATCHES + self.orders, self.orders),
            <long long>statistics[PREDICTION_LENGTH],
            <long long>statistics[REFERENCE_LENGTH],
            smooth_method,
            smooth_value,
            True,
            self.orders,
        )
        give_back(workspace)
        return fields


cdef list _integers(const double* counts, Py_ssize_t size):
    cdef list integers = [None] * size
    cdef Py_ssize_t index
    for index in range(size):
        integers[index] = <long long>counts[index]
    return integers


cdef class ChrfCounts(ChrfKernel):
    """Gives each order's n-grams in the hypothesis, in the reference and in both, as integers."""

    cdef object result(self, const double* statistics):
        cdef list counts = []
        for _ in range(self.char_order + self.word_order):
            counts.append(<long long>statistics[IN_PREDICTION])
            counts.append(<long long>statistics[IN_REFERENCE])
            counts.append(<long long>statistics[MATCHED])
            statistics += OVERLAP_WIDTH
        return counts


cpdef tuple bleu(
    matches,
    totals,
    length,
    reference_length,
    smooth_method,
    smooth_value,
    bint effective_order,
    Py_ssize_t orders,
):
    """Return BLEUScore's arguments. Add-k smoothing changes `matches` and `totals` in place."""
    check_smoothing(smooth_method)
    if smooth_value is None:
        smooth_value = smooth_defaults[smooth_method]
    cdef double penalty = 1.0
    if length < reference_length:
        penalty = exp(1 - reference_length / length) if length > 0 else 0.0
    cdef list precisions = [0.0] * orders
    for matched in matches:
        if matched:
            break
    else:
        return 0.0, matches, totals, precisions, penalty, length, reference_length

    cdef bint adds_k = smooth_method == "add-k"
    cdef Py_ssize_t order, averaged = orders
    cdef double halving = 1.0
    for order in range(orders):
        if adds_k and order:
            matches[order] += smooth_value
            totals[order] += smooth_value
        matched, total = matches[order], totals[order]
        if total == 0:
            break
        if effective_order:
            averaged = order + 1
        if matched != 0:
            precisions[order] = _percent(matched, total)
        elif smooth_method == "exp":
            halving *= 2
            precisions[order] = 100.0 / (halving * total)
        elif smooth_method == "floor":
            precisions[order] = _percent(smooth_value, total)

    cdef Sum logarithms = Sum(0.0, 0.0)
    for order in range(averaged):
        add_term(&logarithms, _log(precisions[order]))
    cdef double score = penalty * exp(as_builtin_sum(logarithms) / averaged)
    return score, matches, totals, precisions, penalty, length, reference_length


cpdef check_smoothing(method):
    if method not in smooth_defaults:
        raise AssertionError(
            f"smooth_method must be one of {', '.join(SMOOTH_DEFAULTS)}, not {method!r}"
        )


cdef object _percent(part, whole):
    if type(part) is int and type(whole) is int:
        return 100.0 * <long long>part / <long long>whole
    return 100.0 * part / whole


cdef double _log(double precision) except? -1:
    if precision < 0:
        raise ValueError("a precision is negative: smooth_value and the counts must not be")
    if precision == 0:
        return LOG_OF_ZERO
    return log(precision)


cpdef chrf(statistics, Py_ssize_t orders, beta_squared, bint eps_smoothing):
    """Return chrF from 0 to 100."""
    cdef Py_ssize_t order, shared_orders = 0
    cdef object f_sum = 0.0, precision_sum = 0.0, recall_sum = 0.0
    for order in range(orders):
        ours, theirs = statistics[3 * order], statistics[3 * order + 1]
        matched = statistics[3 * order + 2]
        precision = matched / ours if ours > 0 else EPSILON
        recall = matched / theirs if theirs > 0 else EPSILON
        if eps_smoothing:
            f_sum += _f_measure(precision, recall, beta_squared, EPSILON)
        elif ours > 0 and theirs > 0:
            precision_sum += precision
            recall_sum += recall
            shared_orders += 1
    if eps_smoothing:
        return 100 * f_sum / orders
    if shared_orders == 0:
        return 0.0
    precision, recall = precision_sum / shared_orders, recall_sum / shared_orders
    return 100 * _f_measure(precision, recall, beta_squared, 0.0)


cdef object _f_measure(precision, recall, beta_squared, undefined):
    weighted = beta_squared * precision + recall
    return (1 + beta_squared) * precision * recall / weighted if weighted > 0 else undefined
