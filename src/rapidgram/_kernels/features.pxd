cimport cython
from libc.stdint cimport uint32_t

from rapidgram._kernels.buffers cimport Id
from rapidgram._kernels.encoder cimport Encoder
from rapidgram._kernels.interner cimport Interner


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
