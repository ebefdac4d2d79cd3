"""What each ROUGE type counts in a prediction, in a reference and in both (Lin, 2004)."""

from libc.math cimport pow
from libc.string cimport memcpy

from rapidgram._kernels.aligning.lcs cimport Lcs
from rapidgram._kernels.aligning.union_lcs cimport UnionLcs
from rapidgram._kernels.aligning.weighted_lcs cimport WeightedLcs
from rapidgram._kernels.base.scratch cimport grown
from rapidgram._kernels.counting.formulas cimport (
    IN_PREDICTION,
    IN_REFERENCE,
    MATCHED,
    OVERLAP_WIDTH,
)
from rapidgram._kernels.counting.ngrams cimport (
    ONE_REFERENCE,
    Matches,
    NgramCounter,
    matches_of,
    ngrams_in,
)
from rapidgram._kernels.counting.skips cimport SkipBigramCounter, skip_bigrams_in
from rapidgram._kernels.reading.encoder cimport TOKENS, TOKENS_BY_SENTENCE, length_of, sentences_of
from rapidgram._kernels.reading.reader cimport Reader
from rapidgram._kernels.running.workspace cimport scratch_of

from rapidgram._rules.kinds import FRACTION

cdef dict FAMILIES = {
    "N": NGRAMS,
    "L": LCS,
    "Lsum": UNION_LCS,
    "W": WEIGHTED_LCS,
    "S": SKIP_BIGRAMS,
    "SU": SKIP_BIGRAMS_AND_UNIGRAMS,
}


