"""The weighted union LCS of summary-level ROUGE-W, as ROUGE-1.5.5 defines it.

Lin's weighted table (2004) serves only to choose which tokens of a traced sentence to take. A run
then has to be unbroken in that sentence alone.

The walk back needs the table's rows in reverse, and only one block of them is ever stored. For a
larger table the middle row is computed, the half after it is walked, then the half before it.
"""

cimport cython
from libc.math cimport pow
from libc.string cimport memcpy, memset

from rapidgram._kernels.bits cimport highest_bit
from rapidgram._kernels.buffers cimport grown
from rapidgram._kernels.pulse cimport beat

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
cdef class WeightedUnionLcs:
    def __cinit__(self, Pulse pulse not None):
        self.pulse = pulse

    cdef double weight(
        self,
        const Id[::1] ids,
        const Py_ssize_t[::1] traced,
        const Py_ssize_t[::1] other,
        Py_ssize_t vocabulary,
        double exponent,
    ) except -1 nogil:
        cdef Py_ssize_t index, sentence, length, longest = _longest(traced)
        cdef double weight = 0.0
        cdef Walk walk
        self._reserve(vocabulary, longest, _longest(other))
        if exponent != self.exponent:
            self.exponent, self.known_powers = exponent, 0
        while self.known_powers <= longest:
            self.powers[self.known_powers] = pow(self.known_powers, exponent)
            self.known_powers += 1

        for index in range(traced[0], traced[traced.shape[0] - 1]):
            self.unspent[ids[index]] = 0
        for index in range(other[0], other[other.shape[0] - 1]):
            self.unspent[ids[index]] += 1

        for index in range(traced.shape[0] - 1):
            walk.row_tokens, length = &ids[traced[index]], traced[index + 1] - traced[index]
            memset(&self.taken[0], 0, length + 1)
            for sentence in range(other.shape[0] - 1):
                walk.column_tokens = &ids[other[sentence]]
                walk.column = other[sentence + 1] - other[sentence]
                memset(&self.cells[0], 0, (walk.column + 1) * sizeof(Cell))
                _walk_rows(self, &walk, 0, length, <Cell*>&self.cells[0])
            weight = self._add_runs(walk.row_tokens, length, weight)
        return weight

    cdef double _add_runs(self, const Id* sentence, Py_ssize_t length, double weight) \
            noexcept nogil:
        """A token with no copy left neither lengthens nor ends a run, so a run can be lost."""
        cdef Py_ssize_t position, run = 0
        for position in range(length):
            if self.taken[position] and self.unspent[sentence[position]]:
                self.unspent[sentence[position]] -= 1
                run += 1
                if not self.taken[position + 1]:
                    weight += self.powers[run]
                    run = 0
        return weight

    cdef int _reserve(self, Py_ssize_t vocabulary, Py_ssize_t rows, Py_ssize_t columns) \
            except -1 nogil:
        cdef Py_ssize_t cells = (highest_bit(rows + 1) + 3) * (columns + 1) + BLOCK_CELLS
        cdef Py_ssize_t doubles = cells * (sizeof(Cell) // sizeof(double))
        if (
            vocabulary >= self.unspent.shape[0]
            or rows >= self.taken.shape[0]
            or doubles > self.cells.shape[0]
        ):
            self._grow(vocabulary, rows, doubles)
        return 0

    cdef int _grow(self, Py_ssize_t vocabulary, Py_ssize_t rows, Py_ssize_t doubles) \
            except -1 with gil:
        self.unspent = grown(self.unspent, vocabulary + 1)
        self.taken = grown(self.taken, rows + 1)
        self.powers = grown(self.powers, self.taken.shape[0])
        self.cells = grown(self.cells, doubles)
        return 0


cdef int add_weighted_union(Workspace workspace) except -1 with gil:
    if workspace.weighted_union is None:
        workspace.weighted_union = WeightedUnionLcs(workspace.pulse)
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
            lcs.taken[row - 1] = True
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


cdef inline Py_ssize_t _longest(const Py_ssize_t[::1] bounds) noexcept nogil:
    cdef Py_ssize_t index, longest = 0
    for index in range(bounds.shape[0] - 1):
        longest = max(longest, bounds[index + 1] - bounds[index])
    return longest
