# cython: boundscheck=True, wraparound=True, cdivision=False
"""nltk's BLEU: its arguments, smoothing methods and last arithmetic, on the core's counts.

The directives above give callers' lists and numbers the behaviour that they have in Python.
"""

from cpython.method cimport PyMethod_Check, PyMethod_GET_FUNCTION, PyMethod_GET_SELF
from libc.float cimport DBL_MIN
from libc.math cimport exp, ldexp, log

from rapidgram._kernels cimport bleu as core
from rapidgram._kernels.bleu cimport MATCHES, PREDICTION_LENGTH, REFERENCE_LENGTH, BleuCounter
from rapidgram._kernels.reader cimport Reader
from rapidgram._kernels.workspace cimport Workspace, borrow, give_back
from rapidgram.compat._sums cimport Sum, add_term, rounding_error

import math
import warnings

from rapidgram import _options
from rapidgram.compat.nltk.translate._fraction import Fraction

cdef enum Method:
    # Methods 0 to 4 need no exact fractions, so they run on the counts.
    TINY, EPSILON, ADD_ONE, HALVING, HALVING_BY_LENGTH, ON_FRACTIONS

cdef tuple UNIFORM = (0.25, 0.25, 0.25, 0.25)
cdef object reader = Reader(None, _options.LINEAR_LIMIT, collection_name="hypotheses")
cdef dict counters = {}


def sentence_bleu(
    references, hypothesis, weights=UNIFORM, smoothing_function=None, auto_reweigh=False
):
    """Score one sequence of tokens against a list of such, from 0 to 1.

    Several tuples of `weights` give a list of scores.
    """
    cdef list several = _reference_tokens(references, hypothesis)
    weightings = _weightings(weights)
    cdef BleuCounter counter = _counter(_longest(weightings))
    cdef Workspace workspace = borrow(counter.width)
    counter.count_pair(workspace, _tokens(hypothesis), several)
    return _finish(
        workspace, counter, weightings, smoothing_function, auto_reweigh, references, hypothesis
    )


def corpus_bleu(
    list_of_references, hypotheses, weights=UNIFORM, smoothing_function=None, auto_reweigh=False
):
    """Score a corpus from its pooled counts. `list_of_references[i]` belongs to `hypotheses[i]`."""
    if len(list_of_references) != len(hypotheses):
        raise AssertionError(
            f"there are {len(hypotheses)} hypotheses but {len(list_of_references)} lists of "
            "references: list_of_references[i] holds all the references for hypotheses[i]"
        )
    if len(hypotheses) == 0:
        raise ZeroDivisionError("the corpus is empty")

    cdef list token_rows = [], reference_rows = []
    for references, hypothesis in zip(list_of_references, hypotheses):
        reference_rows.append(_reference_tokens(references, hypothesis, len(token_rows)))
        token_rows.append(_tokens(hypothesis))
    weightings = _weightings(weights)
    cdef BleuCounter counter = _counter(_longest(weightings))
    _, sums = counter.sums(token_rows, reference_rows)
    cdef Workspace workspace = borrow(counter.width)
    for index in range(counter.width):
        workspace.statistics[index] = sums[index]
    # A smoothing function sees the last row alone.
    return _finish(
        workspace, counter, weightings, smoothing_function, auto_reweigh, references, hypothesis
    )


def modified_precision(references, hypothesis, n):
    """Return the clipped matches of order `n` over the n-grams (at least 1), unreduced."""
    if len(references) == 0 and len(hypothesis) < n:
        return Fraction(0, 1)
    statistics = _counter(n).score(_tokens(hypothesis), _reference_tokens(references, hypothesis))
    return Fraction(int(statistics[MATCHES + n - 1]), int(statistics[-1]))


def closest_ref_length(references, hyp_len):
    """Return the length of the reference closest to `hyp_len`, the shorter on a tie."""
    return min([(abs(len(tokens) - hyp_len), len(tokens)) for tokens in references])[1]


def brevity_penalty(closest_ref_len, hyp_len):
    """Return the factor by which a hypothesis shorter than its reference is marked down."""
    if hyp_len > closest_ref_len:
        return 1
    return core.brevity_penalty(hyp_len, closest_ref_len) if hyp_len != 0 else 0


