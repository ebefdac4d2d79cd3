"""The counts and scores of the rouge and rouge-chinese packages."""

cimport cython
from libc.string cimport memcpy

from rapidgram._kernels.aligning.lcs cimport Lcs
from rapidgram._kernels.aligning.union_lcs cimport UnionLcs
from rapidgram._kernels.base.scratch cimport grown
from rapidgram._kernels.base.segments cimport Id
from rapidgram._kernels.counting.formulas cimport (
    IN_PREDICTION,
    IN_REFERENCE,
    MATCHED,
    OVERLAP_WIDTH,
    share,
)
from rapidgram._kernels.counting.ngram_sets cimport DistinctNgramCounter
from rapidgram._kernels.counting.ngrams cimport (
    ONE_REFERENCE,
    Matches,
    NgramCounter,
    matches_of,
    ngrams_in,
)
from rapidgram._kernels.reading.chunk cimport Row
from rapidgram._kernels.reading.encoder cimport TOKENS_BY_SENTENCE, sentences_of
from rapidgram._kernels.reading.reader cimport Reader
from rapidgram._kernels.running.driver cimport Kernel
from rapidgram._kernels.running.workspace cimport Workspace, borrow, give_back, scratch_of

from rapidgram._rules import options
from rapidgram._rules.kinds import COUNT

cdef enum:
    # A measure is one of these, or the order of an n-gram.
    UNION_LCS = 0
    WHOLE_LCS = -1

cdef dict LCS_MEASURES = {"union": UNION_LCS, "whole": WHOLE_LCS}
cdef dict SHARES = {"r": 0, "p": 1, "f": 2}
cdef dict COUNTS = {"hyp": IN_PREDICTION, "ref": IN_REFERENCE, "overlap": MATCHED}
# A piece of whitespace alone is one empty word, and this stands for it. It cannot otherwise
# occur: one package cuts text at the full stop, and the other after the question mark.
cdef str EMPTY_WORD = "\0.?\0"


cpdef (double, double, double) figures(double hyp, double ref, double overlap) noexcept:
    """Return the recall, the precision and F."""
    cdef double recall = share(overlap, ref), precision = share(overlap, hyp)
    return recall, precision, 2.0 * (precision * recall / (precision + recall + 1e-8))


