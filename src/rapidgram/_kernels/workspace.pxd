cimport cython
from libc.stdint cimport int64_t

from rapidgram._kernels.chunk cimport Chunk
from rapidgram._kernels.encoder cimport Encoder
from rapidgram._kernels.lcs cimport Lcs
from rapidgram._kernels.ngrams cimport NgramCounter
from rapidgram._kernels.pulse cimport Pulse
from rapidgram._kernels.skips cimport SkipBigramCounter
from rapidgram._kernels.union_lcs cimport UnionLcs
from rapidgram._kernels.wlcs cimport WeightedLcs


@cython.final
cdef class Workspace:
    cdef Workspace next_idle
    cdef Pulse pulse
    cdef Chunk chunk
    cdef Encoder encoder
    cdef NgramCounter ngrams
    cdef Lcs lcs
    cdef UnionLcs union_lcs
    cdef WeightedLcs weighted_lcs
    cdef SkipBigramCounter skip_bigrams
    # Few callers need these kernels, so their own modules make them on first use.
    cdef object distinct_ngrams, weighted_union
    cdef double[::1] statistics  # one row's, for the driver
    cdef int64_t[::1] sums       # two for each of those
    cdef double[::1] scratch     # for a metric's own use within one row

    cdef double* reserve_scratch(self, Py_ssize_t size) except NULL nogil
    cdef int _grow_scratch(self, Py_ssize_t size) except -1 with gil


# Take a workspace for this thread alone, with room for `width` statistics. Give it back only
# after success: a kernel that raised may have left its tables dirty.
cdef Workspace borrow(Py_ssize_t width)
cdef int give_back(Workspace workspace) except -1
