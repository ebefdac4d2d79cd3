"""BLEU for all pairs, from an index of n-grams.

The formula's logarithms cost more than the counting, but the same few numbers keep going into it.
So its values are tabulated as they come up.
"""

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from rapidgram._kernels.base.interner cimport mix
from rapidgram._kernels.base.scratch cimport beat
from rapidgram._kernels.grids.grid cimport Grid, Line, Lines
from rapidgram._kernels.grids.postings cimport NgramIndex
from rapidgram._kernels.reading.encoder cimport TOKENS, Encoder, length_of
from rapidgram._kernels.running.workspace cimport Workspace, scratch_of
from rapidgram._kernels.scoring.bleu cimport MATCHES, BleuKernel, brevity_penalty

cdef enum:
    NANOSECONDS_PER_PAIR = 10
    # A key has the prediction's length and, in fewer bits each, the matches of up to four orders.
    KEY_BITS = 12
    MOST_KEYED_ORDERS = 4
    MOST_MEAN_BITS = 16
    LENGTHS = 64  # Penalties are told apart by the two lengths modulo this.

ctypedef struct Table:
    # A value stands at its key's hash until another takes its place. No key is 0.
    uint64_t* keys
    double* values
    size_t size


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
        cdef Py_ssize_t entries = 2 * self.table_size
        lines.reserve(self.ngrams.orders * self.ngrams.width, entries, entries)
        if lines.owner is not self.mark:
            lines.owner = self.mark
            memset(&lines.words[0], 0, entries * sizeof(uint64_t))
        return 0

    cdef int score_row(self, Workspace workspace, Py_ssize_t row, Line line) except -1 nogil:
        cdef void* lines = scratch_of(workspace, Lines)
        cdef uint32_t* matches = &(<Lines>lines).matches[0]
        cdef double* values = &(<Lines>lines).figures[0]
        cdef Table means = Table(&(<Lines>lines).words[0], values, self.table_size)
        cdef Table penalties = Table(means.keys + means.size, values + means.size, means.size)
        cdef Py_ssize_t column, ours, theirs, length = length_of(self.words, self.first_text + row)
        cdef const Py_ssize_t* bounds = &self.words.bounds[0]
        self.ngrams.matches(row, 0, matches, workspace.pulse)
        for column in range(self.columns):
            ours, theirs = length, bounds[column + 1] - bounds[column]
            if self.is_transposed:
                ours, theirs = theirs, ours
            line.scores[column] = (
                self._mean(ours, matches + column, means, &workspace.statistics[0])
                * _penalty(ours, theirs, penalties)
            )
        return beat(workspace.pulse, NANOSECONDS_PER_PAIR * self.columns)

    cdef inline double _mean(
        self, Py_ssize_t length, const uint32_t* matches, Table means, double* statistics
    ) noexcept nogil:
        cdef Py_ssize_t order, orders = self.ngrams.orders, width = self.ngrams.width
        cdef uint64_t key = length + 1
        for order in range(min(orders, MOST_KEYED_ORDERS)):
            key = key << KEY_BITS | matches[order * width]
        cdef size_t slot = mix(key) >> (64 - MOST_MEAN_BITS) & (means.size - 1)
        cdef bint is_whole = length < 1 << KEY_BITS and (
            orders <= MOST_KEYED_ORDERS or matches[MOST_KEYED_ORDERS * width] == 0
        )
        if means.keys[slot] != key or not is_whole:
            self.bleu.set_totals(length, statistics)
            for order in range(orders):
                statistics[MATCHES + order] = matches[order * width]
            means.keys[slot] = key if is_whole else 0
            means.values[slot] = self.bleu.mean_precision(statistics, NULL)
        return means.values[slot]


cdef inline double _penalty(Py_ssize_t ours, Py_ssize_t theirs, Table penalties) noexcept nogil:
    cdef uint64_t key = <uint64_t>(ours + 1) << 32 | theirs
    cdef size_t slot = (ours * LENGTHS + theirs) & (penalties.size - 1)
    if penalties.keys[slot] != key:
        penalties.keys[slot], penalties.values[slot] = key, brevity_penalty(ours, theirs)
    return penalties.values[slot]
