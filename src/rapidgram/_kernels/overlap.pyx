"""What each ROUGE type counts in a prediction, in a reference and in both (Lin, 2004)."""

from libc.math cimport pow
from libc.string cimport memcpy

from rapidgram._kernels.buffers cimport Id, grown
from rapidgram._kernels.encoder cimport TOKENS, TOKENS_BY_LINE, length_of
from rapidgram._kernels.formulas cimport IN_PREDICTION, IN_REFERENCE, MATCHED, OVERLAP_WIDTH
from rapidgram._kernels.ngrams cimport ONE_REFERENCE, matches_of, ngrams_in
from rapidgram._kernels.reader cimport Reader
from rapidgram._kernels.skips cimport skip_bigrams_in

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
        self.width = self.outputs = OVERLAP_WIDTH * self.measures
        self.families = grown(self.families, self.measures)
        self.sizes = grown(self.sizes, self.measures)
        self.cost = 2 if reader.takes_text else 8

        cdef Family family
        cdef Py_ssize_t index
        for index, (_, name, size) in enumerate(types):
            family = self.families[index] = FAMILIES[name]
            # Beyond the longest segment, all orders and all gaps are alike.
            size = reader.limit + 1 if size is None else min(size, reader.limit + 1)
            self.sizes[index] = size if family == NGRAMS else size + 1
            if family == NGRAMS:
                self.highest_order = max(self.highest_order, size)
            elif family == SKIP_BIGRAMS_AND_UNIGRAMS:
                self.highest_order = max(self.highest_order, 1)
            self.line_measures += family == UNION_LCS
            self.cost += 0 if family in (NGRAMS, LCS) else 4

    cdef int count(self, Workspace workspace, const Row* row, double* statistics) except -1 nogil:
        """Keep the overlaps with the first reference."""
        memcpy(statistics, self.overlaps(workspace, row), self.width * sizeof(double))
        return 0

    cdef double* overlaps(self, Workspace workspace, const Row* row) except NULL nogil:
        cdef Py_ssize_t index, width = OVERLAP_WIDTH * self.measures
        cdef double* table = workspace.reserve_scratch(row.reference_count * width)
        cdef bint encoded = False
        if self.line_measures:
            workspace.encoder.encode(self.reader, row, TOKENS_BY_LINE)
            for index in range(row.reference_count):
                self._measure_lines(workspace, index + 1, table + index * width)
            encoded = workspace.encoder.same_as_whole
        if self.line_measures < self.measures:
            if not encoded:
                workspace.encoder.encode(self.reader, row, TOKENS)
            for index in range(row.reference_count):
                self._measure_texts(workspace, index + 1, table + index * width)
        return table

    cdef int _measure_texts(self, Workspace workspace, Py_ssize_t reference, double* line) \
            except -1 nogil:
        cdef const Py_ssize_t* bounds = &workspace.encoder.bounds[0]
        cdef const Id[::1] ours = workspace.encoder.ids[:bounds[1]]
        cdef const Id[::1] theirs = workspace.encoder.ids[bounds[reference]:bounds[reference + 1]]
        cdef Py_ssize_t vocabulary = workspace.encoder.vocabulary.size
        cdef Py_ssize_t our_length = ours.shape[0], their_length = theirs.shape[0]
        cdef Py_ssize_t index, family, size
        cdef double* overlap
        if self.highest_order:
            workspace.ngrams.clip(ours, theirs, vocabulary, self.highest_order, ONE_REFERENCE)

        for index in range(self.measures):
            family, size = self.families[index], self.sizes[index]
            overlap = line + OVERLAP_WIDTH * index
            if family == NGRAMS:
                overlap[MATCHED] = matches_of(workspace.ngrams, size)
                overlap[IN_PREDICTION] = ngrams_in(our_length, size)
                overlap[IN_REFERENCE] = ngrams_in(their_length, size)
            elif family == LCS:
                overlap[MATCHED] = workspace.lcs.length(ours, theirs, vocabulary)
                overlap[IN_PREDICTION] = our_length
                overlap[IN_REFERENCE] = their_length
            elif family == WEIGHTED_LCS:
                overlap[MATCHED] = workspace.weighted_lcs.weight(
                    theirs, ours, vocabulary, self.exponent
                )
                overlap[IN_PREDICTION] = pow(our_length, self.exponent)
                overlap[IN_REFERENCE] = pow(their_length, self.exponent)
            elif family != UNION_LCS:
                overlap[MATCHED] = workspace.skip_bigrams.matches(ours, theirs, vocabulary, size)
                overlap[IN_PREDICTION] = skip_bigrams_in(our_length, size)
                overlap[IN_REFERENCE] = skip_bigrams_in(their_length, size)
                if family == SKIP_BIGRAMS_AND_UNIGRAMS:
                    overlap[MATCHED] += matches_of(workspace.ngrams, 1)
                    overlap[IN_PREDICTION] += our_length
                    overlap[IN_REFERENCE] += their_length
        return 0

    cdef int _measure_lines(self, Workspace workspace, Py_ssize_t reference, double* line) \
            except -1 nogil:
        cdef const Py_ssize_t* first = &workspace.encoder.first_sentences[0]
        cdef Py_ssize_t vocabulary = workspace.encoder.vocabulary.size
        cdef Py_ssize_t index, our_length = length_of(workspace.encoder, 0)
        cdef double* overlap
        workspace.union_lcs.trace(
            workspace.encoder.ids,
            workspace.encoder.sentence_bounds[first[reference]:first[reference + 1] + 1],
            workspace.encoder.sentence_bounds[:first[1] + 1],
            vocabulary,
        )
        # A token of the prediction can earn only one hit, however many LCSs it is on.
        workspace.ngrams.clip(
            workspace.union_lcs.tokens[:workspace.union_lcs.count],
            workspace.encoder.ids[:our_length],
            vocabulary,
            1,
            ONE_REFERENCE,
        )
        for index in range(self.measures):
            if self.families[index] == UNION_LCS:
                overlap = line + OVERLAP_WIDTH * index
                overlap[MATCHED] = matches_of(workspace.ngrams, 1)
                overlap[IN_PREDICTION] = our_length
                overlap[IN_REFERENCE] = length_of(workspace.encoder, reference)
        return 0