class SmoothingFunction:
    """The methods of Chen and Cherry (2014). Each maps a list of precisions to another."""

    def __init__(self, epsilon=0.1, alpha=5, k=5):
        self.epsilon = epsilon
        self.alpha = alpha
        self.k = k

    def method0(self, p_n, *args, **kwargs):
        """Do not smooth: an order with no match gets the smallest float, and a warning."""
        return _fill_zeros(list(p_n), TINY, self, 0)

    def method1(self, p_n, *args, **kwargs):
        """Give an order with no match `epsilon` matches."""
        return _fill_zeros(list(p_n), EPSILON, self, 0)

    def method2(self, p_n, *args, **kwargs):
        """Add 1 to both counts of every order but the first."""
        return [
            Fraction(precision.numerator + 1, precision.denominator + 1) if order else precision
            for order, precision in enumerate(p_n)
        ]

    def method3(self, p_n, *args, **kwargs):
        """Give the orders with no match 1/2, 1/4, ... of a match."""
        return _fill_zeros(p_n, HALVING, self, 0)

    def method4(self, p_n, references, hypothesis, hyp_len=None, *args, **kwargs):
        """As method 3, times the logarithm of the hypothesis's length over `k`."""
        return _fill_zeros(p_n, HALVING_BY_LENGTH, self, hyp_len or len(hypothesis))

    def method5(self, p_n, references, hypothesis, hyp_len=None, *args, **kwargs):
        """Average each order with its two neighbours. The score can pass 1."""
        orders_above = [*p_n[1:], modified_precision(references, hypothesis, 5)]
        below = p_n[0] + 1
        for order, above in enumerate(orders_above):
            below = p_n[order] = (below + p_n[order] + above) / 3
        return p_n

    def method6(self, p_n, references, hypothesis, hyp_len=None, *args, **kwargs):
        """Mix each order from the third with what the two below it predict."""
        if not p_n[2]:
            raise AssertionError("smoothing method 6 needs at least one matching trigram")
        for order in range(2, len(p_n)):
            prior = p_n[order - 1] ** 2 / p_n[order - 2] if p_n[order - 2] != 0 else 0
            ngrams = max(len(hypothesis) - order, 0)
            p_n[order] = (p_n[order].numerator + self.alpha * prior) / (ngrams + self.alpha)
        return p_n

    def method7(self, p_n, references, hypothesis, hyp_len=None, *args, **kwargs):
        """Apply method 4, then method 5."""
        hyp_len = hyp_len or len(hypothesis)
        filled = self.method4(p_n, references, hypothesis, hyp_len)
        return self.method5(filled, references, hypothesis, hyp_len)


cdef dict METHODS = {
    SmoothingFunction.method0: TINY,
    SmoothingFunction.method1: EPSILON,
    SmoothingFunction.method2: ADD_ONE,
    SmoothingFunction.method3: HALVING,
    SmoothingFunction.method4: HALVING_BY_LENGTH,
}


cdef object _finish(
    Workspace workspace,
    BleuCounter counter,
    tuple weightings,
    smoothing_function,
    bint auto_reweigh,
    references,
    hypothesis,
):
    """Turn the workspace's statistics into the score or scores, and give the workspace back."""
    cdef double* statistics = &workspace.statistics[0]
    cdef double length = statistics[PREDICTION_LENGTH]
    cdef double penalty = core.brevity_penalty(length, statistics[REFERENCE_LENGTH])
    cdef list scores = [0] * len(weightings)
    cdef Py_ssize_t index
    if statistics[MATCHES]:
        _smooth(statistics, counter.orders, smoothing_function, references, hypothesis)
        for index, weights in enumerate(weightings):
            if auto_reweigh and length < len(UNIFORM) and weights == UNIFORM:
                weights = (1 / length,) * <Py_ssize_t>length
            scores[index] = penalty * _geometric_mean(workspace, counter.orders, weights)
    give_back(workspace)
    return scores[0] if len(scores) == 1 else scores


cdef double _geometric_mean(Workspace workspace, Py_ssize_t orders, weights) except? -1:
    """A precision that is still 0 after smoothing is left out, so it counts as perfect."""
    cdef const double* precisions = &workspace.statistics[<int>MATCHES]
    cdef double* terms = workspace.reserve_scratch(orders)
    cdef Py_ssize_t order, count = 0
    for order, weight in enumerate(weights):
        if order < orders and precisions[order] > 0:
            logarithm = log(precisions[order])
            if type(weight) is float:
                terms[count] = <double>weight * logarithm
            else:
                terms[count] = weight * logarithm  # A float32 weight gives a float32.
            count += 1
    return exp(_fsum(terms, count))


