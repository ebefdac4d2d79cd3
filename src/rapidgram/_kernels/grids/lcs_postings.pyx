"""Hyyrö's LCS of one text with many at once: each column has one machine word of the table's row.

A rare token changes only the words of the columns that hold it. A common one has a mask for every
column, so that vector instructions advance several together.
"""

cimport cython
from libc.string cimport memset

from rapidgram._kernels.aligning.lcs cimport Lcs
from rapidgram._kernels.base.bits cimport count_bits, wide
from rapidgram._kernels.base.scratch cimport aligned_words, beat, grown
from rapidgram._kernels.base.segments cimport Id, Span
from rapidgram._kernels.counting.masks cimport Bits64, mark, next_word, unmark
from rapidgram._kernels.grids.features cimport Features, NgramNumbering
from rapidgram._kernels.grids.postings cimport add_holder, padded_width
from rapidgram._kernels.reading.encoder cimport length_of
from rapidgram._kernels.running.workspace cimport scratch_of

cdef enum:
    LONGEST = 64
    MASKS_PER_POSTING = 8  # About as many dense masks as can be applied while one is looked up.


@cython.final
cdef class LcsPostings:
    def __cinit__(self, Encoder texts not None, Py_ssize_t columns):
        cdef Features tokens = NgramNumbering([1]).features(texts, Span(0, columns))[0]
        cdef Py_ssize_t column, length, feature, width = padded_width(columns)
        cdef Lists lists = Lists(tokens, columns, width // MASKS_PER_POSTING)
        cdef uint64_t[::1] table = None
        cdef Id token
        self.lists, self.width, self.vocabulary = lists, width, tokens.gram_count - 1
        self.masks = grown(self.masks, lists.holders.shape[0])
        self.dense = aligned_words(lists.line_count * width)
        self.long_columns = grown(self.long_columns, columns)
        table = grown(table, tokens.gram_count)

        for column in range(columns):
            length = length_of(texts, column)
            beat(texts.pulse, 8 * length)
            if length > LONGEST:
                self.long_columns[self.long_count] = <uint32_t>column
                self.long_count += 1
                length = 0  # Its masks stay empty, and so change nothing.
            mark(<Bits64*>&table[0], &texts.ids[texts.bounds[column]], length)
            for feature in range(tokens.bounds[column], tokens.bounds[column + 1]):
                token = tokens.grams[feature]
                if lists.lines[token]:
                    self.dense[(lists.lines[token] - 1) * width + column] = table[token]
                else:
                    self.masks[add_holder(lists, token, column)] = table[token]
            unmark(<Bits64*>&table[0], &texts.ids[texts.bounds[column]], length)

    cdef int lengths(
        self,
        Workspace workspace,
        Encoder texts,
        Py_ssize_t text,
        Py_ssize_t first,
        uint32_t* lengths,
        uint64_t* rows,
    ) except -1 nogil:
        cdef const Py_ssize_t* bounds = &texts.bounds[0]
        cdef const Py_ssize_t* starts = &self.lists.starts[0]
        cdef const uint32_t* holders = &self.lists.holders[0]
        cdef const uint64_t* masks = &self.masks[0]
        cdef Py_ssize_t position, token, line, slot, column, count = self.width - first
        memset(rows + first, 0xFF, count * sizeof(uint64_t))
        for position in range(bounds[text], bounds[text + 1]):
            token = min(<Py_ssize_t>texts.ids[position], self.vocabulary)
            line, slot = self.lists.lines[token], starts[token + 1] - 1
            if line:
                _advance(rows + first, &self.dense[(line - 1) * self.width + first], count)
            while slot >= starts[token] and holders[slot] >= first:
                rows[holders[slot]] = next_word(rows[holders[slot]], masks[slot])
                slot -= 1
            beat(workspace.pulse, 1 + count // MASKS_PER_POSTING)
        _count_zeros(rows + first, lengths + first, count)

        for column in self.long_columns[:self.long_count]:
            if column >= first:
                lengths[column] = <uint32_t>(<Lcs>scratch_of(workspace, Lcs)).length(
                    texts.ids[bounds[text]:bounds[text + 1]],
                    texts.ids[bounds[column]:bounds[column + 1]],
                    texts.vocabulary.size,
                )
        return 0


cdef wide _advance(uint64_t* rows, const uint64_t* masks, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t column
    for column in range(count):
        rows[column] = next_word(rows[column], masks[column])


cdef wide _count_zeros(const uint64_t* rows, uint32_t* lengths, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t column
    for column in range(count):
        lengths[column] = count_bits(~rows[column])
