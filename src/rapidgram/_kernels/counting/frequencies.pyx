"""Document frequencies of n-grams: a table that outlives the rows, and a row's look-ups in it.

The table may be far larger than the cache. So an entry holds both an n-gram, as its words' ids
side by side, and its count, and a look-up reads one place in memory, which is fetched ahead.
"""

cimport cython
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from rapidgram._kernels.base.bits cimport prefetch
from rapidgram._kernels.base.interner cimport hash_key, make_key
from rapidgram._kernels.base.scratch cimport STEPS_PER_PROBE, beat, grown
from rapidgram._kernels.counting.ngrams cimport ngrams_in
from rapidgram._kernels.reading.lexicon cimport translated

cdef enum:
    # An entry's lowest 96 bits are four ids, in which 0 stands for no word. The rest count.
    WORD_BITS = 24
    MOST_WORDS = (1 << WORD_BITS) - 2
    COUNT_SHIFT = 32

    # The table starts at a size for five captions a row.
    ENTRIES_PER_ROW = 256
    MOST_FIRST_BITS = 22
    KEYS_AHEAD = 32


@cython.final
cdef class DocumentFrequencies:
    def __cinit__(self, rows):
        cdef int bits = min((max(rows, 4) * ENTRIES_PER_ROW).bit_length(), MOST_FIRST_BITS)
        self.words = Interner(Pulse())
        self.entries, self.shift = grown(self.entries, 1 << bits), 64 - bits

    def finish(self):
        """Count what is still queued, and return each frequency that some n-gram has, and 0."""
        self._count_queued(Pulse())
        cdef uint8_t[::1] seen = None
        cdef Py_ssize_t index
        seen = grown(seen, self.rows + 1)
        for index in range(self.entries.shape[0]):
            seen[self.entries[index].high >> COUNT_SHIFT] = True
        return [index for index in range(self.rows + 1) if seen[index]]

    cdef inline int _queue(self, const Key* keys, Py_ssize_t count, Pulse pulse) except -1 nogil:
        """Counting many keys at once leaves time to fetch their entries."""
        cdef Py_ssize_t size
        while count:
            size = min(count, QUEUE_SIZE - self.queued)
            memcpy(self.queue + self.queued, keys, size * sizeof(Key))
            self.queued, keys, count = self.queued + size, keys + size, count - size
            if self.queued == QUEUE_SIZE:
                self._count_queued(pulse)
        return 0

    cdef int _count_queued(self, Pulse pulse) except -1 nogil:
        cdef Py_ssize_t index, new = 0
        cdef uint64_t count
        cdef Key* entry
        if 2 * (self.size + self.queued) > self.entries.shape[0]:
            self._enlarge(self.size + self.queued, pulse)
        for index in range(self.queued):
            _fetch_ahead(self, self.queue, index, self.queued)
            entry = _entry(self, self.queue[index])
            count = (entry.high >> COUNT_SHIFT) + 1
            entry.low = self.queue[index].low
            entry.high = self.queue[index].high | count << COUNT_SHIFT
            new += count == 1
        self.size, self.queued = self.size + new, 0
        return beat(pulse, QUEUE_SIZE * STEPS_PER_PROBE)

    cdef int _enlarge(self, Py_ssize_t size, Pulse pulse) except -1 with gil:
        """A hash's highest bits place it, so the entries move in order, through cached memory."""
        cdef Key[::1] old = self.entries, new = None
        cdef Py_ssize_t index, count = old.shape[0]
        cdef Key key
        while 2 * size > count:
            count, self.shift = 2 * count, self.shift - 1
        self.entries = grown(new, count)
        for index in range(old.shape[0]):
            key = make_key(old[index].low, <uint32_t>old[index].high)
            _entry(self, key)[0] = old[index]
            beat(pulse, STEPS_PER_PROBE)
        return 0


