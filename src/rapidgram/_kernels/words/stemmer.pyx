"""What becomes of a word before it is counted: its entry in a table, or else its stem."""

cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memcmp

from rapidgram._kernels.base.interner cimport mix
from rapidgram._kernels.base.scratch cimport grown
from rapidgram._kernels.words.porter cimport EXTENDED, PAPER, REVISED, porter_stem


cdef extern from "Python.h":
    const char* PyBytes_AS_STRING(object data) noexcept nogil

cdef enum:
    LONGEST_UNSTEMMED = 3

cdef dict VARIANTS = {"paper": PAPER, "revised": REVISED, "extended": EXTENDED}


@cython.final
cdef class Stemmer:
    """`rules` is a variant of Porter's, or None. They change only ASCII words of four letters up.

    A word in `table` becomes what that says, which is not stemmed. If that is "", it is dropped.
    """

    def __cinit__(self, rules, table=()):
        self.has_rules = rules is not None
        self.variant = VARIANTS[rules] if self.has_rules else PAPER
        pairs = [(word.encode(), table[word].encode()) for word in table]
        if any(len(replacement) > LONGEST_REPLACEMENT for _, replacement in pairs):
            raise ValueError(f"a replacement may have {LONGEST_REPLACEMENT} bytes at most")
        self.has_table = bool(pairs)
        self.drops_words = not all(replacement for _, replacement in pairs)
        entries = [b"%c%b%c%b" % (len(word), word, len(new), new) for word, new in pairs]
        self.entries = b"".join([b"\0", *entries, bytes(LONGEST_REPLACEMENT)])
        self.slots = grown(self.slots, 2 * len(pairs) + 1)

        cdef uint32_t start = 1
        for (word, _), entry in zip(pairs, entries):
            self._slot_of(word, len(word))[0] = start
            start += len(entry)

    cdef Stem stem(self, uint8_t* word, Py_ssize_t length) noexcept nogil:
        cdef uint32_t start = self._slot_of(word, length)[0] if self.has_table else 0
        cdef const uint8_t* replacement
        if start:
            replacement = <const uint8_t*>PyBytes_AS_STRING(self.entries) + start + 1 + length
            return Stem(replacement + 1, replacement[0])
        if self.has_rules and length > LONGEST_UNSTEMMED and _is_ascii(word, length):
            length = porter_stem(word, length, self.variant)
        return Stem(word, length)

    cpdef str stem_word(self, str token):
        if not token.isascii():
            return token
        cdef bytearray letters = bytearray(token, "ascii")
        cdef Stem stem = self.stem(letters, len(letters))
        return (<const char*>stem.letters)[:stem.length].decode("ascii")

    cdef uint32_t* _slot_of(self, const uint8_t* word, Py_ssize_t length) noexcept nogil:
        """Return the slot that leads to the word's entry, or the vacant one where it belongs."""
        cdef const uint8_t* entries = <const uint8_t*>PyBytes_AS_STRING(self.entries)
        cdef const uint8_t* entry
        cdef uint64_t digest = 0
        cdef Py_ssize_t index
        for index in range(min(length, LONGEST_REPLACEMENT)):
            digest = digest * 31 + word[index]
        cdef uint64_t count = self.slots.shape[0], slot = <uint32_t>mix(digest) * count >> 32
        while self.slots[slot]:
            entry = entries + self.slots[slot]
            if entry[0] == length and memcmp(entry + 1, word, length) == 0:
                break
            slot = slot + 1 if slot + 1 < count else 0
        return &self.slots[slot]


cdef inline bint _is_ascii(const uint8_t* word, Py_ssize_t length) noexcept nogil:
    cdef uint8_t all_bits = 0
    cdef Py_ssize_t index
    for index in range(length):
        all_bits |= word[index]
    return all_bits < 0x80


USUAL_STEMMER = Stemmer("extended")
