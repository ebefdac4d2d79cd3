cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from rapidgram._kernels.base.segments cimport Id
from rapidgram._kernels.bulk.lcs_query cimport TOKENS_PER_WORD, Query

cdef enum:
    TIERS = 9
    TIERS_PER_TEXT = 20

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
    # It lists the tokens below `first_unique` whose ids leave this remainder.
    cdef Id first_unique, shard, shards

    # Text k starts at ids[starts[k]].
    cdef Id[::1] ids
    cdef Py_ssize_t[::1] starts
    cdef uint64_t[::1] sketches
    cdef Py_ssize_t count, vocabulary  # Ids are below the second.
    cdef uint8_t[::1] is_gone          # by text, if any may be; searches take out its postings
    cdef PostingList* lists            # The index owns these and their items.
    cdef Py_ssize_t list_count
    cdef Posting* block                # has the items of the last lists, which never grow
    cdef Py_ssize_t lists_in_block

    # Optional, before any other call: make room for the rare tokens' lists at once, by a falling
    # array of the tokens' counts. No token may be posted more often: such a list cannot grow.
    cdef int foresee(self, counts) except -1

    # Choose the query's tokens, for a search or the methods below, and start to fetch the lists.
    cdef void select(self, Query query) noexcept nogil
    # List a text that is among the ids already. Both of these succeed wholly or not at all.
    cdef int post(self, Query query, Py_ssize_t text) except -1 nogil
    cdef int append(self, Query query) except -1

    cdef Py_ssize_t _prefix(self, Py_ssize_t length, double weight) noexcept nogil
    cdef int _reserve_lists(self, Py_ssize_t count) except -1 nogil
    cdef int _grow_sketches(self, Py_ssize_t size) except -1 with gil


cdef inline double slack() noexcept nogil:
    """In tokens. Far more than rounding can move a bound, so an F on the edge is computed."""
    return 1e-6


cdef inline Py_ssize_t tier_of(double share_rarer) noexcept nogil:
    return <Py_ssize_t>min(max(share_rarer, 0.0) * TIERS_PER_TEXT, TIERS - 1)


cdef inline void remove_posting(PostingList* postings, Py_ssize_t slot) noexcept nogil:
    """The last posting of its tier takes its place, and so on through the later tiers."""
    cdef Py_ssize_t tier
    for tier in range(TIERS):
        if slot < postings.ends[tier]:
            postings.ends[tier] -= 1
            postings.items[slot] = postings.items[postings.ends[tier]]
            slot = postings.ends[tier]


cdef inline Py_ssize_t sketch_start(LcsIndex index, Py_ssize_t text) noexcept nogil:
    return index.starts[text] // TOKENS_PER_WORD
