"""Finds the texts whose ROUGE-L F with a query is above a bar, while reading few of them.

Put each text's tokens in order, rarest first, and call a token with all that follow it its tail.
Whatever two texts have in common lies in the tails of the first token that they share. So only
a text's rare tokens, whose tails are long enough, are listed or looked up (the prefix filter),
and a hit is dropped unless both tails are long enough and alike enough. The bounds only ever
spare an LCS: the metric's own formula decides every match.
"""

cimport cython
from libc.stdint cimport UINT32_MAX
from libc.stdlib cimport free, qsort, realloc
from libc.string cimport memcpy, memset

from rapidgram._kernels.base.bits cimport bit_at, count_bits
from rapidgram._kernels.base.interner cimport mix
from rapidgram._kernels.base.scratch cimport STEPS_PER_PROBE, beat, grown
from rapidgram._kernels.counting.formulas cimport f_measure, share

cdef enum:
    LENGTH_BITS = 20  # enough for ROUGE-L's limit
    LONGEST = (1 << LENGTH_BITS) - 1
    # A posting records no higher rank. Its tail then seems longer, which loses no match.
    HIGHEST_RANK = (1 << 32 - LENGTH_BITS) - 1
    LONGEST_INSERTION_SORT = 128

# In tokens. Far more than rounding can move a bound, so an F on the edge is always computed.
cdef double SLACK = 1e-6


@cython.final
cdef class LcsIndex:
    def __cinit__(self, double beta_squared, double lowest_bar):
        self.beta_squared = beta_squared
        self.query_weight = 1 / (1 + beta_squared)
        self.lowest_bar = lowest_bar
        self.pulse = Pulse()
        self.lcs = Lcs(self.pulse)
        self.bounds = grown(self.bounds, 1)

    def __dealloc__(self):
        cdef Py_ssize_t token
        for token in range(self.list_count):
            free(self.lists[token].items)
        free(self.lists)

    cdef int load(self, const Id* ids, Py_ssize_t length) except -1 nogil:
        cdef Py_ssize_t rank, start = self.bounds[self.count]
        if (
            start + length >= self.ids.shape[0]
            or length >= min(self.rarest_first.shape[0], self.signatures.shape[0])
            or self.count + 1 >= min(self.bounds.shape[0], self.compared_in.shape[0])
        ):
            self._grow(length)
        self.query_number += 1
        self.length = length
        self.rank = self.posting = 0
        memcpy(&self.ids[start], ids, length * sizeof(Id))
        memcpy(&self.rarest_first[0], ids, length * sizeof(Id))
        _sort_falling(&self.rarest_first[0], length)

        # Each token flips one bit, so two tails differ in at least as many tokens as bits.
        self.signatures[length] = 0
        for rank in reversed(range(length)):
            self.signatures[rank] = (
                self.signatures[rank + 1] ^ bit_at(mix(self.rarest_first[rank]) >> 58)
            )
        if length:
            self._reserve_lists(<Py_ssize_t>self.rarest_first[0] + 1)
        return beat(self.pulse, (length + 1) * STEPS_PER_PROBE)

    cdef int next_match(self, double bar, Match* match) except -1 nogil:
        # F is above the bar only if the LCS is above `fixed + slope * the text's length`.
        cdef double fixed = bar * self.query_weight * self.length - SLACK
        cdef double slope = bar * (1 - self.query_weight)
        cdef Py_ssize_t tail
        cdef const PostingList* postings

        while self.rank < self.length and bar < 1:
            tail = self.length - self.rank
            if tail < fixed + slope * tail:  # Not even a text that is just this tail would do.
                break
            postings = &self.lists[self.rarest_first[self.rank]]
            while True:
                self.posting = _next_hopeful(
                    postings, self.posting, tail, self.signatures[self.rank], fixed, slope
                )
                if self.posting == postings.count:
                    break
                match.text = postings.items[self.posting].text
                self.posting += 1
                if self.compared_in[match.text] != self.query_number:
                    self.compared_in[match.text] = self.query_number
                    match.fmeasure = self._fmeasure(match.text)
                    if match.fmeasure > bar:
                        return 1
            beat(self.pulse, 2 * <Py_ssize_t>postings.count)
            self.rank, self.posting = _next_rank(self, self.rank), 0
        return 0

    cdef int keep(self) except -1 nogil:
        # The shortest LCS with which any query passes the lowest bar: one that is all LCS.
        cdef double least = share(
            self.lowest_bar * (1 - self.query_weight) * self.length - SLACK,
            1 - self.lowest_bar * self.query_weight,
        )
        cdef Py_ssize_t rank = 0, listed = self.length
        cdef PostingList* postings
        if least > 1:
            listed -= <Py_ssize_t>least

        while rank < listed:
            _reserve_posting(&self.lists[self.rarest_first[rank]])
            rank = _next_rank(self, rank)
        rank = 0
        while rank < listed:
            postings = &self.lists[self.rarest_first[rank]]
            postings.items[postings.count] = Posting(
                self.signatures[rank],
                <uint32_t>self.count,
                <uint32_t>(min(rank, <Py_ssize_t>HIGHEST_RANK) << LENGTH_BITS | self.length),
            )
            postings.count += 1
            rank = _next_rank(self, rank)
        self.count += 1
        self.bounds[self.count] = self.bounds[self.count - 1] + self.length
        return 0

    cdef double _fmeasure(self, Py_ssize_t text) except -1 nogil:
        cdef Py_ssize_t query = self.bounds[self.count]
        cdef Py_ssize_t start = self.bounds[text], stop = self.bounds[text + 1]
        cdef Py_ssize_t common = self.lcs.length(
            self.ids[query:query + self.length], self.ids[start:stop], self.list_count
        )
        return f_measure(share(common, self.length), share(common, stop - start), self.beta_squared)

    cdef int _reserve_lists(self, Py_ssize_t count) except -1 nogil:
        if count > self.list_count:
            count += count // 2
            self.lists = <PostingList*>_resized(self.lists, count, sizeof(PostingList))
            memset(self.lists + self.list_count, 0, (count - self.list_count) * sizeof(PostingList))
            self.list_count = count
        return 0

    cdef int _grow(self, Py_ssize_t length) except -1 with gil:
        if length > LONGEST or self.count >= UINT32_MAX:
            raise OverflowError(f"an index is limited to {UINT32_MAX:,} texts of {LONGEST:,} ids")
        self.ids = grown(self.ids, self.bounds[self.count] + length + 1)
        self.rarest_first = grown(self.rarest_first, length + 1)
        self.signatures = grown(self.signatures, length + 1)
        self.bounds = grown(self.bounds, self.count + 2)
        self.compared_in = grown(self.compared_in, self.count + 2)
        return 0


