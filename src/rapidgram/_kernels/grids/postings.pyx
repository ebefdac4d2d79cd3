"""An index that counts one text's matches with many, which are its columns.

A rare n-gram has a list of the columns that hold it. Among similar texts most n-grams are common,
and each of those has a byte for every column instead, which vector instructions add 32 at a time.
"""

cimport cython
from libc.string cimport memset

from rapidgram._kernels.base.bits cimport wide
from rapidgram._kernels.base.scratch cimport beat, grown
from rapidgram._kernels.base.segments cimport Id
from rapidgram._kernels.running.workspace cimport PyTuple_GET_ITEM

cdef enum:
    FULL_BYTE = 255
    MOST_CACHED_BYTES = 1 << 17

ctypedef struct Batch:
    # Dense lines to be added, each clipped to a count. The counts' sum fits in a byte.
    const uint8_t* lines[FULL_BYTE + 1]
    uint8_t[FULL_BYTE] counts
    Py_ssize_t size
    Py_ssize_t total


@cython.final
cdef class NgramPostings:
    def __cinit__(self, Features columns not None, Py_ssize_t count, Pulse pulse not None):
        self.rows, self.width = columns, padded_width(count)
        self._lay_out(columns, count)
        cdef const Id* grams = &columns.grams[0]
        cdef const uint32_t* counts = &columns.counts[0]
        cdef const uint32_t* lines = &self.lines[0]
        cdef uint8_t* dense = &self.dense[0]
        cdef Py_ssize_t column, feature, slot, width = self.width
        cdef Id gram
        for column in range(count):
            for feature in range(columns.bounds[column], columns.bounds[column + 1]):
                gram = grams[feature]
                if lines[gram]:
                    dense[(lines[gram] - 1) * width + column] = counts[feature]
                else:
                    slot = self.starts[gram + 1]
                    self.holders[slot], self.counts[slot] = <uint32_t>column, counts[feature]
                    self.starts[gram + 1] += 1
            beat(pulse, 8 * (columns.bounds[column + 1] - columns.bounds[column]))

    cdef int _lay_out(self, Features columns, Py_ssize_t count) except -1:
        """Begin a counting sort: starts[gram + 1] will be the next free slot of that list."""
        self.starts = grown(self.starts, columns.gram_count + 2)
        self.lines = grown(self.lines, columns.gram_count)
        cdef Py_ssize_t* starts = &self.starts[0]
        cdef uint32_t* lines = &self.lines[0]  # at first: the bits of any column's count
        cdef const Id* grams = &columns.grams[0]
        cdef const uint32_t* counts = &columns.counts[0]
        cdef Py_ssize_t feature, gram, holders, line_count = 0
        for feature in range(columns.bounds[count]):
            starts[grams[feature] + 2] += 1
            lines[grams[feature]] |= counts[feature]

        # Adding LANES bytes takes about as long as visiting one posting.
        cdef Py_ssize_t fewest_for_line = self.width // LANES
        if columns.gram_count * self.width > MOST_CACHED_BYTES:
            fewest_for_line = max(fewest_for_line, 2)
        cdef Py_ssize_t is_dense
        for gram in range(columns.gram_count):
            holders = starts[gram + 2]
            is_dense = (holders >= fewest_for_line) & (lines[gram] <= FULL_BYTE)
            line_count += is_dense
            lines[gram] = <uint32_t>(line_count * is_dense)
            starts[gram + 2] = starts[gram + 1] + holders * (1 - is_dense)
        self.holders = grown(self.holders, starts[columns.gram_count + 1])
        self.counts = grown(self.counts, starts[columns.gram_count + 1])
        self.dense = grown(self.dense, line_count * self.width)
        return 0

    cdef int matches(self, Py_ssize_t row, Py_ssize_t first, uint32_t* line, Pulse pulse) \
            except -1 nogil:
        cdef const Py_ssize_t* starts = &self.starts[0]
        cdef const uint32_t* holders = &self.holders[0]
        cdef const uint32_t* counts = &self.counts[0]
        cdef const uint32_t* lines = &self.lines[0]
        cdef const Id* grams = &self.rows.grams[0]
        cdef const uint32_t* copies = &self.rows.counts[0]
        cdef const uint8_t* dense = &self.dense[0]
        cdef Py_ssize_t feature, slot, width = self.width
        cdef uint32_t count
        cdef Id gram
        cdef Batch batch
        batch.size = batch.total = 0
        memset(line + first, 0, (width - first) * sizeof(uint32_t))
        for feature in range(self.rows.bounds[row], self.rows.bounds[row + 1]):
            gram, count = grams[feature], copies[feature]
            if lines[gram] == 0:
                for slot in range(starts[gram], starts[gram + 1]):
                    line[holders[slot]] += min(count, counts[slot])
                continue
            count = min(count, <uint32_t>FULL_BYTE)
            if batch.total + count > FULL_BYTE:
                _add_batch(&batch, line, first, width)
                beat(pulse, 4 * width)
            batch.lines[batch.size] = dense + (lines[gram] - 1) * width
            batch.counts[batch.size] = count
            batch.size, batch.total = batch.size + 1, batch.total + count
        _add_batch(&batch, line, first, width)
        return beat(pulse, width + 4 * (self.rows.bounds[row + 1] - self.rows.bounds[row]))


@cython.final
cdef class NgramIndex:
    def __cinit__(self, Encoder texts not None, orders, Py_ssize_t columns):
        self.numbering = NgramNumbering(orders)
        self.orders, self.width = len(orders), padded_width(columns)
        self.postings = tuple([
            NgramPostings(features, columns, texts.pulse)
            for features in self.numbering.features(texts, Span(0, columns))
        ])

    cdef int load(self, Encoder texts, Span rows) except -1:
        if rows.start:
            for postings, features in zip(self.postings, self.numbering.features(texts, rows)):
                (<NgramPostings>postings).rows = features
        return 0

    cdef int matches(self, Py_ssize_t row, Py_ssize_t first, uint32_t* lines, Pulse pulse) \
            except -1 nogil:
        cdef Py_ssize_t order
        for order in range(self.orders):
            (<NgramPostings>PyTuple_GET_ITEM(self.postings, order)).matches(
                row, first, lines + order * self.width, pulse
            )
        return 0


cdef wide _add_batch(Batch* batch, uint32_t* line, Py_ssize_t column, Py_ssize_t width) \
        noexcept nogil:
    """Add the batch to the line and empty it. The sums of some lanes stay in registers."""
    cdef uint8_t[LANES] sums
    cdef const uint8_t* theirs
    cdef uint8_t ours
    cdef Py_ssize_t index, lane
    batch.lines[batch.size] = NULL  # Given a count, GCC fuses two passes and loses the vectors.
    while column < width and batch.size:
        for lane in range(LANES):
            sums[lane] = 0
        index = 0
        while batch.lines[index]:
            ours, theirs = batch.counts[index], batch.lines[index] + column
            for lane in range(LANES):
                sums[lane] += min(ours, theirs[lane])
            index += 1
        for lane in range(LANES):
            line[column + lane] += sums[lane]
        column += LANES
    batch.size = batch.total = 0
