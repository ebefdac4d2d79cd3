cimport cython

from rapidgram._kernels.chunk cimport Chunk
from rapidgram._kernels.encoder cimport Encoder, Units
from rapidgram._kernels.reader cimport Reader


@cython.final
cdef class Texts:
    cdef Reader reader
    cdef Chunk chunk  # one segment a text, in the order added

    # Append a collection that came from `_inputs.as_rows`. `position` names it in errors.
    cdef int add(self, object rows, int position) except -1
    # Every text's ids, under one vocabulary.
    cdef Encoder encoded(self, Units units)


# The first `count` texts' numbers, shortest first.
cdef Py_ssize_t[::1] by_length(Encoder texts, Py_ssize_t count)
