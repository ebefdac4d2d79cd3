"""The weighted union LCS of summary-level ROUGE-W, as ROUGE-1.5.5 defines it.

Lin's weighted table (2004) serves only to choose which tokens of a traced sentence to take. A run
then has to be unbroken in that sentence alone.

The walk back needs the table's rows in reverse, and only one block of them is ever stored. For a
larger table the middle row is computed, the half after it is walked, then the half before it.
"""

cimport cython
from libc.math cimport pow
from libc.string cimport memcpy, memset

from rapidgram._kernels.aligning.gaps cimport collapse_gaps
from rapidgram._kernels.base.bits cimport highest_bit
from rapidgram._kernels.base.scratch cimport beat, grown

cdef enum:
    BLOCK_CELLS = 1 << 14

ctypedef struct Cell:
    double score
    Py_ssize_t run  # the length of the diagonal run that ends here

ctypedef struct Walk:
    const Id* row_tokens     # the traced sentence
    const Id* column_tokens  # a sentence of the other text
    Py_ssize_t column        # where the walk stands; a row needs no cells beyond it


@cython.final
cdef class WeightedUnionLcs(Scratch):
    cdef Py_ssize_t capacity(self) noexcept:
        return max(self.unspent.shape[0], self.taken.shape[0])

    cdef double weight(
        self, Encoder texts, Span traced, Span other, const Id[::1] stock, double exponent
    ) except -1 nogil:
        cdef const Py_ssize_t* bounds = &texts.sentence_bounds[0]
        cdef Py_ssize_t index, partner, longest = _longest(bounds, traced)
        cdef double weight = 0.0
        cdef const Id[::1] sentence
        self._reserve(texts.vocabulary.size, longest, _longest(bounds, other))
        if exponent != self.exponent:
            self.exponent, self.known_powers = exponent, 0
        while self.known_powers <= longest:
            self.powers[self.known_powers] = pow(self.known_powers, exponent)
            self.known_powers += 1

        for index in range(bounds[traced.start], bounds[traced.stop]):
            self.unspent[texts.ids[index]] = 0
        for index in range(stock.shape[0]):
            self.unspent[stock[index]] += 1

        for index in range(traced.start, traced.stop):
            sentence = texts.ids[bounds[index]:bounds[index + 1]]
            memset(&self.taken[0], 0, sentence.shape[0] + 1)
            for partner in range(other.start, other.stop):
                self._take(sentence, texts.ids[bounds[partner]:bounds[partner + 1]])
            weight = self._add_runs(sentence, weight)
        return weight

    cdef int _take(self, const Id[::1] sentence, const Id[::1] other) except -1 nogil:
        """Mark in `taken` the sentence's tokens on one weighted LCS with the other."""
        cdef uint8_t* present = &self.present[0]
        cdef Py_ssize_t rows, columns
        rows = collapse_gaps(sentence, other, present, &self.tokens[0], &self.places[0])
        columns = collapse_gaps(other, sentence, present, &self.tokens[rows], NULL)
        cdef Walk walk = Walk(&self.tokens[0], &self.tokens[rows], columns)
        memset(&self.cells[0], 0, (columns + 1) * sizeof(Cell))
        _walk_rows(self, &walk, 0, rows, <Cell*>&self.cells[0])
        return beat(self.pulse, 4 * (sentence.shape[0] + other.shape[0]))

    cdef double _add_runs(self, const Id[::1] sentence, double weight) noexcept nogil:
        """A token with no copy left neither lengthens nor ends a run, so a run can be lost."""
        cdef Py_ssize_t position, run = 0
        for position in range(sentence.shape[0]):
            if self.taken[position] and self.unspent[sentence[position]]:
                self.unspent[sentence[position]] -= 1
                run += 1
                if not self.taken[position + 1]:
                    weight += self.powers[run]
                    run = 0
        return weight

    cdef int _reserve(self, Py_ssize_t vocabulary, Py_ssize_t rows, Py_ssize_t columns) \
            except -1 nogil:
        # A row for each level of halving, and the two that a block may have beyond its cells.
        cdef Py_ssize_t cells = (highest_bit(rows + 1) + 3) * (columns + 1) + BLOCK_CELLS
        cdef Py_ssize_t doubles = cells * (sizeof(Cell) // sizeof(double))
        if (
            vocabulary >= self.unspent.shape[0]
            or rows + columns >= self.taken.shape[0]
            or doubles > self.cells.shape[0]
        ):
            self._grow(vocabulary, rows + columns, doubles)
        return 0

    cdef int _grow(self, Py_ssize_t vocabulary, Py_ssize_t tokens, Py_ssize_t doubles) \
            except -1 with gil:
        self.unspent = grown(self.unspent, vocabulary + 1)
        self.present = grown(self.present, self.unspent.shape[0])
        self.taken = grown(self.taken, tokens + 1)
        self.tokens = grown(self.tokens, self.taken.shape[0])
        self.places = grown(self.places, self.taken.shape[0])
        self.powers = grown(self.powers, self.taken.shape[0])
        self.cells = grown(self.cells, doubles)
        return 0


cdef int _walk_rows(
    WeightedUnionLcs lcs, Walk* walk, Py_ssize_t low, Py_ssize_t high, Cell* first
) except -1 nogil:
    """Walk back from row `high` to row `low`, whose cells are at `first`, with room behind."""
    cdef Py_ssize_t row, width = walk.column + 1, middle = (low + high) // 2
    if high - low == 1 or (high - low) * width <= BLOCK_CELLS:
        return _walk_block(lcs, walk, low, high, first)
    cdef Cell* halfway = first + width
    memcpy(halfway, first, width * sizeof(Cell))
    for row in range(low, middle):
        _next_row(walk, row, &lcs.powers[0], halfway, halfway)
        beat(lcs.pulse, width)
    _walk_rows(lcs, walk, middle, high, halfway)
    return _walk_rows(lcs, walk, low, middle, first)


cdef int _walk_block(
    WeightedUnionLcs lcs, Walk* walk, Py_ssize_t low, Py_ssize_t high, Cell* cells
) except -1 nogil:
    cdef Py_ssize_t row, column = walk.column, width = column + 1
    for row in range(low, high):
        _next_row(walk, row, &lcs.powers[0], cells, cells + width)
        cells += width

    # Equal tokens go diagonally. On a tie, the traced sentence's token is dropped.
    row = high
    while row > low and column > 0:
        if walk.row_tokens[row - 1] == walk.column_tokens[column - 1]:
            lcs.taken[lcs.places[row - 1]] = True
            row, column, cells = row - 1, column - 1, cells - width
        elif cells[column - width].score >= cells[column - 1].score:
            row, cells = row - 1, cells - width
        else:
            column -= 1
    walk.column = column
    return beat(lcs.pulse, (high - low + 1) * width)


cdef inline void _next_row(
    const Walk* walk, Py_ssize_t row, const double* powers, const Cell* above, Cell* below
) noexcept nogil:
    """Fill the row after `row`. It may overwrite the row above."""
    cdef Id token = walk.row_tokens[row]
    cdef const Id* tokens = walk.column_tokens
    cdef Cell diagonal = above[0], upper
    cdef double score = 0.0
    cdef Py_ssize_t column, run
    below[0] = diagonal
    for column in range(walk.column):
        upper = above[column + 1]
        if tokens[column] == token:
            # Rounding decides ties, so the order of these operations matters.
            run = diagonal.run + 1
            score = diagonal.score + powers[run] - powers[run - 1]
        else:
            score, run = max(score, upper.score), 0
        below[column + 1] = Cell(score, run)
        diagonal = upper


cdef inline Py_ssize_t _longest(const Py_ssize_t* bounds, Span sentences) noexcept nogil:
    cdef Py_ssize_t index, longest = 0
    for index in range(sentences.start, sentences.stop):
        longest = max(longest, bounds[index + 1] - bounds[index])
    return longest
