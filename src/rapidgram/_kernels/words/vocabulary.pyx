"""Gives equal tokens equal ids, counting from 0: words, integer codes or characters.

A word of up to 16 bytes is its own key. A longer one is keyed by a hash, and then compared.
"""

cimport cython
from libc.stdint cimport uint16_t, uint64_t
from libc.string cimport memcmp, memset

from rapidgram._kernels.base.bits cimport load_word
from rapidgram._kernels.base.interner cimport (
    Table,
    claim,
    find,
    hash_key,
    intern,
    make_key,
    mix,
    same_key,
)
from rapidgram._kernels.base.scratch cimport Pulse, grown
from rapidgram._kernels.base.segments cimport LATIN1, UCS2
from rapidgram._kernels.words.stemmer cimport Stem
from rapidgram._kernels.words.unicode cimport TRAIT_WHITESPACE, Char, traits

cdef enum:
    LONGEST_PACKED = 16
    CACHED_STEMS = 1 << 16
    HIGHEST_ALPHABET_BASE = 1 << 30

ctypedef struct Words:
    uint8_t* text
    const uint32_t* starts
    const uint32_t* stops
    Id* ids

# By length: 0xFF in each byte of a key that the word leaves free.
cdef Key[LONGEST_PACKED + 1] PADDINGS
for _length in range(LONGEST_PACKED + 1):
    _padding = (1 << 128) - (1 << 8 * _length)
    PADDINGS[_length] = make_key(_padding % (1 << 64), _padding >> 64)


@cython.final
cdef class Vocabulary:
    def __cinit__(self, Pulse pulse not None):
        self.interner = Interner(pulse)
        self.alphabet_base = 1
        self.other_stems = None

    cdef void clear(self) noexcept nogil:
        self.interner.clear()
        self.alphabet_base += <uint32_t>self.size
        self.size = 0
        if self.alphabet_base > HIGHEST_ALPHABET_BASE:
            if self.alphabet.shape[0]:
                memset(&self.alphabet[0], 0, self.alphabet.shape[0] * sizeof(uint32_t))
            self.alphabet_base = 1

    cdef Py_ssize_t number_words(
        self, Splitter splitter, Py_ssize_t first, Py_ssize_t count, Stemmer stemmer, Id* ids
    ) except -1 nogil:
        self.interner.reserve(count)
        if self.first_spelled.shape[0] < self.interner.keys.shape[0]:
            self._grow(0)
        if stemmer is not None and stemmer is not self.stemmer:
            self._switch_stems(stemmer)

        cdef Words words = Words(
            &splitter.spelled[splitter.origin], &splitter.starts[first], &splitter.stops[first], ids
        )
        cdef Table* table = &self.interner.table
        cdef Py_ssize_t index = 0
        cdef uint8_t* letters
        cdef Stem word
        while index < count:
            if stemmer is None:  # Two calls, so that the compiler makes a loop without the cache.
                index = _number_short_words(table, words, index, count, stemmer, NULL)
            else:
                index = _number_short_words(table, words, index, count, stemmer, &self.stems[0])
            if index < count:
                letters = words.text + words.starts[index]
                word = Stem(letters, words.stops[index] - words.starts[index])
                if stemmer is not None:
                    word = stemmer.stem(letters, word.length)
                ids[index] = self._number_long_word(&splitter.spelled[0], word.letters, word.length)
                index += 1
        self.size = table.size
        if stemmer is not None and stemmer.drops_words:
            return _drop(find(table, PADDINGS[0]), ids, count)
        return count

    cdef Id _number_long_word(
        self, const uint8_t* spelled, const uint8_t* word, Py_ssize_t length
    ) noexcept nogil:
        cdef Table* table = &self.interner.table
        if length <= LONGEST_PACKED:  # Stemming made it short.
            return intern(table, _pack(word, length))

        cdef Key key = make_key(_hash_bytes(word, length), <uint64_t>LONG_TAG << 56 | length)
        cdef Id new, found
        while True:
            new = table.size
            self.first_spelled[new] = word - spelled
            found = intern(table, key)
            if found == new or memcmp(spelled + self.first_spelled[found], word, length) == 0:
                return found
            key.low += 1  # Another word has the same hash.

    cdef int number_codes(self, const int64_t* codes, Py_ssize_t count, Id* ids) except -1 nogil:
        self.interner.reserve(count)
        cdef Table table = self.interner.table
        cdef Py_ssize_t index
        for index in range(count):
            ids[index] = intern(&table, make_key(codes[index], 0))
        self.size = self.interner.table.size = table.size
        return 0

    cdef Py_ssize_t number_chars(self, const Segment* text, bint spaces, Id* ids) except -1 nogil:
        """Return how many characters were kept: whitespace is, only if `spaces`."""
        cdef Py_ssize_t points = (
            0x100 if text.form <= LATIN1 else 0x10000 if text.form == UCS2 else 0x110000
        )
        if self.alphabet.shape[0] < points:
            self._grow(points)

        cdef unsigned skipped = 0 if spaces else TRAIT_WHITESPACE
        if text.form <= LATIN1:
            return _number_chars(self, <const uint8_t*>text.start, text.length, skipped, ids)
        if text.form == UCS2:
            return _number_chars(self, <const uint16_t*>text.start, text.length, skipped, ids)
        return _number_chars(self, <const uint32_t*>text.start, text.length, skipped, ids)

    cdef int _switch_stems(self, Stemmer stemmer) except -1 with gil:
        """Keep the last stemmer's stems too, for a caller who scores by two metrics in turn."""
        if self.stemmer is not None:
            self.stems, self.other_stems = self.other_stems, self.stems
            self.stemmer, self.other_stemmer = self.other_stemmer, self.stemmer
        if self.stemmer is not None and self.stemmer is not stemmer:
            memset(&self.stems[0], 0, self.stems.shape[0] * sizeof(Key))
        self.stems = grown(self.stems, 2 * CACHED_STEMS)
        self.stemmer = stemmer
        return 0

    cdef int _grow(self, Py_ssize_t alphabet) except -1 with gil:
        self.first_spelled = grown(self.first_spelled, self.interner.keys.shape[0])
        self.alphabet = grown(self.alphabet, alphabet)
        return 0