@cython.final
cdef class PairCounter(Kernel):
    """A measure is an n-gram order, "union" or "whole". With `exclusive`, n-grams and the union
    are sets. A segment is a list of pieces with no newline if `takes_text`, otherwise Sentences.
    """

    cdef Py_ssize_t[::1] measures
    cdef Py_ssize_t highest_order
    cdef bint exclusive

    def __init__(self, tuple measures not None, bint exclusive, bint takes_text):
        has_lcs = LCS_MEASURES.keys() & measures
        limit = options.BIT_PARALLEL_LIMIT if has_lcs else options.LINEAR_LIMIT
        self.reader = Reader("whitespace" if takes_text else None, limit)
        self.exclusive = exclusive
        self.declare([COUNT] * (OVERLAP_WIDTH * len(measures)), OVERLAP_WIDTH * len(measures))
        self.cost = 8
        self.measures = grown(self.measures, len(measures))
        self.highest_order = 1
        cdef Py_ssize_t index
        for index, measure in enumerate(measures):
            if measure in LCS_MEASURES:
                self.measures[index] = LCS_MEASURES[measure]
            elif measure > 0:
                self.measures[index] = min(measure, limit + 1)
                self.highest_order = max(self.highest_order, self.measures[index])
            else:
                raise AssertionError(f"the order of an n-gram must be at least 1, not {measure}")

    def scores(self, hyp, ref, names, stats):
        """Return the stats of each measure, under its name."""
        if self.reader.takes_text:
            hyp, ref = _as_lines(hyp), _as_lines(ref)
        cdef Workspace workspace = borrow(self.width)
        self.count_pair(workspace, hyp, ref)
        cdef const double* overlap
        cdef Py_ssize_t index
        cdef dict scores = {}
        for index in range(self.width // OVERLAP_WIDTH):
            overlap = &workspace.statistics[OVERLAP_WIDTH * index]
            scores[names[index]] = _chosen_stats(stats, overlap)
        give_back(workspace)
        return scores

    cdef int count(self, Workspace workspace, const Row* row, double* statistics) except -1 nogil:
        workspace.encoder.encode(self.reader, row, TOKENS_BY_SENTENCE)
        cdef const Py_ssize_t* bounds = &workspace.encoder.bounds[0]
        cdef const Id[::1] ours = workspace.encoder.ids[:bounds[1]]
        cdef const Id[::1] theirs = workspace.encoder.ids[bounds[1]:bounds[2]]
        cdef Py_ssize_t index, measure, vocabulary = workspace.encoder.vocabulary.size
        # An order beyond both texts stands for all the higher ones.
        cdef Py_ssize_t orders = min(self.highest_order, bounds[2] + 1)
        cdef double* by_order = workspace.reserve_table(OVERLAP_WIDTH * orders)
        cdef double* overlap
        self._count_ngrams(workspace, ours, theirs, orders, by_order)

        for index in range(self.width // OVERLAP_WIDTH):
            measure, overlap = self.measures[index], statistics + OVERLAP_WIDTH * index
            memcpy(
                overlap,
                by_order + OVERLAP_WIDTH * (min(max(measure, 1), orders) - 1),
                OVERLAP_WIDTH * sizeof(double),
            )
            if measure == UNION_LCS:  # Its sizes are those of the unigrams.
                overlap[MATCHED] = self._count_union(
                    workspace, <UnionLcs>scratch_of(workspace, UnionLcs)
                )
            elif measure == WHOLE_LCS:
                overlap[MATCHED] = (<Lcs>scratch_of(workspace, Lcs)).length(
                    ours, theirs, vocabulary
                )
                overlap[IN_PREDICTION], overlap[IN_REFERENCE] = ours.shape[0], theirs.shape[0]
        return 0

    cdef int _count_ngrams(
        self,
        Workspace workspace,
        const Id[::1] ours,
        const Id[::1] theirs,
        Py_ssize_t orders,
        double* overlaps,
    ) except -1 nogil:
        cdef Py_ssize_t order, vocabulary = workspace.encoder.vocabulary.size
        if self.exclusive:
            return (<DistinctNgramCounter>scratch_of(workspace, DistinctNgramCounter)).count(
                ours, theirs, vocabulary, orders, overlaps
            )
        cdef const Matches* matches = (<NgramCounter>scratch_of(workspace, NgramCounter)).clip(
            ours, theirs, vocabulary, orders, ONE_REFERENCE
        )
        for order in range(1, orders + 1):
            overlaps[MATCHED] = matches_of(matches, order)
            overlaps[IN_PREDICTION] = ngrams_in(ours.shape[0], order)
            overlaps[IN_REFERENCE] = ngrams_in(theirs.shape[0], order)
            overlaps += OVERLAP_WIDTH
        return 0

    cdef double _count_union(self, Workspace workspace, UnionLcs lcs) except -1 nogil:
        """The hypothesis is the traced side, because a tie drops its token."""
        cdef double[OVERLAP_WIDTH] words
        lcs.trace(
            workspace.encoder,
            sentences_of(workspace.encoder, 0),
            sentences_of(workspace.encoder, 1),
        )
        if not self.exclusive:
            return lcs.summed_length
        cdef const Id[::1] united = lcs.tokens[:lcs.count]
        self._count_ngrams(workspace, united, united[:0], 1, words)
        return words[<int>IN_PREDICTION]


cdef str _as_lines(list pieces):
    return "\n".join([EMPTY_WORD if piece.isspace() else piece for piece in pieces])


cdef dict _chosen_stats(object stats, const double* overlap):
    cdef double[3] shares
    cdef Py_ssize_t index
    cdef dict chosen = {}
    shares[0], shares[1], shares[2] = figures(
        overlap[IN_PREDICTION], overlap[IN_REFERENCE], overlap[MATCHED]
    )
    for stat in stats:
        if stat in SHARES:
            index = SHARES[stat]
            chosen[stat] = shares[index]
        else:
            index = COUNTS[stat]
            chosen[stat] = <Py_ssize_t>overlap[index]
    return chosen
