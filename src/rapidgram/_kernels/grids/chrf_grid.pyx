"""chrF for all pairs, from indexes of the characters' n-grams and of the words'."""

cimport cython
from libc.stdint cimport uint32_t
from libc.string cimport memset

from rapidgram._kernels.base.bits cimport wide
from rapidgram._kernels.counting.ngrams cimport ngrams_in
from rapidgram._kernels.grids.grid cimport Grid, Line, Lines, column_lengths
from rapidgram._kernels.grids.postings cimport NgramIndex, padded_width
from rapidgram._kernels.reading.encoder cimport TOKENS, Encoder, Units, length_of
from rapidgram._kernels.running.workspace cimport Workspace, scratch_of
from rapidgram._kernels.scoring.chrf cimport ChrfKernel, mean_rating, shares_of_order

cdef enum:
    NANOSECONDS_PER_PAIR = 40

ctypedef struct Sums:
    # For each column, over the orders that both texts have: the share of each side's n-grams that
    # match, and the number of such orders.
    double* of_row
    double* of_column
    double* orders


@cython.final
cdef class _Units:
    """The texts as characters, or as words."""

    cdef Units units
    cdef Py_ssize_t orders
    cdef Encoder texts
    cdef NgramIndex index
    cdef double[::1] lengths

    def __cinit__(self, Units units, Py_ssize_t orders):
        self.units, self.orders = units, orders

    cdef int load(self, Grid grid) except -1:
        if self.orders:
            self.texts = grid.encoded(self.units)
            if self.index is None:
                self.index = NgramIndex(self.texts, range(1, self.orders + 1), grid.columns)
                self.lengths = column_lengths(self.texts, grid.columns)
            self.index.load(self.texts, grid.block())
        return 0

    cdef int add(self, Grid grid, Workspace workspace, Py_ssize_t row, Sums sums) except -1 nogil:
        cdef uint32_t* matches = &(<Lines>scratch_of(workspace, Lines)).matches[0]
        cdef Py_ssize_t order
        if self.orders:
            self.index.matches(row, 0, matches, workspace.pulse)
        for order in range(1, self.orders + 1):
            _add_order(
                sums,
                matches + (order - 1) * self.index.width,
                ngrams_in(length_of(self.texts, grid.first_text + row), order),
                &self.lengths[0],
                order,
                grid.columns,
            )
        return 0


@cython.final
cdef class ChrfGrid(Grid):
    cdef ChrfKernel chrf
    cdef _Units chars, words

    cdef double pairs_per_text(self) noexcept:
        return 3

    cdef double load(self) except -1:
        if self.chrf is None:
            self.chrf = self.kernel
            self.chars = _Units(self.chrf.char_units, self.chrf.char_order)
            self.words = _Units(TOKENS, self.chrf.word_order)
        self.chars.load(self)
        self.words.load(self)
        return NANOSECONDS_PER_PAIR

    cdef int reserve(self, Workspace workspace, Lines lines) except -1:
        cdef Py_ssize_t orders = max(self.chars.orders, self.words.orders)
        return lines.reserve(orders * padded_width(self.columns), 0, 3 * self.columns)

    cdef int score_row(self, Workspace workspace, Py_ssize_t row, Line line) except -1 nogil:
        cdef double* figures = &(<Lines>scratch_of(workspace, Lines)).figures[0]
        cdef Sums sums = Sums(figures, figures + self.columns, figures + 2 * self.columns)
        memset(figures, 0, 3 * self.columns * sizeof(double))
        self.chars.add(self, workspace, row, sums)
        self.words.add(self, workspace, row, sums)
        if self.is_transposed:
            sums.of_row, sums.of_column = sums.of_column, sums.of_row
        _rate(sums, self.chrf.beta_squared, line.scores, self.columns)
        return 0


cdef wide _add_order(
    Sums sums,
    const uint32_t* matches,
    double ours,
    const double* lengths,
    double order,
    Py_ssize_t columns,
) noexcept nogil:
    cdef Py_ssize_t column
    for column in range(columns):
        shares = shares_of_order(<int>matches[column], ours, lengths[column] - order + 1)
        sums.of_row[column] += shares.precision
        sums.of_column[column] += shares.recall
        sums.orders[column] += shares.orders


cdef wide _rate(Sums sums, double beta_squared, double* scores, Py_ssize_t columns) noexcept nogil:
    cdef Py_ssize_t column
    for column in range(columns):
        scores[column] = mean_rating(
            sums.of_row[column], sums.of_column[column], sums.orders[column], beta_squared
        ).score
