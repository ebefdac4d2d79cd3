"""ROUGE-N and ROUGE-L for all pairs, from postings.

Predictions are taken in order of length. F then depends only on a reference's length and the
matches, and is tabulated as it comes up.
"""

cimport cython
from libc.stdint cimport uint32_t, uint64_t

from rapidgram._kernels.base.scratch cimport beat
from rapidgram._kernels.bulk.collection cimport by_length
from rapidgram._kernels.bulk.grid cimport Grid, forget
from rapidgram._kernels.bulk.lcs_postings cimport LcsPostings
from rapidgram._kernels.bulk.postings cimport NgramIndex
from rapidgram._kernels.counting.formulas cimport (
    IN_PREDICTION,
    IN_REFERENCE,
    MATCHED,
    OVERLAP_WIDTH,
)
from rapidgram._kernels.counting.ngrams cimport ngrams_in
from rapidgram._kernels.reading.encoder cimport TOKENS, Encoder, length_of
from rapidgram._kernels.running.workspace cimport Workspace
from rapidgram._kernels.scoring.overlap cimport LCS, NGRAMS
from rapidgram._kernels.scoring.rouge cimport RougeKernel

import numpy


@cython.final
cdef class RougeGrid(Grid):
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
        return 50.0  # Roughly how many times cheaper a pair now is. It only sizes the tasks.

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
                    forget(&tables[0, 0], self.rouge.measures * self.table_size)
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