cdef inline Py_ssize_t _next_hopeful(
    const PostingList* postings,
    Py_ssize_t index,
    Py_ssize_t tail,
    uint64_t signature,
    double fixed,
    double slope,
) noexcept nogil:
    """Pass over the postings whose tail cannot have enough in common with the query's."""
    cdef Posting posting
    cdef Py_ssize_t length, their_tail, unshared
    while index < postings.count:
        posting = postings.items[index]
        length = posting.shape & LONGEST
        their_tail = length - (posting.shape >> LENGTH_BITS)
        unshared = count_bits(signature ^ posting.signature)
        if min(tail, their_tail, (tail + their_tail - unshared) >> 1) >= fixed + slope * length:
            break
        index += 1
    return index


cdef inline Py_ssize_t _next_rank(LcsIndex index, Py_ssize_t rank) noexcept nogil:
    """Pass over a token of the query and its repeats."""
    cdef Id token = index.rarest_first[rank]
    while rank < index.length and index.rarest_first[rank] == token:
        rank += 1
    return rank


cdef inline int _reserve_posting(PostingList* postings) except -1 nogil:
    cdef uint64_t capacity = postings.capacity
    if postings.count == capacity:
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


cdef inline void _sort_falling(Id* ids, Py_ssize_t length) noexcept nogil:
    cdef Py_ssize_t sorted_count, place
    cdef Id token
    if length > LONGEST_INSERTION_SORT:
        qsort(ids, length, sizeof(Id), _falling)
        return
    for sorted_count in range(1, length):
        token, place = ids[sorted_count], sorted_count
        while place and ids[place - 1] < token:
            ids[place] = ids[place - 1]
            place -= 1
        ids[place] = token


cdef int _falling(const void* first, const void* second) noexcept nogil:
    cdef Id a = (<const Id*>first)[0], b = (<const Id*>second)[0]
    return (a < b) - (a > b)