cdef double _fsum(const double* terms, Py_ssize_t count) except? -1:
    """Return `math.fsum` of the terms. Two floats nearly always hold their exact sum."""
    cdef Sum running = Sum(0.0, 0.0)
    cdef Py_ssize_t index
    for index in range(count):
        if rounding_error(running.lost, rounding_error(running.total, terms[index])) != 0:
            return math.fsum([terms[index] for index in range(count)])
        add_term(&running, terms[index])
    return running.total + running.lost


cdef int _smooth(double* statistics, Py_ssize_t orders, function, references, hypothesis) except -1:
    """Overwrite each order's matches with its smoothed precision."""
    cdef double* matches = statistics + MATCHES
    cdef const double* totals = matches + orders
    cdef double length = statistics[PREDICTION_LENGTH]
    cdef Py_ssize_t order, zeros = 0
    cdef Method method = ON_FRACTIONS
    options = None
    if PyMethod_Check(function):
        method = METHODS.get(<object>PyMethod_GET_FUNCTION(function), ON_FRACTIONS)
        options = <object>PyMethod_GET_SELF(function)
    elif not function:
        method = TINY

    if method == ON_FRACTIONS:
        exact = [Fraction(int(matches[order]), int(totals[order])) for order in range(orders)]
        smoothed = list(
            function(exact, references=references, hypothesis=hypothesis, hyp_len=int(length))
        )
        for order in range(orders):
            matches[order] = smoothed[order] if order < len(smoothed) else 0
        return 0
    for order in range(orders):
        if method == ADD_ONE and order:
            matches[order] = (matches[order] + 1) / (totals[order] + 1)
        elif matches[order]:
            matches[order] /= totals[order]
        else:
            zeros += 1
            matches[order] = _in_place_of_zero(method, options, order, zeros, totals[order], length)
    return 0


cdef object _fill_zeros(precisions, Method method, options, double length):
    cdef Py_ssize_t zeros = 0
    for order, precision in enumerate(precisions):
        if precision.numerator == 0 and (method != HALVING_BY_LENGTH or length > 1):
            zeros += 1
            precisions[order] = _in_place_of_zero(
                method, options, order, zeros, precision.denominator, length
            )
    return precisions


cdef double _in_place_of_zero(
    Method method, options, Py_ssize_t order, int zeros, double total, double length
) except? -1:
    """The precision of an order with no match. `zeros` counts such orders, this one included."""
    if method == EPSILON:
        return <double>options.epsilon / total
    if method == HALVING:
        return 1 / ldexp(total, zeros)
    if method == HALVING_BY_LENGTH:
        return 1 / (ldexp(options.k, zeros) / log(length)) / total if length > 1 else 0
    warnings.warn(
        f"The hypothesis has no {order + 1}-gram in common with its references, so BLEU is all "
        "but 0 if that order has weight. Use fewer orders, or pass a smoothing_function."
    )
    return DBL_MIN


cdef tuple _weightings(weights):
    """Return a tuple of sequences of weights."""
    first = weights[0]
    if isinstance(first, (float, int)) or not _is_sequence(first):
        return (weights,)
    return tuple(weights)


cdef bint _is_sequence(value) except -1:
    return hasattr(value, "__len__") and getattr(value, "ndim", 1) != 0


cdef Py_ssize_t _longest(tuple weightings) except -1:
    cdef Py_ssize_t longest = 0
    for weights in weightings:
        longest = max(longest, len(weights))
    return longest


cdef BleuCounter _counter(orders):
    counter = counters.get(orders)
    if counter is None:
        counter = counters[orders] = BleuCounter(reader, orders, fewest_ngrams=1)
    return counter


cdef list _reference_tokens(references, hypothesis, row=None):
    cdef list several = [_tokens(reference) for reference in references]
    if not several:
        place = "references" if row is None else f"list_of_references[{row}]"
        raise (KeyError if len(hypothesis) else ValueError)(f"{place} holds no reference")
    return several


cdef object _tokens(segment):
    """Take anything with a length as a sequence of tokens, as nltk does: a str is characters."""
    if type(segment) is list or type(segment) is tuple:
        return segment
    len(segment)
    is_array = hasattr(segment, "__array_interface__") and not isinstance(segment, (str, bytes))
    return segment.tolist() if is_array else list(segment)
