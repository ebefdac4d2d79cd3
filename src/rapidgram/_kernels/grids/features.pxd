cimport cython
from libc.stdint cimport uint32_t

from rapidgram._kernels.base.interner cimport Interner
from rapidgram._kernels.base.segments cimport Id, Span
from rapidgram._kernels.reading.encoder cimport Encoder


@cython.final
cdef class Features:
    # The distinct n-grams of one order in some texts, from bounds[text] to bounds[text + 1].
    cdef Py_ssize_t[::1] bounds
    cdef Id[::1] grams
    cdef uint32_t[::1] counts
    cdef Py_ssize_t gram_count  # ids are below this

    cdef int _collect(self, Encoder texts, Span span, const Id* grams, Py_ssize_t order) except -1


@cython.final
cdef class NgramNumbering:
    cdef list orders
    cdef list interners  # one for each order from 2, until no text is that long
    cdef Py_ssize_t vocabulary

    # Return a Features for each order, of the texts in the span, counted from its start. The first
    # call fixes the ids. In later ones, whatever it did not see has the last id.
    cdef list features(self, Encoder texts, Span span)
    cdef int _lengthen(
        self, Interner interner, Encoder texts, Span span, Id* grams, Py_ssize_t order, bint fixed
    ) except -1 nogil
