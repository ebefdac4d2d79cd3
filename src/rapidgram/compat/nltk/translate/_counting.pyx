# cython: boundscheck=True, wraparound=True, cdivision=False
"""nltk's idea of a sequence of tokens, and the core's counts for them."""

from rapidgram._kernels.reading.reader cimport Reader
from rapidgram._kernels.scoring.bleu cimport MATCHES

from rapidgram._rules.errors import InputError, InputKeyError, InputValueError, Place
from rapidgram._rules.options import LINEAR_LIMIT
from rapidgram.compat.nltk.translate._fraction import Fraction

cdef object reader = Reader(None, LINEAR_LIMIT)
cdef dict counters = {}


def modified_precision(references, hypothesis, n):
    """Return the clipped matches of order `n` over the n-grams (at least 1), unreduced."""
    if len(references) == 0 and len(hypothesis) < n:
        return Fraction(0, 1)
    ours, theirs = tokens_of(hypothesis), reference_tokens(references, hypothesis, -1)
    try:
        statistics = counter_for(n).score(ours, theirs)
    except InputError as error:
        error.rename("hypotheses", "hypothesis")
        raise
    return Fraction(int(statistics[MATCHES + n - 1]), int(statistics[-1]))


cdef BleuCounter counter_for(orders):
    counter = counters.get(orders)
    if counter is None:
        counter = counters[orders] = BleuCounter(reader, orders, fewest_ngrams=1)
    return counter


cdef int require_pairs(list_of_references, hypotheses) except -1:
    if len(list_of_references) != len(hypotheses):
        raise AssertionError(
            f"there are {len(hypotheses)} hypotheses but {len(list_of_references)} lists of "
            "references: list_of_references[i] holds all the references for hypotheses[i]"
        )
    return 0


cdef list reference_tokens(references, hypothesis, Py_ssize_t row):
    cdef list several = [tokens_of(reference) for reference in references]
    if not several:
        place = Place("references") if row < 0 else Place("list_of_references", row)
        raise (InputKeyError if len(hypothesis) else InputValueError)(place, "holds no reference")
    return several


cdef object tokens_of(segment):
    """Take anything with a length as a sequence of tokens, as nltk does: a str is characters."""
    if type(segment) is list or type(segment) is tuple:
        return segment
    len(segment)
    is_array = hasattr(segment, "__array_interface__") and not isinstance(segment, (str, bytes))
    return segment.tolist() if is_array else list(segment)
