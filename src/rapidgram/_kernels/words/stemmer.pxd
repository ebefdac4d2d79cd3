cimport cython
from libc.stdint cimport uint8_t, uint32_t

from rapidgram._kernels.words.porter cimport Variant

cdef enum:
    LONGEST_REPLACEMENT = 16

ctypedef struct Stem:
    const uint8_t* letters  # at least LONGEST_REPLACEMENT bytes can be read from here
    Py_ssize_t length       # 0 for a word that is dropped


@cython.final
cdef class Stemmer:
    cdef Variant variant
    cdef bint has_rules, has_table, drops_words
    cdef bytes entries        # each is a word and its replacement, each of those after its length
    cdef uint32_t[::1] slots  # a hash table of where the entries start; 0 is vacant

    # The word may be overwritten.
    cdef Stem stem(self, uint8_t* word, Py_ssize_t length) noexcept nogil
    cpdef str stem_word(self, str token)
    cdef uint32_t* _slot_of(self, const uint8_t* word, Py_ssize_t length) noexcept nogil
