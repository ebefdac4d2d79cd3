"""Texts, listed under their rarest tokens, for an LcsSearch.

Whatever two texts have in common lies in the tails of the first token that they share. So a text
need only be listed under the tokens whose tails are long enough for a match: the prefix filter.
"""

cimport cython
from cpython.pyport cimport PY_SSIZE_T_MAX
from libc.stdint cimport UINT32_MAX
from libc.stdlib cimport free, realloc
from libc.string cimport memcpy, memset

from rapidgram._kernels.base.bits cimport prefetch
from rapidgram._kernels.base.scratch cimport grown
from rapidgram._kernels.bulk.lcs_query cimport LENGTH_BITS, next_rank, sketch_size
from rapidgram._kernels.counting.formulas cimport share

cdef enum:
    # A posting records no higher rank. Its tail then seems longer, which loses no match.
    HIGHEST_RANK = (1 << 32 - LENGTH_BITS) - 1


@cython.final
cdef class LcsIndex:
    def __cinit__(
        self, double beta_squared, double lowest_bar, Py_ssize_t first_unique=PY_SSIZE_T_MAX
    ):
        self.beta_squared = beta_squared
        self.query_weight = 1 / (1 + beta_squared)
        self.lowest_bar = lowest_bar
        self.first_unique = first_unique
        self.bounds = grown(self.bounds, 1)

    def __dealloc__(self):
        cdef Py_ssize_t token
        for token in range(self.list_count):
            free(self.lists[token].items)
        free(self.lists)

    cdef int keep(self, Query query) except -1 nogil:
        cdef Py_ssize_t start = self.bounds[self.count], stop = start + query.length
        cdef Py_ssize_t first = first_shared_rank(self, query), listed = self._listed(query)
        cdef Py_ssize_t rank = first, words = sketch_size(query.length)
        if (
            stop >= self.ids.shape[0]
            or self.count + 1 >= min(self.bounds.shape[0], <Py_ssize_t>UINT32_MAX)
            or words and stop // TOKENS_PER_WORD > self.sketches.shape[0]
        ):
            self._grow(query.length)
        if words:
            memcpy(
                &self.sketches[sketch_start(self, self.count)],
                query.sketch(words),
                words * sizeof(uint64_t),
            )
        memcpy(&self.ids[start], &query.ids[0], query.length * sizeof(Id))
        while rank < listed:
            self._reserve_lists(<Py_ssize_t>query.rarest_first[rank] + 1)
            _reserve_posting(&self.lists[query.rarest_first[rank]])
            rank = next_rank(query, rank)

        rank = first
        while rank < listed:
            _free_slot(&self.lists[query.rarest_first[rank]], tier_of(rank / <double>query.length))[0] = Posting(
                query.signatures[rank],
                <uint32_t>self.count,
                <uint32_t>(min(rank, <Py_ssize_t>HIGHEST_RANK) << LENGTH_BITS | query.length),
            )
            rank = next_rank(query, rank)
        if query.length:
            self.vocabulary = max(self.vocabulary, <Py_ssize_t>query.rarest_first[0] + 1)
        self.count += 1
        self.bounds[self.count] = stop
        return 0

    cdef void warm_cache(self, Query query) noexcept nogil:
        cdef Py_ssize_t rank
        cdef const PostingList* postings
        for rank in range(self._listed(query)):
            if query.rarest_first[rank] < self.list_count:
                postings = &self.lists[query.rarest_first[rank]]
                prefetch(postings.items)
                prefetch(postings.items + postings.ends[TIERS - 1])

    cdef Py_ssize_t _listed(self, Query query) noexcept nogil:
        # The shortest LCS with which any query passes the lowest bar: one that is all LCS.
        cdef double least = share(
            self.lowest_bar * (1 - self.query_weight) * query.length - slack(),
            1 - self.lowest_bar * self.query_weight,
        )
        return query.length - <Py_ssize_t>least if least > 1 else query.length

    cdef inline int _reserve_lists(self, Py_ssize_t count) except -1 nogil:
        if count > self.list_count:
            count = min(count + count // 2, self.first_unique)
            self.lists = <PostingList*>_resized(self.lists, count, sizeof(PostingList))
            memset(self.lists + self.list_count, 0, (count - self.list_count) * sizeof(PostingList))
            self.list_count = count
        return 0

    cdef int _grow(self, Py_ssize_t length) except -1 with gil:
        cdef Py_ssize_t stop = self.bounds[self.count] + length
        if self.count + 1 >= UINT32_MAX:
            raise OverflowError(f"an index is limited to {UINT32_MAX - 1:,} texts")
        self.ids = grown(self.ids, stop + 1)
        self.bounds = grown(self.bounds, self.count + 2)
        if sketch_size(length):
            self.sketches = grown(self.sketches, stop // TOKENS_PER_WORD)
        return 0


cdef inline Posting* _free_slot(PostingList* postings, Py_ssize_t tier) noexcept nogil:
    """Make room at the end of a tier: each later one moves its first posting to its own end."""
    cdef Py_ssize_t later
    for later in range(TIERS - 1, tier, -1):
        postings.items[postings.ends[later]] = postings.items[postings.ends[later - 1]]
        postings.ends[later] += 1
    postings.ends[tier] += 1
    return &postings.items[postings.ends[tier] - 1]


cdef inline int _reserve_posting(PostingList* postings) except -1 nogil:
    cdef uint64_t capacity = postings.capacity
    if postings.ends[TIERS - 1] == capacity:
        capacity = min(capacity + capacity // 2 + 4, <uint64_t>UINT32_MAX)
        postings.items = <Posting*>_resized(postings.items, capacity, sizeof(Posting))
        postings.capacity = <uint32_t>capacity
    return 0


cdef void* _resized(void* items, size_t count, size_t size) except NULL nogil:
    cdef void* moved = realloc(items, count * size) if count <= <size_t>-1 // size else NULL
    if moved == NULL:
        with gil:
            raise MemoryError("rapidgram could not enlarge its index of texts")
    return moved
