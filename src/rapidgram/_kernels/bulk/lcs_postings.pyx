"""An inverted index of match masks, for the LCS of one text with many."""

cimport cython
from libc.string cimport memset

from rapidgram._kernels.base.scratch cimport beat, grown
from rapidgram._kernels.base.segments cimport Id
from rapidgram._kernels.bulk.collection cimport Features, NgramChain
from rapidgram._kernels.bulk.postings cimport heed_signals, list_starts, take_slot
from rapidgram._kernels.counting.lcs cimport Lcs, next_row
from rapidgram._kernels.counting.masks cimport Bits64, mark, unmark
from rapidgram._kernels.reading.encoder cimport length_of
from rapidgram._kernels.running.workspace cimport scratch_of


@cython.final
cdef class LcsPostings:
    def __cinit__(self, Encoder texts not None, Py_ssize_t first_column):
        cdef Features tokens = NgramChain(texts).features(1)
        cdef Py_ssize_t column, text, length, feature, slot
        cdef uint64_t[::1] table = None
        self.texts, self.first_column = texts, first_column
        self.columns = texts.count - first_column
        self.starts = list_starts(tokens, first_column, self.columns)
        self.holders = grown(self.holders, self.starts[tokens.gram_count + 1])
        self.masks = grown(self.masks, self.holders.shape[0])
        self.long_columns = grown(self.long_columns, self.columns)
        table = grown(table, tokens.gram_count)

        for column in range(self.columns):
            text = first_column + column
            length = length_of(texts, text)
            if length > 64:
                self.long_columns[self.long_count] = <uint32_t>column
                self.long_count += 1
                length = 0  # Its masks stay empty, and so change nothing.
            mark(<Bits64*>&table[0], &texts.ids[texts.bounds[text]], length)
            for feature in range(tokens.bounds[text], tokens.bounds[text + 1]):
                slot = take_slot(&self.starts[0], tokens.grams[feature])
                self.holders[slot] = <uint32_t>column
                self.masks[slot] = table[tokens.grams[feature]]
                heed_signals(feature)
            unmark(<Bits64*>&table[0], &texts.ids[texts.bounds[text]], length)

    cdef int lengths(
        self, Workspace workspace, Py_ssize_t text, uint32_t* lengths, uint64_t* rows
    ) except -1 nogil:
        """Hyyrö's algorithm on every column at once. A row changes only where its token occurs."""
        cdef const uint32_t* holders = &self.holders[0]
        cdef const uint64_t* masks = &self.masks[0]
        cdef const Py_ssize_t* bounds = &self.texts.bounds[0]
        cdef const Id* ids = &self.texts.ids[0]
        cdef Py_ssize_t position, slot, start, stop, index, other
        cdef uint32_t column
        cdef Bits64 row
        memset(lengths, 0, self.columns * sizeof(uint32_t))
        memset(rows, 0xFF, self.columns * sizeof(uint64_t))
        for position in range(bounds[text], bounds[text + 1]):
            start, stop = self.starts[ids[position]], self.starts[ids[position] + 1]
            for slot in range(start, stop):
                column = holders[slot]
                row.words[0] = rows[column]
                # The row overflows exactly when the LCS grows.
                lengths[column] += next_row(&row, <const Bits64*>&masks[slot], 0)
                rows[column] = row.words[0]
            beat(workspace.pulse, 1 + stop - start)

        for index in range(self.long_count):
            column = self.long_columns[index]
            other = self.first_column + column
            lengths[column] = <uint32_t>(<Lcs>scratch_of(workspace, Lcs)).length(
                self.texts.ids[bounds[text]:bounds[text + 1]],
                self.texts.ids[bounds[other]:bounds[other + 1]],
                self.texts.vocabulary.size,
            )
        return 0
