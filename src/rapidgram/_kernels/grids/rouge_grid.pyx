"""ROUGE for all pairs: N and L from indexes, and any other type pair by pair."""

cimport cython
from libc.stdint cimport uint32_t

from rapidgram._kernels.base.bits cimport wide
from rapidgram._kernels.counting.formulas cimport f_measure, share
from rapidgram._kernels.counting.ngrams cimport ngrams_in
from rapidgram._kernels.grids.grid cimport ROWS_PER_BAND, Band, Grid, Line, Lines, column_lengths
from rapidgram._kernels.grids.lcs_band cimport LcsBand, lengths_of, order_for_bands
from rapidgram._kernels.grids.postings cimport LANES, NgramIndex, padded_width
from rapidgram._kernels.grids.prefix_tree cimport PrefixTree
from rapidgram._kernels.reading.encoder cimport TOKENS, Encoder, length_of
from rapidgram._kernels.running.workspace cimport Workspace, scratch_of
from rapidgram._kernels.scoring.rouge cimport RougeKernel

import numpy

cdef enum:
    NANOSECONDS_PER_PAIR = 4
    CELLS_PER_NANOSECOND = 256  # of LCS tables
    SUBSEQUENCES = -1  # in place of a line of the n-grams' index


@cython.final
cdef class RougeGrid(Grid):
    cdef RougeKernel rouge, others  # `others` has the types that no index serves, or is None
    cdef Encoder words
    cdef NgramIndex ngrams          # These two are None if no type needs them.
    cdef PrefixTree tree
    cdef double[::1] lengths
    cdef Py_ssize_t[:, ::1] indexed  # for each type that one serves: its place, line and order

    cdef double load(self) except -1:
        self.words = self.encoded(TOKENS)
        if self.rouge is None:
            self._index()
        if self.ngrams is not None:
            self.ngrams.load(self.words, self.block())
        if self.tree is not None:
            self.order = order_for_bands(self.words, self.block())
        if self.others is not None:
            return Grid.load(self)
        cdef double length = self.words.total / (1.0 + self.words.count)
        cdef double cells = 0 if self.tree is None else length * length
        return NANOSECONDS_PER_PAIR + cells / CELLS_PER_NANOSECOND

    cdef int _index(self) except -1:
        cdef Py_ssize_t place
        self.rouge = self.kernel
        types = list(enumerate(self.rouge.types))
        sizes = {place: self.rouge.sizes[place] for place, kind in types if kind.family == "N"}
        orders = sorted(set(sizes.values()))
        indexed = [(place, orders.index(order), order) for place, order in sizes.items()]
        if orders:
            self.ngrams = NgramIndex(self.words, orders, self.columns)
        for place in [place for place, kind in types if kind.family == "L"]:
            self.tree = PrefixTree(self.words, self.columns)
            indexed.append((place, SUBSEQUENCES, 1))
        self.indexed = numpy.array(indexed, numpy.intp)
        self.lengths = column_lengths(self.words, self.columns)

        others = [(place, kind) for place, kind in types if kind.family not in ("N", "L")]
        if others:
            self.others = self.rouge.for_types([kind for _, kind in others])
            places = [place for place, _ in others]
            self.places = numpy.array(list(zip(places, self.others.headlines)), numpy.intp)
        elif self.tree is not None:
            self.grain = ROWS_PER_BAND
        if self.first_text == 0 and self.rouge.beta_squared == 1:
            self.symmetric = numpy.array([place for place, _, _ in indexed], numpy.intp)
        return 0

    cdef int reserve(self, Workspace workspace, Lines lines) except -1:
        cdef Py_ssize_t matches = self.indexed.shape[0] * padded_width(self.columns)
        if self.tree is not None:
            (<LcsBand>scratch_of(workspace, LcsBand)).reserve(self.tree)
        return lines.reserve(matches, 0, self.kernel.outputs)

    cdef int start_band(self, Workspace workspace, const Band* band) except -1 nogil:
        if self.tree is not None:
            (<LcsBand>scratch_of(workspace, LcsBand)).measure(
                self.words, self.first_text, band, self.tree
            )
        return 0

    cdef int score_row(self, Workspace workspace, Py_ssize_t row, Line line) except -1 nogil:
        cdef uint32_t* lines = &(<Lines>scratch_of(workspace, Lines)).matches[0]
        cdef const uint32_t* matches
        cdef Py_ssize_t index, order, text = self.first_text + row, first = line.first
        if self.ngrams is not None:
            self.ngrams.matches(row, first // LANES * LANES, lines, workspace.pulse)
        for index in range(self.indexed.shape[0]):
            if self.indexed[index, 1] == SUBSEQUENCES:
                matches = lengths_of(<LcsBand>scratch_of(workspace, LcsBand), line.place)
            else:
                matches = lines + self.indexed[index, 1] * self.ngrams.width
            order = self.indexed[index, 2]
            _rate(
                matches + first,
                ngrams_in(length_of(self.words, text), order),
                &self.lengths[first],
                order,
                self.is_transposed,
                self.rouge.beta_squared,
                line.scores + self.indexed[index, 0] * line.stride + first,
                self.columns - first,
            )
        if self.others is not None:
            self.score_pairs(self.others, workspace, row, line)
        return 0


cdef wide _rate(
    const uint32_t* matches,
    double ours,
    const double* lengths,
    double order,
    bint is_transposed,
    double beta_squared,
    double* scores,
    Py_ssize_t count,
) noexcept nogil:
    cdef double precision, recall
    cdef Py_ssize_t column
    for column in range(count):
        precision = share(<int>matches[column], ours)
        recall = share(<int>matches[column], lengths[column] - order + 1)
        if is_transposed:
            precision, recall = recall, precision
        scores[column] = f_measure(precision, recall, beta_squared)
