cimport cython
from libc.stdint cimport uint32_t

from rapidgram._kernels.aligning.lcs cimport Lcs
from rapidgram._kernels.base.scratch cimport Pulse
from rapidgram._kernels.base.segments cimport Id
from rapidgram._kernels.bulk.lcs_index cimport LcsIndex, Posting
from rapidgram._kernels.bulk.lcs_query cimport Query

ctypedef struct Match:
    Py_ssize_t text
    double fmeasure

ctypedef struct Bound:
    # F is above the bar only if the LCS is above `fixed + slope * the text's length`.
    double fixed
    double slope


@cython.final
cdef class LcsSearch:
    cdef Pulse pulse
    cdef Query query
    cdef Lcs lcs
    cdef uint32_t number
    cdef uint32_t[::1] met_in       # by text: the number of the last search that met it
    cdef Py_ssize_t token, posting  # where it has got to

    cdef int start(self, LcsIndex index, const Id* ids, Py_ssize_t length) except -1 nogil
    # Find one more text whose F is above the bar, or return 0. The bar may rise between calls.
    cdef int next_match(self, LcsIndex index, double bar, Match* match) except -1 nogil

    cdef double _fmeasure(self, LcsIndex index, const Posting* hit, Bound bound) except -1 nogil
    cdef int _forget(self, Py_ssize_t texts) except -1 with gil
