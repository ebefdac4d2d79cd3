cimport cython
from libc.stdint cimport uint32_t, uint64_t

from rapidgram._kernels.base.scratch cimport Pulse
from rapidgram._kernels.base.segments cimport Id
from rapidgram._kernels.counting.lcs cimport Lcs

ctypedef struct Posting:
    # One text that holds a token, with enough about it to rule it out unread.
    uint64_t signature  # of the token's tail
    uint32_t text
    uint32_t shape      # the text's length, and above it how many tokens are rarer than this one

ctypedef struct PostingList:
    Posting* items
    uint32_t count
    uint32_t capacity

ctypedef struct Match:
    Py_ssize_t text
    double fmeasure


@cython.final
cdef class LcsIndex:
    cdef double beta_squared
    cdef double query_weight   # F is LCS / (a mean of the two lengths with this weight)
    cdef double lowest_bar     # no search may ask for less
    cdef Pulse pulse
    cdef Lcs lcs

    # Text k is ids[bounds[k]:bounds[k + 1]].
    cdef Id[::1] ids
    cdef Py_ssize_t[::1] bounds
    cdef Py_ssize_t count
    cdef PostingList* lists    # by id; the index owns these and their items
    cdef Py_ssize_t list_count
    cdef uint64_t[::1] compared_in  # by text: the last query that was compared with it

    # The query. Its ids follow the last text's, and `rarest_first` has them in falling order.
    cdef uint64_t query_number
    cdef Py_ssize_t length
    cdef Id[::1] rarest_first
    cdef uint64_t[::1] signatures  # of each tail of `rarest_first`
    cdef Py_ssize_t rank, posting  # where its search has got to

    # Make these ids the query. The rarer a token, the higher its id should be.
    cdef int load(self, const Id* ids, Py_ssize_t length) except -1 nogil
    # Find one more text whose F is above the bar, or return 0. The bar may rise between calls.
    cdef int next_match(self, double bar, Match* match) except -1 nogil
    # Make the query a text, wholly or not at all. Load another before any further call.
    cdef int keep(self) except -1 nogil

    cdef double _fmeasure(self, Py_ssize_t text) except -1 nogil
    cdef int _reserve_lists(self, Py_ssize_t count) except -1 nogil
    cdef int _grow(self, Py_ssize_t length) except -1 with gil
