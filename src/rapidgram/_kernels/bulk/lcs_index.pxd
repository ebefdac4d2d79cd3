cimport cython
from libc.stdint cimport uint32_t, uint64_t

from rapidgram._kernels.base.segments cimport Id
from rapidgram._kernels.bulk.lcs_query cimport TOKENS_PER_WORD, Query

cdef enum:
    TIERS = 5
    TIERS_PER_TEXT = 10

ctypedef struct Posting:
    # One text that holds a token, with enough about it to rule it out unread.
    uint64_t signature  # of the token's tail
    uint32_t text
    uint32_t shape      # the text's length, and above it how many tokens are rarer than this one

ctypedef struct PostingList:
    # In tiers, by the share of its text that is rarer than the token.
    Posting* items
    uint32_t[TIERS] ends
    uint32_t capacity


@cython.final
cdef class LcsIndex:
    cdef double beta_squared
    cdef double query_weight  # F is LCS / (a mean of the two lengths with this weight)
    cdef double lowest_bar    # No search may ask for less.
    cdef Py_ssize_t first_unique  # Ids from here on are known to be in one text only.

    # Text k is ids[bounds[k]:bounds[k + 1]].
    cdef Id[::1] ids
    cdef Py_ssize_t[::1] bounds
    cdef uint64_t[::1] sketches
    cdef Py_ssize_t count, vocabulary  # The ids of its texts are below the second.
    cdef PostingList* lists  # by id; the index owns these and their items
    cdef Py_ssize_t list_count

    # Make the query a text, wholly or not at all.
    cdef int keep(self, Query query) except -1 nogil
    # Start fetching what a search for the query, or keeping it, will read first.
    cdef void warm_cache(self, Query query) noexcept nogil
    cdef Py_ssize_t _listed(self, Query query) noexcept nogil
    cdef int _reserve_lists(self, Py_ssize_t count) except -1 nogil
    cdef int _grow(self, Py_ssize_t length) except -1 with gil


cdef inline double slack() noexcept nogil:
    """In tokens. Far more than rounding can move a bound, so an F on the edge is always computed."""
    return 1e-6


cdef inline Py_ssize_t tier_of(double share_rarer) noexcept nogil:
    return <Py_ssize_t>min(share_rarer * TIERS_PER_TEXT, TIERS - 1)


cdef inline Py_ssize_t sketch_start(LcsIndex index, Py_ssize_t text) noexcept nogil:
    return index.bounds[text] // TOKENS_PER_WORD


cdef inline Py_ssize_t first_shared_rank(LcsIndex index, Query query) noexcept nogil:
    cdef Py_ssize_t rank = 0
    while rank < query.length and query.rarest_first[rank] >= index.first_unique:
        rank += 1
    return rank
