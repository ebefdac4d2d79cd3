"""The weighted longest common subsequence of ROUGE-W (Lin, 2004), in one row of memory.

As in the paper, equal tokens always extend the diagonal, even where a gap would score more.
"""

cimport cython
from libc.math cimport pow
from libc.string cimport memset

from rapidgram._kernels.buffers cimport grown
from rapidgram._kernels.pulse cimport beat

cdef enum:
    IN_FIRST = 1
    IN_SECOND = 2
    IN_BOTH = IN_FIRST | IN_SECOND


@cython.final
cdef class WeightedLcs:
    def __cinit__(self, Pulse pulse not None):
        self.pulse = pulse

    cdef double weight(
        self, const Id[::1] first, const Id[::1] second, Py_ssize_t vocabulary, double exponent
    ) except -1 nogil:
        cdef Py_ssize_t longest = max(first.shape[0], second.shape[0])
        if vocabulary >= self.sides.shape[0] or longest >= self.runs.shape[0]:
            self._grow(vocabulary, longest)
        beat(self.pulse, 4 * longest)

        _set_sides(self.sides, first, IN_FIRST, IN_BOTH)
        _set_sides(self.sides, second, IN_SECOND, IN_BOTH)
        cdef Py_ssize_t rows = _collapse_gaps(first, self.sides, self.row_tokens)
        cdef Py_ssize_t columns = _collapse_gaps(second, self.sides, self.column_tokens)
        _set_sides(self.sides, first, 0, 0)
        _set_sides(self.sides, second, 0, 0)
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
        self.sides = grown(self.sides, vocabulary + 1)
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


cdef inline void _set_sides(
    uint8_t[::1] sides, const Id[::1] text, uint8_t added, uint8_t kept
) noexcept nogil:
    cdef Py_ssize_t index
    for index in range(text.shape[0]):
        sides[text[index]] = sides[text[index]] & kept | added


cdef inline Py_ssize_t _collapse_gaps(
    const Id[::1] text, const uint8_t[::1] sides, Id[::1] collapsed
) noexcept nogil:
    """Keep one token of each run that the other text lacks: the rest only repeat its cells."""
    cdef Py_ssize_t index, kept = 0
    cdef bint shared, after_shared = False
    for index in range(text.shape[0]):
        shared = sides[text[index]] == IN_BOTH
        collapsed[kept] = text[index]
        kept += shared | after_shared
        after_shared = shared
    return kept
