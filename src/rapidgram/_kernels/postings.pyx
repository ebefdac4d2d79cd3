"""Inverted indexes that compare one text with many, touching only the pairs that share a token."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.object cimport PyObject
from libc.string cimport memset

from rapidgram._kernels.buffers cimport Id, grown
from rapidgram._kernels.encoder cimport length_of
from rapidgram._kernels.features cimport NgramChain
from rapidgram._kernels.lcs cimport next_row
from rapidgram._kernels.masks cimport Bits64, mark, unmark
from rapidgram._kernels.pulse cimport STRIDE, beat


cdef extern from "Python.h":
    # Borrowing from a tuple that we own needs no GIL.
    PyObject* PyTuple_GET_ITEM(object items, Py_ssize_t index) noexcept nogil


@cython.final
cdef class NgramIndex:
    def __cinit__(self, Encoder texts not None, orders, Py_ssize_t first_column):
        """`orders` runs from low to high."""
        cdef NgramChain chain = NgramChain(texts)
        self.orders, self.columns = len(orders), texts.count - first_column
        self.postings = tuple(
            [NgramPostings(chain.features(order), first_column, self.columns) for order in orders]
        )

    cdef int matches(self, Workspace workspace, Py_ssize_t text, uint32_t[:, ::1] matches) \
            except -1 nogil:
        cdef Py_ssize_t line
        for line in range(self.orders):
            (<NgramPostings>PyTuple_GET_ITEM(self.postings, line)).matches(
                workspace, text, &matches[line, 0]
            )
        return 0


@cython.final
cdef class NgramPostings:
    def __cinit__(self, Features features not None, Py_ssize_t first_column, Py_ssize_t columns):
        cdef Py_ssize_t column, feature, slot
        self.features, self.columns = features, columns
        self.starts = _list_starts(features, first_column, columns)
        self.holders = grown(self.holders, self.starts[features.gram_count + 1])
        self.counts = grown(self.counts, self.holders.shape[0])
        for column in range(columns):
            for feature in range(
                features.bounds[first_column + column], features.bounds[first_column + column + 1]
            ):
                slot = _take_slot(&self.starts[0], features.grams[feature])
                self.holders[slot], self.counts[slot] = <uint32_t>column, features.counts[feature]
                _heed_signals(feature)

    cdef int matches(self, Workspace workspace, Py_ssize_t text, uint32_t* matches) except -1 nogil:
        cdef const uint32_t* holders = &self.holders[0]
        cdef const uint32_t* counts = &self.counts[0]
        cdef Py_ssize_t feature, slot, start, stop
        cdef uint32_t count
        cdef Id gram
        memset(matches, 0, self.columns * sizeof(uint32_t))
        for feature in range(self.features.bounds[text], self.features.bounds[text + 1]):
            gram, count = self.features.grams[feature], self.features.counts[feature]
            start, stop = self.starts[gram], self.starts[gram + 1]
            for slot in range(start, stop):
                matches[holders[slot]] += min(count, counts[slot])
            beat(workspace.pulse, 1 + stop - start)
        return 0


@cython.final
cdef class LcsPostings:
    def __cinit__(self, Encoder texts not None, Py_ssize_t first_column):
        cdef Features tokens = NgramChain(texts).features(1)
        cdef Py_ssize_t column, text, length, feature, slot
        cdef uint64_t[::1] table = None
        self.texts, self.first_column = texts, first_column
        self.columns = texts.count - first_column
        self.starts = _list_starts(tokens, first_column, self.columns)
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
                slot = _take_slot(&self.starts[0], tokens.grams[feature])
                self.holders[slot] = <uint32_t>column
                self.masks[slot] = table[tokens.grams[feature]]
                _heed_signals(feature)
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
            lengths[column] = <uint32_t>workspace.lcs.length(
                self.texts.ids[bounds[text]:bounds[text + 1]],
                self.texts.ids[bounds[other]:bounds[other + 1]],
                self.texts.vocabulary.size,
            )
        return 0


cdef Py_ssize_t[::1] _list_starts(Features features, Py_ssize_t first_column, Py_ssize_t columns):
    """Begin a counting sort: starts[gram + 1] is the next free slot of that n-gram's list.

    Once every slot is taken, the list runs from starts[gram] to starts[gram + 1].
    """
    cdef Py_ssize_t[::1] starts = None
    cdef Py_ssize_t feature, gram
    starts = grown(starts, features.gram_count + 2)
    for feature in range(features.bounds[first_column], features.bounds[first_column + columns]):
        starts[features.grams[feature] + 2] += 1
        _heed_signals(feature)
    for gram in range(features.gram_count):
        starts[gram + 2] += starts[gram + 1]
    return starts


cdef inline int _heed_signals(Py_ssize_t step) except -1:
    return PyErr_CheckSignals() if step % STRIDE == 0 else 0


cdef inline Py_ssize_t _take_slot(Py_ssize_t* starts, Id gram) noexcept nogil:
    starts[gram + 1] += 1
    return starts[gram + 1] - 1
