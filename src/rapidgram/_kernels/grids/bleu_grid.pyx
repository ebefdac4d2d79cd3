"""BLEU for all pairs, from an index of n-grams.

The formula's logarithms cost more than the counting, but the same few numbers keep going into it.
So its values are tabulated as they come up.
"""

cimport cython
from libc.stdint cimport UINT64_MAX, uint32_t, uint64_t
from libc.string cimport memset

from rapidgram._kernels.base.bits cimport wide
from rapidgram._kernels.base.interner cimport mix
from rapidgram._kernels.base.scratch cimport beat
from rapidgram._kernels.grids.grid cimport Grid, Line, Lines
from rapidgram._kernels.grids.postings cimport NgramIndex
from rapidgram._kernels.reading.encoder cimport TOKENS, Encoder, length_of
from rapidgram._kernels.running.workspace cimport Workspace, scratch_of
from rapidgram._kernels.scoring.bleu cimport MATCHES, BleuKernel, brevity_penalty

cdef enum:
    NANOSECONDS_PER_PAIR = 10
    # A key has the prediction's length and the matches of up to four orders, in this many bits
    # each. A longer prediction may have too many matches, so its mean is not tabulated.
    KEY_BITS = 12
    MOST_KEYED_ORDERS = 4
    MOST_MEAN_BITS = 16
    LENGTHS = 64  # Penalties are told apart by the two lengths modulo this.

cdef uint64_t UNKEYED = UINT64_MAX

ctypedef struct Entry:
    # A value stands at its key's hash until another takes its place. An empty entry's key is 0.
    uint64_t key
    double value


@cython.final
cdef class BleuGrid(Grid):
    cdef BleuKernel bleu
    cdef Encoder words
    cdef NgramIndex ngrams
    cdef size_t table_size
    cdef object mark

    cdef double load(self) except -1:
        self.words = self.encoded(TOKENS)
        if self.ngrams is None:
            self.bleu, self.mark = self.kernel, object()
            self.ngrams = NgramIndex(self.words, range(1, self.bleu.orders + 1), self.columns)
            self.table_size = 1 << min((self.rows * self.columns >> 4).bit_length(), MOST_MEAN_BITS)
        self.ngrams.load(self.words, self.block())
        return NANOSECONDS_PER_PAIR

    cdef int reserve(self, Workspace workspace, Lines lines) except -1:
        # The words hold a table of means, one of penalties, and a row's keys.
        cdef Py_ssize_t tabulated = 2 * self.table_size * sizeof(Entry) // sizeof(uint64_t)
        lines.reserve(self.ngrams.orders * self.ngrams.width, tabulated + self.ngrams.width, 0)
        if lines.owner is not self.mark:
            lines.owner = self.mark
            memset(&lines.words[0], 0, tabulated * sizeof(uint64_t))
        return 0

    cdef int score_row(self, Workspace workspace, Py_ssize_t row, Line line) except -1 nogil:
        cdef void* lines = scratch_of(workspace, Lines)
        cdef uint32_t* matches = &(<Lines>lines).matches[0]
        cdef Entry* means = <Entry*>&(<Lines>lines).words[0]
        cdef Entry* penalties = means + self.table_size
        cdef uint64_t* keys = <uint64_t*>(penalties + self.table_size)
        cdef size_t slot_mask = self.table_size - 1
        cdef const Py_ssize_t* bounds = &self.words.bounds[0]
        cdef Py_ssize_t column, ours, theirs, length = length_of(self.words, self.first_text + row)
        cdef bint is_long, is_transposed = self.is_transposed
        cdef uint64_t key
        cdef Entry* mean
        self.ngrams.matches(row, 0, matches, workspace.pulse)
        _pack_matches(matches, self.ngrams.orders, self.ngrams.width, keys)

        for column in range(self.columns):
            ours, theirs = length, bounds[column + 1] - bounds[column]
            if is_transposed:
                ours, theirs = theirs, ours
            key = keys[column] | <uint64_t>(ours + 1) << MOST_KEYED_ORDERS * KEY_BITS
            mean = means + (mix(key) >> (64 - MOST_MEAN_BITS) & slot_mask)
            is_long = ours >= 1 << KEY_BITS
            if mean.key != key or is_long:
                mean.value = self._mean(ours, matches + column, &workspace.statistics[0])
                mean.key = 0 if key == UNKEYED or is_long else key
            line.scores[column] = mean.value * _penalty(ours, theirs, penalties, slot_mask)
        return beat(workspace.pulse, NANOSECONDS_PER_PAIR * self.columns)

    cdef double _mean(self, Py_ssize_t length, const uint32_t* matches, double* statistics) \
            noexcept nogil:
        cdef Py_ssize_t order
        self.bleu.set_totals(length, statistics)
        for order in range(self.ngrams.orders):
            statistics[MATCHES + order] = matches[order * self.ngrams.width]
        return self.bleu.mean_precision(statistics, NULL)


cdef wide _pack_matches(
    const uint32_t* matches, Py_ssize_t orders, Py_ssize_t width, uint64_t* keys
) noexcept nogil:
    """Put each column's matches in one word, or UNKEYED if they go on into too high an order."""
    cdef Py_ssize_t order, column
    for column in range(width):
        keys[column] = matches[column]
    for order in range(1, min(orders, MOST_KEYED_ORDERS)):
        for column in range(width):
            keys[column] = keys[column] << KEY_BITS | matches[order * width + column]
    for column in range(width if orders > MOST_KEYED_ORDERS else 0):
        keys[column] |= UNKEYED if matches[MOST_KEYED_ORDERS * width + column] else 0


cdef inline double _penalty(Py_ssize_t ours, Py_ssize_t theirs, Entry* penalties, size_t mask) \
        noexcept nogil:
    cdef uint64_t key = <uint64_t>(ours + 1) << 32 | theirs
    cdef Entry* penalty = penalties + ((ours * LENGTHS + theirs) & mask)
    if penalty.key != key:
        penalty[0] = Entry(key, brevity_penalty(ours, theirs))
    return penalty.value
