# cython: boundscheck=True, wraparound=True, cdivision=False
"""nltk's BLEU: its arguments and last arithmetic, on the core's counts.

The directives above give callers' lists and numbers the behaviour that they have in Python.
"""

from libc.math cimport exp, log

from rapidgram._kernels.running.workspace cimport Workspace, borrow, give_back
from rapidgram._kernels.scoring cimport bleu as core
from rapidgram._kernels.scoring.bleu cimport (
    MATCHES,
    PREDICTION_LENGTH,
    REFERENCE_LENGTH,
    BleuCounter,
)
from rapidgram.compat._sums cimport Sum, add_term, rounding_error
from rapidgram.compat.nltk.translate._counting cimport (
    counter_for,
    reference_tokens,
    require_pairs,
    tokens_of,
)
from rapidgram.compat.nltk.translate._smoothing cimport smooth

import math

from rapidgram._rules.errors import InputError
from rapidgram.compat.nltk.translate import _counting, _fraction, _smoothing

Fraction = _fraction.Fraction
SmoothingFunction = _smoothing.SmoothingFunction
modified_precision = _counting.modified_precision

cdef tuple UNIFORM = (0.25, 0.25, 0.25, 0.25)


def sentence_bleu(
    references, hypothesis, weights=UNIFORM, smoothing_function=None, auto_reweigh=False
):
    """Score one sequence of tokens against a list of such, from 0 to 1.

    Several tuples of `weights` give a list of scores.
    """
    cdef list several = reference_tokens(references, hypothesis, -1)
    weightings = _weightings(weights)
    cdef BleuCounter counter = counter_for(_longest(weightings))
    cdef Workspace workspace = borrow(counter.width)
    try:
        counter.count_pair(workspace, tokens_of(hypothesis), several)
    except InputError as error:
        error.rename("hypotheses", "hypothesis")
        raise
    return _finish(
        workspace, counter, weightings, smoothing_function, auto_reweigh, references, hypothesis
    )


def corpus_bleu(
    list_of_references, hypotheses, weights=UNIFORM, smoothing_function=None, auto_reweigh=False
):
    """Score a corpus from its pooled counts. `list_of_references[i]` belongs to `hypotheses[i]`."""
    require_pairs(list_of_references, hypotheses)
    if len(hypotheses) == 0:
        raise ZeroDivisionError("the corpus is empty")

    cdef list token_rows = [], reference_rows = []
    for references, hypothesis in zip(list_of_references, hypotheses):
        reference_rows.append(reference_tokens(references, hypothesis, len(token_rows)))
        token_rows.append(tokens_of(hypothesis))
    weightings = _weightings(weights)
    cdef BleuCounter counter = counter_for(_longest(weightings))
    try:
        _, sums = counter.sums(token_rows, reference_rows)
    except InputError as error:
        error.rename("hypotheses", "hypothesis")
        raise
    cdef Workspace workspace = borrow(counter.width)
    for index in range(counter.width):
        workspace.statistics[index] = sums[index]
    # A smoothing function sees the last row alone.
    return _finish(
        workspace, counter, weightings, smoothing_function, auto_reweigh, references, hypothesis
    )


def closest_ref_length(references, hyp_len):
    """Return the length of the reference closest to `hyp_len`, the shorter on a tie."""
    return min([(abs(len(tokens) - hyp_len), len(tokens)) for tokens in references])[1]


def brevity_penalty(closest_ref_len, hyp_len):
    """Return the factor by which a hypothesis shorter than its reference is marked down."""
    if hyp_len > closest_ref_len:
        return 1
    return core.brevity_penalty(hyp_len, closest_ref_len) if hyp_len != 0 else 0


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
        smooth(statistics, counter.orders, smoothing_function, references, hypothesis)
        for index, weights in enumerate(weightings):
            if auto_reweigh and length < len(UNIFORM) and weights == UNIFORM:
                weights = (1 / length,) * <Py_ssize_t>length
            scores[index] = penalty * _geometric_mean(workspace, counter.orders, weights)
    give_back(workspace)
    return scores[0] if len(scores) == 1 else scores


cdef double _geometric_mean(Workspace workspace, Py_ssize_t orders, weights) except? -1:
    """A precision that is still 0 after smoothing is left out, so it counts as perfect."""
    cdef const double* precisions = &workspace.statistics[<int>MATCHES]
    cdef double* terms = workspace.reserve_table(orders)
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
