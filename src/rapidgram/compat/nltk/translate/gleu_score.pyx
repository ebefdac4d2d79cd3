"""Google's GLEU (Wu et al., 2016): the lower of precision and recall, over all orders together."""

cimport cython

from rapidgram._kernels.counting.ngrams cimport ONE_REFERENCE, NgramCounter, matches_of, ngrams_in
from rapidgram._kernels.reading.chunk cimport Row
from rapidgram._kernels.reading.encoder cimport TOKENS, length_of
from rapidgram._kernels.reading.reader cimport Reader
from rapidgram._kernels.running.driver cimport Kernel
from rapidgram._kernels.running.workspace cimport Workspace, borrow, give_back, scratch_of
from rapidgram.compat.nltk.translate._counting cimport require_pairs

from functools import lru_cache

from rapidgram._rules import checks
from rapidgram._rules.kinds import COUNT
from rapidgram._rules.options import LINEAR_LIMIT


def sentence_gleu(references, hypothesis, min_len=1, max_len=4):
    """Score one sequence of tokens against the best of its references, from 0 to 1."""
    matches, total = pooled_counts(references, hypothesis, min_len, max_len)
    return matches / total if total else 0.0


def corpus_gleu(list_of_references, hypotheses, min_len=1, max_len=4):
    """Score a corpus from its pooled counts. A `max_len` of -1 counts n-grams of any length."""
    require_pairs(list_of_references, hypotheses)
    cdef double matches = 0, total = 0
    for references, hypothesis in zip(list_of_references, hypotheses, strict=True):
        row_matches, row_total = pooled_counts(references, hypothesis, min_len, max_len)
        matches += row_matches
        total += row_total
    return matches / total if total else 0.0


cpdef (double, double) pooled_counts(references, hypothesis, min_len, max_len) except *:
    cdef tuple several = tuple([each if type(each) is list else list(each) for each in references])
    if not several:
        return 0.0, 0.0
    tokens = hypothesis if type(hypothesis) is list else list(hypothesis)
    cdef Kernel kernel = _kernel(min_len, max_len)
    cdef Workspace workspace = borrow(kernel.width)
    kernel.count_pair(workspace, tokens, several)
    cdef (double, double) counts = (workspace.statistics[0], workspace.statistics[1])
    give_back(workspace)
    return counts


@cython.final
cdef class _PooledOrders(Kernel):
    """Gives the matches of a range of orders together, and the n-grams of the side that has more.

    A row keeps the first reference for which their ratio is highest.
    """

    cdef Py_ssize_t lowest, highest

    def __init__(self, lowest, Py_ssize_t highest):
        self.reader, self.cost = Reader(None, LINEAR_LIMIT), 8
        self.lowest = checks.integer("min_len", lowest, 1)
        self.highest = LINEAR_LIMIT if highest == -1 else max(highest, 0)
        self.declare([COUNT, COUNT], 2)

    cdef int count(self, Workspace workspace, const Row* row, double* statistics) except -1 nogil:
        workspace.encoder.encode(self.reader, row, TOKENS)
        cdef const Py_ssize_t* bounds = &workspace.encoder.bounds[0]
        cdef Py_ssize_t index, order, longer
        cdef double matched, total
        statistics[0] = statistics[1] = 0
        for index in range(1, row.reference_count + 1):
            matches = (<NgramCounter>scratch_of(workspace, NgramCounter)).clip(
                workspace.encoder.ids[:bounds[1]],
                workspace.encoder.ids[bounds[index]:bounds[index + 1]],
                workspace.encoder.vocabulary.size,
                self.highest,
                ONE_REFERENCE,
            )
            matched, total, longer = 0, 0, max(bounds[1], length_of(workspace.encoder, index))
            for order in range(self.lowest, min(self.highest, longer) + 1):
                matched += matches_of(matches, order)
                total += ngrams_in(longer, order)
            if statistics[1] == 0 or total and matched / total > statistics[0] / statistics[1]:
                statistics[0], statistics[1] = matched, total
        return 0


cdef object _kernel = lru_cache(typed=True)(_PooledOrders)
