from libc.stdint cimport uint8_t


# Stem a token in place and return its new length, which is never greater. Tokens of up to three
# bytes, and any that are not ASCII, stay as they are.
cdef Py_ssize_t stem_token(uint8_t* letters, Py_ssize_t length) noexcept nogil
# The same for a str.
cpdef str stem_word(str token)
