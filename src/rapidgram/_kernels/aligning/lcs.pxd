cimport cython
from libc.stdint cimport uint8_t, uint64_t

from rapidgram._kernels.base.scratch cimport Scratch
from rapidgram._kernels.base.segments cimport Id


@cython.final
cdef class Lcs(Scratch):
    cdef uint64_t[::1] masks
    cdef uint8_t[::1] carries

    # The length of the longest common subsequence. Ids are below `vocabulary`.
    cdef Py_ssize_t length(self, const Id[::1] first, const Id[::1] second, Py_ssize_t vocabulary) \
        except -1 nogil
    cdef int _grow(self, Py_ssize_t vocabulary, Py_ssize_t rows) except -1 with gil
