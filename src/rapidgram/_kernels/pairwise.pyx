"""Every prediction against every reference, with each text tokenized once.

The references become postings, and a prediction is counted against all of them in one sweep.
The formulas are the metrics' own, so each cell is exactly what `score` gives. Predictions are
taken in order of length, because equally long ones put the same few numbers into a formula:
its values are tabulated as they come up.
"""

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from rapidgram._kernels.bleu cimport MATCHES, BleuKernel, brevity_penalty
from rapidgram._kernels.chrf cimport ChrfKernel, set_overlap
from rapidgram._kernels.driver cimport Kernel
from rapidgram._kernels.encoder cimport TOKENS, Encoder, length_of
from rapidgram._kernels.formulas cimport IN_PREDICTION, IN_REFERENCE, MATCHED, OVERLAP_WIDTH
from rapidgram._kernels.grid cimport Grid
from rapidgram._kernels.ngrams cimport ngrams_in
from rapidgram._kernels.overlap cimport LCS, NGRAMS
from rapidgram._kernels.postings cimport LcsPostings, NgramIndex
from rapidgram._kernels.pulse cimport beat
from rapidgram._kernels.rouge cimport RougeKernel
from rapidgram._kernels.texts cimport by_length
from rapidgram._kernels.workspace cimport Workspace

import numpy

from rapidgram import _inputs

cdef enum:
    # With fewer rows or columns, building postings costs more than it saves.
    FEWEST_TO_INDEX = 4
    # Unrelated sentences share a few words and pairs of words, and nothing longer.
    TABULATED_MATCHES = 16
    TABULATED_LENGTHS = 256


def score_all_pairs(Kernel kernel not None, predictions, references, workers=1):
    """Return an array of shape (planes, predictions, references): one plane, or each type's F."""
    predictions, references = _inputs.crossed_rows(predictions, references)
    cdef bint indexed = min(len(predictions), len(references)) >= FEWEST_TO_INDEX
    cdef Py_ssize_t measure, planes = 1
    grid_type = Grid
    if isinstance(kernel, BleuKernel):
        grid_type = _BleuGrid
    elif isinstance(kernel, ChrfKernel):
        grid_type = _ChrfGrid
    elif isinstance(kernel, RougeKernel):
        grid_type, planes = _RougeGrid, (<RougeKernel>kernel).measures
        for measure in range(planes):
            indexed &= (<RougeKernel>kernel).families[measure] in (NGRAMS, LCS)
    cdef Grid grid = grid_type() if indexed else Grid()
    return grid.fill(kernel, predictions, references, planes, workers)


