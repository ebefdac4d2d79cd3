cimport cython
from libc.stdint cimport uint8_t

from rapidgram._kernels.buffers cimport Id
from rapidgram._kernels.interner cimport Interner
from rapidgram._kernels.pulse cimport Pulse
from rapidgram._kernels.workspace cimport Workspace


@cython.final
cdef class DistinctNgramCounter:
    cdef Pulse pulse
    cdef Interner interner
    cdef Id[::1] grams        # the id of the n-gram at each position of both texts
    cdef uint8_t[::1] sides   # by id: which texts hold it

    # Write the overlap of the two sets of n-grams for each order up to `orders`, one after
    # another. Ids are below `vocabulary`.
    cdef int count(
        self,
        const Id[::1] prediction,
        const Id[::1] reference,
        Py_ssize_t vocabulary,
        Py_ssize_t orders,
        double* overlaps,
    ) except -1 nogil
    cdef int _extend(self, Id* grams, const Id[::1] text, Py_ssize_t order) except -1 nogil
    cdef int _grow(self, Py_ssize_t vocabulary, Py_ssize_t tokens) except -1 with gil


# Make sure that `workspace.distinct_ngrams` is a DistinctNgramCounter.
cdef int add_distinct_ngrams(Workspace workspace) except -1 with gil
