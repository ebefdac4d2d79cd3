cimport cython
from libc.stdint cimport uint8_t

from rapidgram._kernels.base.interner cimport Interner
from rapidgram._kernels.base.scratch cimport Scratch
from rapidgram._kernels.base.segments cimport Id


@cython.final
cdef class DistinctNgramCounter(Scratch):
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
