"""Texts, listed under their rarest tokens, for an LcsSearch.

Whatever two texts have in common lies in the tails of the first token that they share. So a text
need only be listed under the tokens whose tails are long enough for a match: the prefix filter.
"""

cimport cython
from libc.stdint cimport UINT32_MAX
from libc.stdlib cimport free, realloc
from libc.string cimport memcpy, memset

from rapidgram._kernels.base.bits cimport prefetch
from rapidgram._kernels.base.scratch cimport grown
from rapidgram._kernels.bulk.lcs_query cimport LENGTH_BITS, sketch_size
from rapidgram._kernels.counting.formulas cimport share

cdef enum:
    POSTINGS_PER_LINE = 4
    FETCHED_TIERS = 4
    FETCHED_LINES = 12
    MOST_FORESEEN = 32  # A token this rare is among the rarest of most texts that have it.
    FULL_BLOCK = 1 << 18  # in postings. Where many texts are dropped, most of it goes unused.
    # A posting records no higher rank. Its tail then seems longer, which loses no match.
    HIGHEST_RANK = (1 << 32 - LENGTH_BITS) - 1


@cython.final
cdef class LcsIndex:
    def __cinit__(self, double beta_squared, double lowest_bar):
        self.beta_squared = beta_squared
        self.query_weight = 1 / (1 + beta_squared)
        self.lowest_bar = lowest_bar
        self.first_unique, self.shards = UINT32_MAX, 1
        self.starts = grown(self.starts, 1)

    def __dealloc__(self):
        cdef Py_ssize_t token
        for token in range(self.list_count - self.lists_in_block):
            free(self.lists[token].items)
        free(self.lists)
        free(self.block)

    cdef int foresee(self, counts) except -1:
        cdef const Py_ssize_t[:] own = counts[self.shard:self.first_unique:self.shards]
        cdef Py_ssize_t index, first = own.shape[0], size = 0
        while first and own[first - 1] <= MOST_FORESEEN and size < FULL_BLOCK // self.shards:
            first -= 1
            size += own[first]
        self._reserve_lists(own.shape[0])
        self.block = <Posting*>_resized(NULL, size + 1, sizeof(Posting))
        self.lists_in_block = self.list_count - first
        for index in range(first, own.shape[0]):
            size -= own[index]
            self.lists[index].items = self.block + size
            self.lists[index].capacity = <uint32_t>own[index]
        return 0

    cdef void select(self, Query query) noexcept nogil:
        cdef Py_ssize_t rank, index, line, lines, selected = 0
        cdef Id token, previous = self.first_unique
        cdef const PostingList* postings
        for rank in range(
            self._prefix(query.length, min(self.query_weight, 1 - self.query_weight))
        ):
            token = query.rarest_first[rank]
            query.ranks[selected], query.lists[selected] = <uint32_t>rank, token // self.shards
            selected += (token < previous) & (token % self.shards == self.shard)
            previous = min(token, previous)
        query.selected = selected

        for index in range(selected):
            if query.lists[index] < self.list_count:
                postings = &self.lists[query.lists[index]]
                lines = postings.ends[FETCHED_TIERS - 1] // POSTINGS_PER_LINE + 1
                for line in range(min(lines, FETCHED_LINES)):
                    prefetch(postings.items + line * POSTINGS_PER_LINE)
                prefetch(postings.items + postings.ends[TIERS - 1])

    cdef int post(self, Query query, Py_ssize_t text) except -1 nogil:
        cdef Py_ssize_t index, rank, tier, count = query.selected
        cdef Py_ssize_t start = sketch_start(self, text), words = sketch_size(query.length)
        cdef Py_ssize_t prefix = self._prefix(query.length, 1 - self.query_weight)
        if words:
            if start + words > self.sketches.shape[0]:
                self._grow_sketches(start + words)
            memcpy(&self.sketches[start], query.sketch(words), words * sizeof(uint64_t))
        while count and query.ranks[count - 1] >= prefix:
            count -= 1
        for index in range(count):
            self._reserve_lists(<Py_ssize_t>query.lists[index] + 1)
            _reserve_posting(&self.lists[query.lists[index]])

        for index in range(count):
            rank = query.ranks[index]
            tier = tier_of(rank / <double>query.length)
            _free_slot(&self.lists[query.lists[index]], tier)[0] = Posting(
                query.signatures[rank],
                <uint32_t>text,
                <uint32_t>(min(rank, <Py_ssize_t>HIGHEST_RANK) << LENGTH_BITS | query.length),
            )
        return 0

    cdef int append(self, Query query) except -1:
        cdef Py_ssize_t start = self.starts[self.count]
        if self.count == UINT32_MAX:
            raise OverflowError(f"an index is limited to {UINT32_MAX:,} texts")
        self.ids = grown(self.ids, start + query.length + 1)
        self.starts = grown(self.starts, self.count + 2)
        memcpy(&self.ids[start], &query.ids[0], query.length * sizeof(Id))
        self.post(query, self.count)
        if query.length:
            self.vocabulary = max(self.vocabulary, <Py_ssize_t>query.rarest_first[0] + 1)
        self.count += 1
        self.starts[self.count] = start + query.length
        return 0

    cdef Py_ssize_t _prefix(self, Py_ssize_t length, double weight) noexcept nogil:
        """How many of a text's tails can hold a match, if its length has this weight in F."""
        # The shortest LCS that passes the lowest bar is with a text that is all LCS.
        cdef double least = share(
            self.lowest_bar * weight * length - slack(), 1 - self.lowest_bar * (1 - weight)
        )
        return length - <Py_ssize_t>least if least > 1 else length

    cdef inline int _reserve_lists(self, Py_ssize_t count) except -1 nogil:
        if count > self.list_count:
            count = min(count + count // 2, <Py_ssize_t>self.first_unique // self.shards + 1)
            self.lists = <PostingList*>_resized(self.lists, count, sizeof(PostingList))
            memset(self.lists + self.list_count, 0, (count - self.list_count) * sizeof(PostingList))
            self.list_count = count
        return 0

    cdef int _grow_sketches(self, Py_ssize_t size) except -1 with gil:
        self.sketches = grown(self.sketches, size)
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
