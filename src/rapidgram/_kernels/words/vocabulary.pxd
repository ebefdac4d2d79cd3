cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t

from rapidgram._kernels.base.interner cimport Interner
from rapidgram._kernels.base.segments cimport Id, Key, Segment
from rapidgram._kernels.words.splitter cimport Splitter
from rapidgram._kernels.words.stemmer cimport Stemmer

cdef enum:
    LONG_TAG = 0xFE  # A long word's key ends in this byte. Like the padding, it is never in UTF-8.


@cython.final
cdef class Vocabulary:
    # Between two calls of `clear`, number one kind of token only.
    cdef Py_ssize_t size
    cdef Interner interner
    cdef Py_ssize_t[::1] first_spelled  # by id: where a long token's bytes lie in the splitter
    cdef Key[::1] stems                 # a fixed-size cache: a word's key, then its stem's
    cdef Stemmer stemmer                # whose stems those are
    cdef Key[::1] other_stems
    cdef Stemmer other_stemmer
    cdef uint32_t[::1] alphabet         # by code point: alphabet_base + id
    cdef uint32_t alphabet_base

    cdef void clear(self) noexcept nogil
    # Each of these writes the tokens' ids to `ids`. Those that may drop some return the count.
    cdef Py_ssize_t number_words(
        self, Splitter splitter, Py_ssize_t first, Py_ssize_t count, Stemmer stemmer, Id* ids
    ) except -1 nogil
    cdef int number_codes(self, const int64_t* codes, Py_ssize_t count, Id* ids) except -1 nogil
    cdef Py_ssize_t number_chars(self, const Segment* text, bint spaces, Id* ids) except -1 nogil

    cdef Id _number_long_word(
        self, const uint8_t* spelled, const uint8_t* word, Py_ssize_t length
    ) noexcept nogil
    cdef int _switch_stems(self, Stemmer stemmer) except -1 with gil
    cdef int _grow(self, Py_ssize_t alphabet) except -1 with gil


cdef inline Py_ssize_t long_length(Key key) noexcept nogil:
    """Return the length of a word that is too long to be its own key, or else 0."""
    return <uint32_t>key.high if key.high >> 56 == LONG_TAG else 0