cdef inline Py_ssize_t _number_short_words(
    Table* shared, Words words, Py_ssize_t index, Py_ssize_t count, Stemmer stemmer, Key* stems
) noexcept nogil:
    """Go on from `index` to the next long word, and return its index or `count`."""
    cdef Table table = shared[0]
    cdef uint8_t* word
    cdef uint32_t length
    while index < count:
        word, length = words.text + words.starts[index], words.stops[index] - words.starts[index]
        if length > LONGEST_PACKED:
            break
        words.ids[index] = intern(
            &table,
            _pack(word, length) if stems == NULL else _stem_key(stemmer, stems, word, length),
        )
        index += 1
    shared.size = table.size
    return index


cdef inline Py_ssize_t _drop(Id dropped, Id* ids, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t index, kept = 0
    for index in range(count):
        ids[kept] = ids[index]
        kept += ids[index] != dropped
    return kept


cdef Py_ssize_t _number_chars(
    Vocabulary vocabulary, const Char* text, Py_ssize_t length, unsigned skipped, Id* ids
) noexcept nogil:
    """Intern without hashing: a code point is its own slot."""
    cdef uint32_t base = vocabulary.alphabet_base
    cdef Id size = <Id>vocabulary.size
    cdef Py_ssize_t index, kept = 0
    cdef uint32_t point
    for index in range(length):
        point = text[index]
        ids[kept] = claim(&vocabulary.alphabet[point], base, &size)
        kept += not traits(point) & skipped
    vocabulary.size = size
    return kept


cdef inline Key _pack(const uint8_t* word, Py_ssize_t length) noexcept nogil:
    return make_key(
        load_word(word) | PADDINGS[length].low, load_word(word + 8) | PADDINGS[length].high
    )


cdef inline Key _stem_key(Stemmer stemmer, Key* cache, uint8_t* word, Py_ssize_t length) \
        noexcept nogil:
    cdef Stem stem
    cdef Key key = _pack(word, length)
    cdef Key* entry = cache + 2 * (hash_key(key) % CACHED_STEMS)
    if not same_key(entry[0], key):
        entry[0] = key
        stem = stemmer.stem(word, length)
        entry[1] = _pack(stem.letters, stem.length)
    return entry[1]


cdef inline uint64_t _hash_bytes(const uint8_t* word, Py_ssize_t length) noexcept nogil:
    # The first and last 16 bytes cover most long words, without a loop to mispredict.
    cdef uint64_t digest = mix(mix(load_word(word)) + load_word(word + 8))
    cdef Py_ssize_t offset
    for offset in range(16, length - 16, 8):
        digest = mix(digest + load_word(word + offset))
    return mix(digest + load_word(word + length - 16)) + load_word(word + length - 8)
