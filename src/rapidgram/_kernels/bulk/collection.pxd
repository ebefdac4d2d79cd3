cimport cython
from libc.stdint cimport uint32_t

from rapidgram._kernels.base.interner cimport Interner
from rapidgram._kernels.base.segments cimport Id
from rapidgram._kernels.reading.chunk cimport Chunk
from rapidgram._kernels.reading.encoder cimport Encoder, Units
from rapidgram._kernels.reading.reader cimport Reader


@cython.final
cdef class Texts:
    cdef Reader reader
    cdef Chunk chunk  # one segment a text, in the order added

    # Append a collection that came from `inputs.as_rows`. `position` names it in errors.
    cdef int add(self, object rows, int position) except -1
    # Every text's ids, under one vocabulary.
    cdef Encoder encoded(self, Units units)


@cython.final
cdef class Features:
    # The distinct n-grams of one order in each text, from bounds[text] to bounds[text + 1].
    cdef Py_ssize_t[::1] bounds
    cdef Id[::1] grams
    cdef uint32_t[::1] counts
    cdef Py_ssize_t gram_count  # ids are below this


@cython.final
cdef class NgramChain:
    cdef Encoder texts
    cdef Interner interner
    cdef Id[::1] grams  # by position: the n-gram that starts there
    cdef Py_ssize_t order, gram_count, longest

    # Orders must be asked for from low to high.
    cdef Features features(self, Py_ssize_t order)
    cdef int _lengthen(self) except -1 nogil
    cdef int _collect(self, Features features, Py_ssize_t[::1] latest) except -1 nogil


# The first `count` texts' numbers, shortest first.
cdef Py_ssize_t[::1] by_length(Encoder texts, Py_ssize_t count)
