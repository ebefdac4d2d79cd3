"""The weighted longest common subsequence of ROUGE-W (Lin, 2004), in one row of memory.

As in the paper, equal tokens always extend the diagonal, even where a gap would score more.
"""

cimport cython
from libc.math cimport pow
from libc.string cimport memset

from rapidgram._kernels.base.scratch cimport beat, grown
from rapidgram._kernels.counting.gaps cimport collapse_gaps


@cython.final
cdef class WeightedLcs(Scratch):
    cdef Py_ssize_t capacity(self) noexcept:
        return max(self.present.shape[0], self.runs.shape[0])

    cdef double weight(
        self, const Id[::1] first, const Id[::1] second, Py_ssize_t vocabulary, double exponent
    ) except -1 nogil:
        cdef Py_ssize_t longest = max(first.shape[0], second.shape[0])
        if vocabulary >= self.present.shape[0] or longest >= self.runs.shape[0]:
            self._grow(vocabulary, longest)
        beat(self.pulse, 4 * longest)

        cdef uint8_t* present = &self.present[0]
        cdef Py_ssize_t rows = collapse_gaps(first, second, present, &self.row_tokens[0], NULL)
        cdef Py_ssize_t columns
        columns = collapse_gaps(second, first, present, &self.column_tokens[0], NULL)
        if rows == 0 or columns == 0:
            return 0.0

        self._extend_gains(min(rows, columns), exponent)
        memset(&self.scores[0], 0, columns * sizeof(double))
        memset(&self.runs[0], 0, columns * sizeof(uint32_t))
        cdef Py_ssize_t row
        for row in range(rows):
            _next_row(self, self.row_tokens[row], columns)
            beat(self.pulse, 2 * columns)
        return self.scores[columns - 1]

    cdef void _extend_gains(self, Py_ssize_t count, double exponent) noexcept nogil:
        cdef Py_ssize_t run
        if exponent != self.exponent:
            self.exponent, self.known_gains = exponent, 0
        # Adding these differences one by one gives k**exponent, so equal texts score 1. That is
        # exact up to an exponent of 1.7: beyond it, the first few differences may be rounded.
        for run in range(self.known_gains, count):
            self.gains[run] = pow(run + 1, exponent) - pow(run, exponent)
        self.known_gains = max(self.known_gains, count)

    cdef int _grow(self, Py_ssize_t vocabulary, Py_ssize_t length) except -1 with gil:
        self.present = grown(self.present, vocabulary + 1)
        self.runs = grown(self.runs, length + 1)
        length = self.runs.shape[0]
        self.scores = grown(self.scores, length)
        self.gains = grown(self.gains, length)
        self.row_tokens = grown(self.row_tokens, length)
        self.column_tokens = grown(self.column_tokens, length)
        return 0


cdef inline void _next_row(WeightedLcs table, Id token, Py_ssize_t columns) noexcept nogil:
    cdef double above, left = 0.0, diagonal = 0.0
    cdef uint32_t run, diagonal_run = 0
    cdef Py_ssize_t column
    for column in range(columns):
        above = table.scores[column]
        if table.column_tokens[column] == token:
            left, run = diagonal + table.gains[diagonal_run], diagonal_run + 1
        else:
            left, run = max(left, above), 0
        diagonal, diagonal_run = above, table.runs[column]
        table.scores[column], table.runs[column] = left, run
