from libc.stdint cimport uint8_t

cdef enum Variant:
    PAPER     # as published in 1980
    REVISED   # with Porter's two later rules, and a step 4 that can remove three suffixes
    EXTENDED  # with those two rules and more, and a few irregular words

# Stem an ASCII word of more than three letters in place. Its new length is never greater.
cdef Py_ssize_t porter_stem(uint8_t* letters, Py_ssize_t length, Variant variant) noexcept nogil