@cython.final
cdef class _BleuGrid(Grid):
    cdef BleuKernel bleu
    cdef Encoder words
    cdef NgramIndex ngrams
    cdef Py_ssize_t[::1] schedule

    cdef double index(self) except -1:
        self.bleu = self.kernel
        self.words = self.texts.encoded(TOKENS)
        self.ngrams = NgramIndex(self.words, range(1, self.bleu.orders + 1), self.first_column)
        self.schedule = by_length(self.words, self.rows)
        return 30.0

    cdef int process(self, Workspace workspace, Py_ssize_t start, Py_ssize_t stop) except -1:
        cdef uint32_t[:, ::1] matches = _matches_table(self.ngrams)
        cdef double* statistics = &workspace.statistics[0]
        cdef double[TABULATED_MATCHES * TABULATED_MATCHES] means
        cdef double[TABULATED_LENGTHS] penalties
        cdef Py_ssize_t turn, row, column, theirs, length = -1
        cdef double mean
        with nogil:
            for turn in range(start, stop):
                row = self.schedule[turn]
                if length != length_of(self.words, row):
                    length = length_of(self.words, row)
                    self.bleu.set_totals(length, statistics)
                    _forget(means, sizeof(means) // sizeof(double))
                    _forget(penalties, TABULATED_LENGTHS)
                self.ngrams.matches(workspace, row, matches)
                for column in range(self.columns):
                    theirs = length_of(self.words, self.first_column + column)
                    mean = self._mean(matches, column, statistics, means)
                    self.scores[0, row, column] = mean * _penalty(length, theirs, penalties)
                beat(workspace.pulse, 10 * self.columns)
        return 0

    cdef inline double _mean(
        self, uint32_t[:, ::1] matches, Py_ssize_t column, double* statistics, double* means
    ) noexcept nogil:
        cdef Py_ssize_t order, orders = self.bleu.orders
        cdef uint32_t words = matches[0, column], pairs = matches[1, column] if orders > 1 else 0
        cdef double unknown = -1.0
        cdef double* mean = &unknown
        if words < TABULATED_MATCHES and (orders < 3 or matches[2, column] == 0):
            mean = means + words * TABULATED_MATCHES + pairs
        if not mean[0] >= 0:
            for order in range(orders):
                statistics[MATCHES + order] = matches[order, column]
            mean[0] = self.bleu.mean_precision(statistics, NULL)
        return mean[0]


cdef inline double _penalty(Py_ssize_t ours, Py_ssize_t theirs, double* penalties) noexcept nogil:
    if theirs >= TABULATED_LENGTHS:
        return brevity_penalty(ours, theirs)
    if not penalties[theirs] >= 0:
        penalties[theirs] = brevity_penalty(ours, theirs)
    return penalties[theirs]


@cython.final
cdef class _ChrfGrid(Grid):
    cdef ChrfKernel chrf
    cdef Encoder chars, words
    cdef NgramIndex char_ngrams, word_ngrams

    cdef double index(self) except -1:
        self.chrf = self.kernel
        if self.chrf.char_order:
            self.chars = self.texts.encoded(self.chrf.char_units)
            orders = range(1, self.chrf.char_order + 1)
            self.char_ngrams = NgramIndex(self.chars, orders, self.first_column)
        if self.chrf.word_order:
            self.words = self.texts.encoded(TOKENS)
            orders = range(1, self.chrf.word_order + 1)
            self.word_ngrams = NgramIndex(self.words, orders, self.first_column)
        return 10.0

    cdef int process(self, Workspace workspace, Py_ssize_t start, Py_ssize_t stop) except -1:
        cdef Py_ssize_t row, column, char_order = self.chrf.char_order
        cdef uint32_t[:, ::1] char_matches = _matches_table(self.char_ngrams)
        cdef uint32_t[:, ::1] word_matches = _matches_table(self.word_ngrams)
        cdef double* statistics = &workspace.statistics[0]
        cdef double* word_statistics = statistics + OVERLAP_WIDTH * char_order
        with nogil:
            for row in range(start, stop):
                if self.char_ngrams is not None:
                    self.char_ngrams.matches(workspace, row, char_matches)
                if self.word_ngrams is not None:
                    self.word_ngrams.matches(workspace, row, word_matches)
                for column in range(self.columns):
                    self._set_overlaps(self.chars, char_matches, row, column, statistics)
                    self._set_overlaps(self.words, word_matches, row, column, word_statistics)
                    self.scores[0, row, column] = self.chrf.rating(statistics).score
                beat(workspace.pulse, 30 * self.columns)
        return 0

    cdef inline void _set_overlaps(
        self,
        Encoder texts,
        uint32_t[:, ::1] matches,
        Py_ssize_t row,
        Py_ssize_t column,
        double* overlaps,
    ) noexcept nogil:
        cdef Py_ssize_t line
        for line in range(matches.shape[0]):
            set_overlap(
                overlaps + OVERLAP_WIDTH * line,
                matches[line, column],
                length_of(texts, row),
                length_of(texts, self.first_column + column),
                line + 1,
                True,
            )


@cython.final
cdef class _RougeGrid(Grid):
    cdef RougeKernel rouge
    cdef Encoder words
    cdef NgramIndex ngrams
    cdef LcsPostings subsequences
    cdef Py_ssize_t[::1] schedule
    cdef Py_ssize_t[::1] lines    # by measure: its line of matches; the LCS has the last
    cdef Py_ssize_t[::1] offsets  # by column: where the table has the F of no match at its length
    cdef Py_ssize_t table_size

    cdef double index(self) except -1:
        self.rouge = self.kernel
        self.words = self.texts.encoded(TOKENS)
        self.schedule = by_length(self.words, self.rows)

        cdef Py_ssize_t measure
        sizes = [
            self.rouge.sizes[measure] if self.rouge.families[measure] == NGRAMS else None
            for measure in range(self.rouge.measures)
        ]
        orders = sorted(set(sizes) - {None})
        self.ngrams = NgramIndex(self.words, orders, self.first_column)
        self.lines = numpy.array([[*orders, None].index(size) for size in sizes], numpy.intp)
        if None in sizes:
            self.subsequences = LcsPostings(self.words, self.first_column)

        bounds = numpy.asarray(self.words.bounds)[self.first_column:self.words.count + 1]
        lengths, length_of_column = numpy.unique(numpy.diff(bounds), return_inverse=True)
        ends = (lengths + 1).cumsum()
        self.offsets = (ends - lengths - 1)[length_of_column]
        self.table_size = ends.max()
        return 50.0

    cdef int process(self, Workspace workspace, Py_ssize_t start, Py_ssize_t stop) except -1:
        cdef Py_ssize_t lcs_line = self.ngrams.orders
        cdef uint32_t[:, ::1] matches = numpy.empty((lcs_line + 1, self.columns), "uint32")
        cdef uint64_t[::1] bit_rows = numpy.empty(self.columns, "uint64")
        cdef double[:, ::1] tables = numpy.empty((self.rouge.measures, self.table_size))
        cdef Py_ssize_t turn, row, measure, length = -1
        with nogil:
            for turn in range(start, stop):
                row = self.schedule[turn]
                if length != length_of(self.words, row):
                    length = length_of(self.words, row)
                    _forget(&tables[0, 0], self.rouge.measures * self.table_size)
                self.ngrams.matches(workspace, row, matches)
                if self.subsequences is not None:
                    self.subsequences.lengths(workspace, row, &matches[lcs_line, 0], &bit_rows[0])
                for measure in range(self.rouge.measures):
                    self._rate(measure, row, &matches[self.lines[measure], 0], &tables[measure, 0])
                beat(workspace.pulse, 2 * self.columns + self.table_size)
        return 0

    cdef inline void _rate(
        self, Py_ssize_t measure, Py_ssize_t row, const uint32_t* matches, double* table
    ) noexcept nogil:
        cdef bint is_lcs = self.rouge.families[measure] == LCS
        cdef Py_ssize_t order = 1 if is_lcs else self.rouge.sizes[measure]
        cdef const Py_ssize_t* offsets = &self.offsets[0]
        cdef double* scores = &self.scores[measure, row, 0]
        cdef double[OVERLAP_WIDTH] overlap
        cdef double* fmeasure
        cdef Py_ssize_t column
        overlap[IN_PREDICTION] = ngrams_in(length_of(self.words, row), order)
        for column in range(self.columns):
            fmeasure = table + offsets[column] + matches[column]
            if not fmeasure[0] >= 0:
                overlap[MATCHED] = matches[column]
                overlap[IN_REFERENCE] = ngrams_in(
                    length_of(self.words, self.first_column + column), order
                )
                fmeasure[0] = self.rouge.figures(measure, overlap).fmeasure
            scores[column] = fmeasure[0]


cdef uint32_t[:, ::1] _matches_table(NgramIndex index):
    if index is None:
        return numpy.empty((0, 0), "uint32")
    return numpy.empty((index.orders, index.columns), "uint32")


cdef inline void _forget(double* table, Py_ssize_t size) noexcept nogil:
    memset(table, 0xFF, size * sizeof(double))  # All ones is a NaN, which no formula gives.