@cython.final
cdef class RowGrams(Scratch):
    def __cinit__(self, Pulse pulse not None):
        self.interner = Interner(pulse)

    cdef Py_ssize_t capacity(self) noexcept:
        return self.grams.shape[0]

    cdef int add_to(self, DocumentFrequencies table, Encoder row) except -1 nogil:
        self.start(table.words, row, True)
        while self.order < ORDERS:
            self._lengthen(row)
            table._queue(&self.keys[0], self.size, self.pulse)
        table.rows += 1
        return 0

    cdef int start(self, Interner lexicon, Encoder row, bint adds_words) except -1 nogil:
        cdef Py_ssize_t word
        if row.total >= self.grams.shape[0]:
            self._grow(row.total + 1)
        for word in range(row.vocabulary.size):
            self.words[word] = translated(lexicon, row, word, adds_words) + 1
        if lexicon.table.size > MOST_WORDS:
            raise ValueError(f"the references may hold at most {MOST_WORDS:,} distinct words")
        memcpy(&self.grams[0], &row.ids[0], row.total * sizeof(Id))
        self.order, self.size = 0, row.vocabulary.size
        return 0

    cdef int advance(self, DocumentFrequencies table, Encoder row) except -1 nogil:
        cdef Py_ssize_t gram
        self._lengthen(row)
        for gram in range(self.size):
            _fetch_ahead(table, &self.keys[0], gram, self.size)
            self.frequencies[gram] = _entry(table, self.keys[gram]).high >> COUNT_SHIFT
        return 0

    cdef int _lengthen(self, Encoder row) except -1 nogil:
        """Number the next order's n-grams, and make each one's key from its prefix's."""
        cdef Py_ssize_t text, start, count, gram
        self.order += 1
        if self.order == 1:
            for gram in range(self.size):
                self.keys[gram] = make_key(self.words[gram], 0)
            return 0

        self.interner.clear_for_pairs(self.size, row.vocabulary.size)
        for text in range(row.count):
            start = row.bounds[text]
            count = ngrams_in(row.bounds[text + 1] - start, self.order)
            if count:
                self.interner.lengthen(
                    &self.grams[start], count, &row.ids[start + self.order - 1], NULL, False
                )
        self.size = self.interner.table.size
        cdef Key* pairs = self.interner.table.keys
        cdef Key prefix
        for gram in range(self.size):
            prefix = self.keys[pairs[gram].low]
            pairs[gram] = make_key(
                prefix.low << WORD_BITS | self.words[pairs[gram].high],
                prefix.high << WORD_BITS | prefix.low >> (64 - WORD_BITS),
            )
        memcpy(&self.keys[0], pairs, self.size * sizeof(Key))
        return 0

    cdef int _grow(self, Py_ssize_t tokens) except -1 with gil:
        self.grams = grown(self.grams, tokens)
        self.words = grown(self.words, self.grams.shape[0])
        self.keys = grown(self.keys, self.grams.shape[0])
        self.frequencies = grown(self.frequencies, self.grams.shape[0])
        return 0


cdef inline Key* _entry(DocumentFrequencies table, Key key) noexcept nogil:
    """Return the key's entry, or the vacant one where it belongs, by linear probing."""
    cdef size_t index = _home(table, key)
    cdef Key* entries = &table.entries[0]
    # One branch for both ends of the search: whether a key is new cannot be predicted.
    while min(
        entries[index].low ^ key.low | <uint32_t>(entries[index].high ^ key.high),
        entries[index].high,
    ):
        index = (index + 1) & (table.entries.shape[0] - 1)
    return entries + index


cdef inline size_t _home(DocumentFrequencies table, Key key) noexcept nogil:
    return hash_key(key) * 0x9E3779B97F4A7C15ULL >> table.shift


cdef inline void _fetch_ahead(
    DocumentFrequencies table, const Key* keys, Py_ssize_t index, Py_ssize_t count
) noexcept nogil:
    cdef Py_ssize_t ahead
    for ahead in range(index + KEYS_AHEAD if index else 0, min(index + KEYS_AHEAD + 1, count)):
        prefetch(&table.entries[_home(table, keys[ahead])])
