"""What ROUGE-1.5.5 counts. Its ports in Python count the same, and differ in the last arithmetic.

It departs from Lin (2004) in SU, which leaves out each text's last word, and in W, which weighs the
reference twice and needs a run to be unbroken in the reference alone.
"""

cimport cython
from libc.math cimport isfinite, pow
from libc.stdint cimport uint32_t
from libc.string cimport memcpy

from rapidgram._kernels.aligning.weighted_union cimport WeightedUnionLcs
from rapidgram._kernels.base.scratch cimport Scratch, grown
from rapidgram._kernels.base.segments cimport Span
from rapidgram._kernels.counting.formulas cimport (
    IN_PREDICTION,
    IN_REFERENCE,
    MATCHED,
    OVERLAP_WIDTH,
    share,
)
from rapidgram._kernels.counting.ngrams cimport ONE_REFERENCE, Matches, NgramCounter, matches_of
from rapidgram._kernels.reading.chunk cimport Row
from rapidgram._kernels.reading.encoder cimport (
    TOKENS,
    TOKENS_BY_SENTENCE,
    Encoder,
    length_of,
    sentences_of,
)
from rapidgram._kernels.reading.reader cimport Reader
from rapidgram._kernels.running.workspace cimport scratch_of
from rapidgram._kernels.scoring.overlap cimport (
    SKIP_BIGRAMS_AND_UNIGRAMS,
    UNION_LCS,
    WEIGHTED_LCS,
    family_named,
    union_hits,
)
from rapidgram.compat._sums cimport Sum, add_term, as_builtin_sum
from rapidgram.compat.rouge155._rounding cimport as_printed

cdef dict CHOICES = {
    "pooled": POOLED, "best": BEST_RECALL, "best as printed": BEST_RECALL_AS_PRINTED
}
# What the core does of these two: it counts the pairs of SU, and leaves alone what has sentences.
cdef dict CORE_FAMILIES = {"SU": "S", "W": "Lsum"}


