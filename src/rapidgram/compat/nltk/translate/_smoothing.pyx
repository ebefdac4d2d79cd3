# cython: boundscheck=True, wraparound=True, cdivision=False
"""nltk's ways to smooth BLEU's precisions."""

from cpython.method cimport PyMethod_Check, PyMethod_GET_FUNCTION, PyMethod_GET_SELF
from libc.float cimport DBL_MIN
from libc.math cimport ldexp, log

from rapidgram._kernels.scoring.bleu cimport MATCHES, PREDICTION_LENGTH

import warnings

from rapidgram.compat.nltk.translate._counting import modified_precision
from rapidgram.compat.nltk.translate._fraction import Fraction

cdef enum Method:
    # Methods 0 to 4 need no exact fractions, so they run on the counts.
    TINY, EPSILON, ADD_ONE, HALVING, HALVING_BY_LENGTH, ON_FRACTIONS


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


cdef int smooth(double* statistics, Py_ssize_t orders, function, references, hypothesis) except -1:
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