cdef class OverlapCounter(Kernel):
    """Overlaps without a formula. `types` holds a (name, family, size) for each measure."""

    def __init__(self, Reader reader not None, types, double exponent=1.0):
        self.reader = reader
        self.exponent = exponent
        self.measures = len(types)
        self.declare([FRACTION] * (OVERLAP_WIDTH * self.measures), OVERLAP_WIDTH * self.measures)
        self.families = grown(self.families, self.measures)
        self.sizes = grown(self.sizes, self.measures)
        self.cost = 2 if reader.takes_text else 8

        cdef Family family
        cdef Py_ssize_t index
        for index, (_, name, size) in enumerate(types):
            family = self.families[index] = family_named(name)
            # Beyond the longest segment, all orders and all gaps are alike.
            size = reader.limit + 1 if size is None else min(size, reader.limit + 1)
            self.sizes[index] = size if family == NGRAMS else size + 1
            if family == NGRAMS:
                self.highest_order = max(self.highest_order, size)
            elif family == SKIP_BIGRAMS_AND_UNIGRAMS:
                self.highest_order = max(self.highest_order, 1)
            self.has_lcs |= family == LCS
            self.sentence_measures += family == UNION_LCS
            self.cost += 0 if family in (NGRAMS, LCS) else 4

    cdef int count(self, Workspace workspace, const Row* row, double* statistics) except -1 nogil:
        """Keep the overlaps with the first reference."""
        memcpy(statistics, self.overlaps(workspace, row), self.width * sizeof(double))
        return 0

    cdef double* overlaps(self, Workspace workspace, const Row* row) except NULL nogil:
        cdef Py_ssize_t index, width = OVERLAP_WIDTH * self.measures
        cdef double* table = workspace.reserve_table(row.reference_count * width)
        cdef bint encoded = False
        if self.sentence_measures:
            workspace.encoder.encode(self.reader, row, TOKENS_BY_SENTENCE)
            for index in range(row.reference_count):
                self._measure_sentences(workspace, index + 1, table + index * width)
            encoded = workspace.encoder.same_as_whole
        if self.sentence_measures < self.measures:
            if not encoded:
                workspace.encoder.encode(self.reader, row, TOKENS)
            for index in range(row.reference_count):
                self.measure_texts(workspace, index + 1, table + index * width)
        return table

    cdef int measure_texts(self, Workspace workspace, Py_ssize_t reference, double* overlaps) \
            except -1 nogil:
        cdef const Py_ssize_t* bounds = &workspace.encoder.bounds[0]
        cdef const Id[::1] ours = workspace.encoder.ids[:bounds[1]]
        cdef const Id[::1] theirs = workspace.encoder.ids[bounds[reference]:bounds[reference + 1]]
        cdef Py_ssize_t vocabulary = workspace.encoder.vocabulary.size
        cdef Py_ssize_t our_length = ours.shape[0], their_length = theirs.shape[0]
        cdef Py_ssize_t index, family, size
        cdef double* overlap
        cdef const Matches* matches = NULL
        if self.highest_order:
            matches = (<NgramCounter>scratch_of(workspace, NgramCounter)).clip(
                ours, theirs, vocabulary, self.highest_order, ONE_REFERENCE, self.has_lcs
            )

        for index in range(self.measures):
            family, size = self.families[index], self.sizes[index]
            overlap = overlaps + OVERLAP_WIDTH * index
            if family == NGRAMS:
                overlap[MATCHED] = matches_of(matches, size)
                overlap[IN_PREDICTION] = ngrams_in(our_length, size)
                overlap[IN_REFERENCE] = ngrams_in(their_length, size)
            elif family == LCS:
                overlap[MATCHED] = (
                    matches.lcs if matches and matches.lcs >= 0
                    else (<Lcs>scratch_of(workspace, Lcs)).length(ours, theirs, vocabulary)
                )
                overlap[IN_PREDICTION] = our_length
                overlap[IN_REFERENCE] = their_length
            elif family == WEIGHTED_LCS:
                overlap[MATCHED] = (<WeightedLcs>scratch_of(workspace, WeightedLcs)).weight(
                    theirs, ours, vocabulary, self.exponent
                )
                overlap[IN_PREDICTION] = pow(our_length, self.exponent)
                overlap[IN_REFERENCE] = pow(their_length, self.exponent)
            elif family != UNION_LCS:
                overlap[MATCHED] = (
                    <SkipBigramCounter>scratch_of(workspace, SkipBigramCounter)
                ).matches(ours, theirs, vocabulary, size)
                overlap[IN_PREDICTION] = skip_bigrams_in(our_length, size)
                overlap[IN_REFERENCE] = skip_bigrams_in(their_length, size)
                if family == SKIP_BIGRAMS_AND_UNIGRAMS:
                    overlap[MATCHED] += matches_of(matches, 1)
                    overlap[IN_PREDICTION] += our_length
                    overlap[IN_REFERENCE] += their_length
        return 0

    cdef int _measure_sentences(self, Workspace workspace, Py_ssize_t reference, double* overlaps) \
            except -1 nogil:
        cdef Py_ssize_t index, our_length = length_of(workspace.encoder, 0)
        # A token of the prediction can earn only one hit, however many LCSs it is on.
        cdef double hits = union_hits(workspace, reference, 0, workspace.encoder.ids[:our_length])
        cdef double* overlap
        for index in range(self.measures):
            if self.families[index] == UNION_LCS:
                overlap = overlaps + OVERLAP_WIDTH * index
                overlap[MATCHED] = hits
                overlap[IN_PREDICTION] = our_length
                overlap[IN_REFERENCE] = length_of(workspace.encoder, reference)
        return 0


cdef Family family_named(str name) except *:
    return FAMILIES[name]


cdef Py_ssize_t union_hits(
    Workspace workspace, Py_ssize_t traced, Py_ssize_t other, const Id[::1] stock
) except -1 nogil:
    cdef void* lcs = scratch_of(workspace, UnionLcs)
    (<UnionLcs>lcs).trace(
        workspace.encoder,
        sentences_of(workspace.encoder, traced),
        sentences_of(workspace.encoder, other),
    )
    cdef const Matches* hits = (<NgramCounter>scratch_of(workspace, NgramCounter)).clip(
        (<UnionLcs>lcs).tokens[:(<UnionLcs>lcs).count],
        stock,
        workspace.encoder.vocabulary.size,
        1,
        ONE_REFERENCE,
    )
    return matches_of(hits, 1)