cdef class ScriptCounter(OverlapCounter):
    """`types` are the core's, without L. `choice` is the rule for several references.

    With `lines_apart`, a row's references are followed by the texts whose sentences L and W trace:
    the prediction's, then each reference's. `sums_as_builtin` adds up W's sentences as `sum` does.
    """

    def __init__(
        self,
        Reader reader not None,
        types,
        double exponent=1.0,
        choice="pooled",
        *,
        bint lines_apart=False,
        bint sums_as_builtin=False,
    ):
        core_types = [(name, CORE_FAMILIES.get(kind, kind), size) for name, kind, size in types]
        super().__init__(reader, core_types, exponent)
        self.choice = CHOICES[choice]
        self.lines_apart, self.sums_as_builtin = lines_apart, sums_as_builtin
        self.script_families = grown(self.script_families, self.measures)
        cdef Py_ssize_t index
        for index in range(self.measures):
            self.script_families[index] = family_named(types[index][1])

    cdef int count(self, Workspace workspace, const Row* row, double* statistics) except -1 nogil:
        cdef Py_ssize_t count = row.reference_count // (2 if self.lines_apart else 1)
        cdef Py_ssize_t lines = count + 1 if self.lines_apart else 0
        cdef double* overlaps = workspace.reserve_table(self.width + 2 * self.measures)
        cdef double* merits = overlaps + self.width
        cdef double* best_merits = merits + self.measures
        cdef Py_ssize_t reference, index, at
        workspace.encoder.encode(
            self.reader, row, TOKENS_BY_SENTENCE if self.sentence_measures else TOKENS
        )
        for reference in range(1, count + 1):
            self._measure(workspace, Pair(reference, lines, lines + reference), overlaps, merits)
            for index in range(self.measures):
                at = OVERLAP_WIDTH * index
                if reference == 1 or self.choice != POOLED and merits[index] > best_merits[index]:
                    memcpy(statistics + at, overlaps + at, OVERLAP_WIDTH * sizeof(double))
                    best_merits[index] = merits[index]
                elif self.choice == POOLED:
                    for at in range(at, at + OVERLAP_WIDTH):
                        statistics[at] += overlaps[at]
        return 0

    cdef int _measure(self, Workspace workspace, Pair pair, double* overlaps, double* merits) \
            except -1 nogil:
        """Write each measure's overlap with one reference, and the figure that ranks it."""
        cdef const Id[::1] stock = workspace.encoder.ids[:length_of(workspace.encoder, 0)]
        cdef Py_ssize_t index, family
        cdef double* overlap
        cdef double once_weighted = 0
        if self.lines_apart:
            stock = (<_Intersection>scratch_of(workspace, _Intersection)).of(
                workspace.encoder, pair
            )
        self.measure_texts(workspace, pair.theirs, overlaps)

        for index in range(self.measures):
            family, overlap = self.script_families[index], overlaps + OVERLAP_WIDTH * index
            if family == SKIP_BIGRAMS_AND_UNIGRAMS:
                _add_unigrams(workspace, pair.theirs, overlap)
            elif family == UNION_LCS:
                overlap[MATCHED] = union_hits(workspace, pair.their_lines, pair.our_lines, stock)
                overlap[IN_PREDICTION] = length_of(workspace.encoder, 0)
                overlap[IN_REFERENCE] = length_of(workspace.encoder, pair.their_lines)
            elif family == WEIGHTED_LCS:
                once_weighted = self._weigh(workspace, pair, stock, overlap)

            merits[index] = share(overlap[MATCHED], overlap[IN_REFERENCE])
            if self.choice == BEST_RECALL_AS_PRINTED and family == WEIGHTED_LCS:
                merits[index] = pow(share(overlap[MATCHED], once_weighted), 1 / self.exponent)
            elif self.choice == BEST_RECALL_AS_PRINTED and family != UNION_LCS:
                merits[index] = as_printed(merits[index])
        return 0

    cdef double _weigh(self, Workspace workspace, Pair pair, const Id[::1] stock, double* overlap) \
            except -1 nogil:
        """Write W's overlap, and return the sum of the reference's weighted sentences."""
        cdef Span theirs = sentences_of(workspace.encoder, pair.their_lines)
        cdef const Py_ssize_t* bounds = &workspace.encoder.sentence_bounds[0]
        cdef Py_ssize_t sentence
        cdef Sum weights = Sum(0.0, 0.0)
        for sentence in range(theirs.start, theirs.stop):
            add_term(&weights, pow(bounds[sentence + 1] - bounds[sentence], self.exponent))
        cdef double weighted = as_builtin_sum(weights) if self.sums_as_builtin else weights.total

        overlap[MATCHED] = (<WeightedUnionLcs>scratch_of(workspace, WeightedUnionLcs)).weight(
            workspace.encoder,
            theirs,
            sentences_of(workspace.encoder, pair.our_lines),
            stock,
            self.exponent,
        )
        overlap[IN_PREDICTION] = pow(length_of(workspace.encoder, 0), self.exponent)
        overlap[IN_REFERENCE] = pow(weighted, self.exponent)
        if not isfinite(overlap[IN_PREDICTION] + overlap[IN_REFERENCE]):
            raise OverflowError("ROUGE-W's weight is too large for texts of this length")
        return weighted


@cython.final
cdef class _Intersection(Scratch):
    """The tokens that both texts of a pair hold, each as often as the one that has fewer of it."""

    cdef uint32_t[::1] copies  # by id: all zero between uses
    cdef Id[::1] tokens

    cdef Py_ssize_t capacity(self) noexcept:
        return max(self.copies.shape[0], self.tokens.shape[0])

    cdef const Id[::1] of(self, Encoder texts, Pair pair) nogil:
        cdef Py_ssize_t index, count = 0
        if min(self.copies.shape[0], self.tokens.shape[0]) <= texts.total:
            with gil:
                self.copies = grown(self.copies, texts.total + 1)
                self.tokens = grown(self.tokens, texts.total + 1)
        for index in range(texts.bounds[1]):
            self.copies[texts.ids[index]] += 1
        for index in range(texts.bounds[pair.theirs], texts.bounds[pair.theirs + 1]):
            if self.copies[texts.ids[index]]:
                self.copies[texts.ids[index]] -= 1
                self.tokens[count] = texts.ids[index]
                count += 1
        for index in range(texts.bounds[1]):
            self.copies[texts.ids[index]] = 0
        return self.tokens[:count]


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
