"""chrF for all pairs, from postings of the characters' n-grams and of the words'."""

cimport cython
from libc.stdint cimport uint32_t

from rapidgram._kernels.base.scratch cimport beat
from rapidgram._kernels.bulk.grid cimport Grid
from rapidgram._kernels.bulk.postings cimport NgramIndex, matches_table
from rapidgram._kernels.counting.formulas cimport OVERLAP_WIDTH
from rapidgram._kernels.reading.encoder cimport TOKENS, Encoder, length_of
from rapidgram._kernels.running.workspace cimport Workspace
from rapidgram._kernels.scoring.chrf cimport ChrfKernel, set_overlap


@cython.final
cdef class ChrfGrid(Grid):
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
        return 10.0  # Roughly how many times cheaper a pair now is. It only sizes the tasks.

    cdef int process(self, Workspace workspace, Py_ssize_t start, Py_ssize_t stop) except -1:
        cdef Py_ssize_t row, column, char_order = self.chrf.char_order
        cdef uint32_t[:, ::1] char_matches = matches_table(self.char_ngrams)
        cdef uint32_t[:, ::1] word_matches = matches_table(self.word_ngrams)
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
