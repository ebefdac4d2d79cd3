"""Recall and precision under ROUGE-1.5.5's rules."""

cimport cython
from libc.math cimport isfinite, pow

from rapidgram._kernels.base.segments cimport Id, Span
from rapidgram._kernels.counting.formulas cimport (
    IN_PREDICTION,
    IN_REFERENCE,
    MATCHED,
    OVERLAP_WIDTH,
    share,
)
from rapidgram._kernels.counting.ngrams cimport ONE_REFERENCE, Matches, NgramCounter, matches_of
from rapidgram._kernels.counting.weighted_union cimport WeightedUnionLcs
from rapidgram._kernels.reading.chunk cimport Row
from rapidgram._kernels.reading.encoder cimport TOKENS_BY_SENTENCE, Encoder, length_of, sentences_of
from rapidgram._kernels.reading.reader cimport Reader
from rapidgram._kernels.running.workspace cimport Workspace, scratch_of
from rapidgram._kernels.scoring.overlap cimport OverlapCounter
from rapidgram.compat._sums cimport Sum, add_term, as_builtin_sum

from rapidgram._rules.kinds import MEAN

ctypedef struct Shares:
    double recall
    double precision


@cython.final
cdef class PerlKernel(OverlapCounter):
    """A row's scores are the recall and precision of each type in turn, and last those of W.

    `types` are the core's, without W. With `last_is_su`, unigrams are added to the last of them,
    which is an S. `weight` is None for no W. `best` takes one reference rather than pooling them.
    """

    cdef bint last_is_su, has_w, best

    def __init__(self, Reader reader not None, types, bint last_is_su, weight, bint best):
        self.has_w = weight is not None
        super().__init__(reader, types, weight if self.has_w else 1.0)
        self.last_is_su = last_is_su and self.measures
        self.best = best
        self.declare([MEAN] * (2 * (self.measures + self.has_w)), 2 * (self.measures + self.has_w))
        self.cost += 8 * self.has_w

    cdef int count(self, Workspace workspace, const Row* row, double* statistics) except -1 nogil:
        cdef Shares* shares = <Shares*>statistics
        cdef Py_ssize_t index, count = row.reference_count, stride = OVERLAP_WIDTH * self.measures
        cdef double* table = self.overlaps(workspace, row) if self.measures else NULL
        if self.last_is_su:
            for index in range(1, count + 1):
                _add_unigrams(workspace, index, table + index * stride - OVERLAP_WIDTH)
        for index in range(self.measures):
            shares[index] = self._combine(table + OVERLAP_WIDTH * index, count, stride)

        if self.has_w:
            workspace.encoder.encode(self.reader, row, TOKENS_BY_SENTENCE)
            table = workspace.reserve_table(OVERLAP_WIDTH * count)
            for index in range(count):
                _weigh(workspace, index + 1, self.exponent, table + OVERLAP_WIDTH * index)
            shares += self.measures
            shares[0] = self._combine(table, count, OVERLAP_WIDTH)
            shares.recall = pow(shares.recall, 1 / self.exponent)
            shares.precision = pow(shares.precision, 1 / self.exponent)
        return 0

    cdef Shares _combine(self, const double* overlaps, Py_ssize_t count, Py_ssize_t stride) \
            noexcept nogil:
        """Pool one measure's overlaps, or take the first with the highest recall."""
        cdef double matched = 0.0, in_prediction = 0.0, in_reference = 0.0
        cdef const double* overlap
        cdef Py_ssize_t index
        for index in range(count):
            overlap = overlaps + index * stride
            if self.best and index:
                if share(overlap[MATCHED], overlap[IN_REFERENCE]) <= share(matched, in_reference):
                    continue
                matched = in_prediction = in_reference = 0.0
            matched += overlap[MATCHED]
            in_prediction += overlap[IN_PREDICTION]
            in_reference += overlap[IN_REFERENCE]
        return Shares(share(matched, in_reference), share(matched, in_prediction))


cdef int _add_unigrams(Workspace workspace, Py_ssize_t reference, double* overlap) except -1 nogil:
    """Add every unigram but the last of each text."""
    cdef Py_ssize_t start = workspace.encoder.bounds[reference]
    cdef Py_ssize_t our_length = max(length_of(workspace.encoder, 0) - 1, 0)
    cdef Py_ssize_t their_length = max(length_of(workspace.encoder, reference) - 1, 0)
    cdef const Id[::1] ours = workspace.encoder.ids[:our_length]
    cdef const Id[::1] theirs = workspace.encoder.ids[start:start + their_length]
    cdef const Matches* matches = (<NgramCounter>scratch_of(workspace, NgramCounter)).clip(
        ours, theirs, workspace.encoder.vocabulary.size, 1, ONE_REFERENCE
    )
    overlap[MATCHED] += matches_of(matches, 1)
    overlap[IN_PREDICTION] += our_length
    overlap[IN_REFERENCE] += their_length
    return 0


cdef int _weigh(Workspace workspace, Py_ssize_t reference, double exponent, double* overlap) \
        except -1 nogil:
    overlap[MATCHED] = (<WeightedUnionLcs>scratch_of(workspace, WeightedUnionLcs)).weight(
        workspace.encoder,
        sentences_of(workspace.encoder, reference),
        sentences_of(workspace.encoder, 0),
        exponent,
    )
    overlap[IN_PREDICTION] = pow(length_of(workspace.encoder, 0), exponent)
    # The reference is weighted by sentence, and then once more as a whole.
    overlap[IN_REFERENCE] = pow(_sentence_weights(workspace.encoder, reference, exponent), exponent)
    if not isfinite(overlap[IN_PREDICTION] + overlap[IN_REFERENCE]):
        raise OverflowError("rouge_w_weight is too large for texts of this length")
    return 0


cdef double _sentence_weights(Encoder texts, Py_ssize_t text, double exponent) noexcept nogil:
    cdef const Py_ssize_t* bounds = &texts.sentence_bounds[0]
    cdef Span sentences = sentences_of(texts, text)
    cdef Py_ssize_t sentence
    cdef Sum weights = Sum(0.0, 0.0)
    for sentence in range(sentences.start, sentences.stop):
        add_term(&weights, pow(bounds[sentence + 1] - bounds[sentence], exponent))
    return as_builtin_sum(weights)
