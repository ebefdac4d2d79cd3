"""ROUGE for all pairs: N and L from indexes, and any other type pair by pair."""

cimport cython
from libc.stdint cimport uint32_t

from rapidgram._kernels.base.bits cimport wide
from rapidgram._kernels.counting.formulas cimport f_measure, share
from rapidgram._kernels.counting.ngrams cimport ngrams_in
from rapidgram._kernels.grids.grid cimport Grid, Line, Lines, column_lengths
from rapidgram._kernels.grids.lcs_postings cimport LcsPostings
from rapidgram._kernels.grids.postings cimport LANES, NgramIndex
from rapidgram._kernels.reading.encoder cimport TOKENS, Encoder, length_of
from rapidgram._kernels.running.workspace cimport Workspace, scratch_of
from rapidgram._kernels.scoring.rouge cimport RougeKernel

import numpy

cdef enum:
    NANOSECONDS_PER_PAIR = 4
    ROWS_PER_BAND = 8  # That many scores fill a cache line.


@cython.final
cdef class RougeGrid(Grid):
    cdef RougeKernel rouge, others  # `others` has the types that no index serves, or is None
    cdef Encoder words
    cdef NgramIndex ngrams
    cdef LcsPostings subsequences
    cdef double[::1] lengths
    cdef Py_ssize_t[:, ::1] indexed  # for each type that one serves: its place, line and order
    cdef bint is_symmetric           # then a row skips the columns before its own

    cdef double load(self) except -1:
        self.words = self.encoded(TOKENS)
        if self.rouge is None:
            self._index()
        self.ngrams.load(self.words, self.block())
        return NANOSECONDS_PER_PAIR if self.others is None else Grid.load(self)

    cdef int _index(self) except -1:
        cdef Py_ssize_t place
        self.rouge = self.kernel
        types = list(enumerate(self.rouge.types))
        sizes = {place: self.rouge.sizes[place] for place, kind in types if kind.family == "N"}
        orders = sorted(set(sizes.values()))
        indexed = [(place, orders.index(order), order) for place, order in sizes.items()]
        for place in [place for place, kind in types if kind.family == "L"]:
            self.subsequences = LcsPostings(self.words, self.columns)
            indexed.append((place, len(orders), 1))
        self.indexed = numpy.array(indexed, numpy.intp)
        self.ngrams = NgramIndex(self.words, orders, self.columns)
        self.lengths = column_lengths(self.words, self.columns)

        others = [(place, kind) for place, kind in types if kind.family not in ("N", "L")]
        if others:
            self.others = self.rouge.for_types([kind for _, kind in others])
            places = [place for place, _ in others]
            self.places = numpy.array(list(zip(places, self.others.headlines)), numpy.intp)
        self.is_symmetric = self.first_text == 0 and self.rouge.beta_squared == 1
        return 0

    cdef int reserve(self, Lines lines) except -1:
        cdef Py_ssize_t width = self.ngrams.width
        return lines.reserve((self.ngrams.orders + 1) * width, width, self.kernel.outputs)

    cdef int score_row(self, Workspace workspace, Py_ssize_t row, Line line) except -1 nogil:
        cdef void* lines = scratch_of(workspace, Lines)
        cdef uint32_t* matches = &(<Lines>lines).matches[0]
        cdef Py_ssize_t index, order, width = self.ngrams.width, text = self.first_text + row
        cdef Py_ssize_t first = row // ROWS_PER_BAND * ROWS_PER_BAND if self.is_symmetric else 0
        self.ngrams.matches(row, first // LANES * LANES, matches, workspace.pulse)
        if self.subsequences is not None:
            self.subsequences.lengths(
                workspace,
                self.words,
                text,
                first,
                matches + self.ngrams.orders * width,
                &(<Lines>lines).words[0],
            )
        for index in range(self.indexed.shape[0]):
            order = self.indexed[index, 2]
            _rate(
                matches + self.indexed[index, 1] * width + first,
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

    cdef int finish(self) except -1:
        cdef Py_ssize_t index
        with nogil:
            for index in range(self.indexed.shape[0] if self.is_symmetric else 0):
                _mirror(&self.scores[self.indexed[index, 0], 0, 0], self.columns)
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


cdef void _mirror(double* matrix, Py_ssize_t size) noexcept nogil:
    """Fill in the columns that each band of rows skipped."""
    cdef Py_ssize_t row, column, top = ROWS_PER_BAND
    while top < size:
        for column in range(top):
            for row in range(top, min(top + ROWS_PER_BAND, size)):
                matrix[row * size + column] = matrix[column * size + row]
        top += ROWS_PER_BAND
