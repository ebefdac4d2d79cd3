cimport cython
from libc.stdint cimport uint8_t, uint32_t

from rapidgram._kernels.base.scratch cimport Pulse
from rapidgram._kernels.base.segments cimport Segment
from rapidgram._kernels.words.tokenizer cimport Tokenizer


@cython.final
cdef class Splitter:
    # Every text split since `used` was last reset, so that earlier tokens can still be compared.
    # At least 64 readable bytes follow the last token.
    cdef uint8_t[::1] spelled
    cdef Py_ssize_t used
    # The latest text: token i is spelled[origin + starts[i]:origin + stops[i]].
    cdef Py_ssize_t origin
    cdef uint32_t[::1] starts, stops
    cdef Pulse pulse

    # Return the number of tokens, or some number above `limit` as soon as there are that many.
    cdef Py_ssize_t split(
        self, Tokenizer tokenizer, const Segment* text, Py_ssize_t limit
    ) except -1 nogil
    cdef int _grow(self, Py_ssize_t size, Py_ssize_t tokens) except -1 with gil
