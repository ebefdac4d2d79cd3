"""BLEU for all pairs, from postings.

Predictions are taken in order of length, because equally long ones put the same few numbers into
the formula: its values are tabulated as they come up.
"""

cimport cython
from libc.stdint cimport uint32_t

from rapidgram._kernels.base.scratch cimport beat
from rapidgram._kernels.bulk.collection cimport by_length
from rapidgram._kernels.bulk.grid cimport Grid, forget
from rapidgram._kernels.bulk.postings cimport NgramIndex, matches_table
from rapidgram._kernels.reading.encoder cimport TOKENS, Encoder, length_of
from rapidgram._kernels.running.workspace cimport Workspace
from rapidgram._kernels.scoring.bleu cimport MATCHES, BleuKernel, brevity_penalty

cdef enum:
    # Unrelated sentences share a few words and pairs of words, and nothing longer.
    TABULATED_MATCHES = 16
    TABULATED_LENGTHS = 256


@cython.final
cdef class BleuGrid(Grid):
    cdef BleuKernel bleu
    cdef Encoder words
    cdef NgramIndex ngrams
    cdef Py_ssize_t[::1] schedule

    cdef double index(self) except -1:
        self.bleu = self.kernel
        self.words = self.texts.encoded(TOKENS)
        self.ngrams = NgramIndex(self.words, range(1, self.bleu.orders + 1), self.first_column)
        self.schedule = by_length(self.words, self.rows)
        return 30.0  # Roughly how many times cheaper a pair now is. It only sizes the tasks.

    cdef int process(self, Workspace workspace, Py_ssize_t start, Py_ssize_t stop) except -1:
        cdef uint32_t[:, ::1] matches = matches_table(self.ngrams)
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
                    forget(means, sizeof(means) // sizeof(double))
                    forget(penalties, TABULATED_LENGTHS)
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
