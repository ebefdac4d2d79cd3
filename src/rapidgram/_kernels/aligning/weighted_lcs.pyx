"""The weighted longest common subsequence of ROUGE-W (Lin, 2004), in one row of memory.

As in the paper, equal tokens always extend the diagonal, even where a gap would score more. Any
other cell is the higher of those above it and to its left. So a row is the one before, except at
its matches and as far to the right as their scores spread, and only those cells are visited.
"""

cimport cython
from libc.math cimport INFINITY, pow
from libc.string cimport memset

from rapidgram._kernels.aligning.gaps cimport collapse_gaps
from rapidgram._kernels.base.scratch cimport beat, grown

ctypedef struct TableRow:
    double* scores
    const Id* column_tokens
    Id token
    # The matches that score less than the cell to their left. Elsewhere the scores only rise.
    uint32_t* falls
    Py_ssize_t fall_count


@cython.final
cdef class WeightedLcs(Scratch):
    cdef Py_ssize_t capacity(self) noexcept:
        return max(self.present.shape[0], self.runs.shape[0])

    cdef double weight(
        self, const Id[::1] first, const Id[::1] second, Py_ssize_t vocabulary, double exponent
    ) except -1 nogil:
        cdef Py_ssize_t longest = max(first.shape[0], second.shape[0])
        if vocabulary >= self.present.shape[0] or longest + 2 > self.runs.shape[0]:
            self._grow(vocabulary, longest)
        beat(self.pulse, 4 * longest)

        cdef uint8_t* present = &self.present[0]
        cdef Py_ssize_t rows = collapse_gaps(first, second, present, &self.row_tokens[0], NULL)
        cdef Py_ssize_t columns
        columns = collapse_gaps(second, first, present, &self.column_tokens[1], NULL)
        if rows == 0 or columns == 0:
            return 0.0

        self._extend_gains(min(rows, columns), exponent)
        memset(&self.scores[0], 0, (columns + 1) * sizeof(double))
        self.scores[columns + 1] = INFINITY  # No score spreads past the end.
        cdef uint32_t column
        for column in range(1, columns + 1):
            self.earlier[column] = self.last_columns[self.column_tokens[column]]
            self.last_columns[self.column_tokens[column]] = column
            self.runs[column] = 0
        _fill_table(self, rows, columns)
        for column in range(1, columns + 1):
            self.last_columns[self.column_tokens[column]] = 0
        return self.scores[columns]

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
        self.last_columns = grown(self.last_columns, self.present.shape[0])
        self.runs = grown(self.runs, length + 2)
        length = self.runs.shape[0]
        self.row_tokens = grown(self.row_tokens, length)
        self.column_tokens = grown(self.column_tokens, length)
        self.earlier = grown(self.earlier, length)
        self.scores = grown(self.scores, length)
        self.gains = grown(self.gains, length)
        self.falls = grown(self.falls, 2 * length)
        return 0


cdef inline int _fill_table(WeightedLcs table, Py_ssize_t rows, Py_ssize_t columns) except -1 nogil:
    cdef TableRow above = TableRow(&table.scores[0], &table.column_tokens[0], 0, &table.falls[0], 0)
    cdef TableRow row = above
    cdef size_t column, earlier
    cdef uint32_t run
    row.falls += columns  # A fall comes from a match or a fall above: one for each column.
    for token in (&table.row_tokens[0])[:rows]:
        row.token, row.fall_count = token, 0
        # From right to left, so that a match still finds the row above on its diagonal. Runs
        # are 0 in column 0 and before the first row, whatever the tokens there.
        column = table.last_columns[token]
        while column:
            earlier = table.earlier[column]
            run = table.runs[column - 1] & -<uint32_t>(row.column_tokens[column - 1] == above.token)
            table.runs[column] = run + 1
            row.scores[column] = row.scores[column - 1] + table.gains[run]
            _spread(&row, column)
            column = earlier
        while above.fall_count:
            above.fall_count -= 1
            column = above.falls[above.fall_count]
            if row.column_tokens[column] != token:
                _spread(&row, column - 1)
        row, above = above, row
        beat(table.pulse, 2 * columns)
    return 0


cdef inline void _spread(TableRow* row, size_t column) noexcept nogil:
    """Raise the cells on the right to this one's score, up to the next match."""
    cdef double score = row.scores[column]
    column += 1
    while row.scores[column] < score:
        if row.column_tokens[column] == row.token:
            row.falls[row.fall_count] = <uint32_t>column
            row.fall_count += 1
            return
        row.scores[column] = score
        column += 1
