"""Clipped skip-bigram counts for ROUGE-S (Lin, 2004), without ever listing the pairs.

For one first token at a time, a sweep over what follows it adds up, for each second token, how
many copies of the first are within reach. Tokens that only one text holds are dropped beforehand.
"""

cimport cython

from rapidgram._kernels.base.scratch cimport beat, grown

ctypedef struct Occurrence:
    Id token
    uint32_t position
    uint32_t next  # the index of the same token's next occurrence in this text, or 0

ctypedef struct Unspent:
    int64_t stamp  # `pairs` counts only if this is the current first token's stamp
    int64_t pairs

cdef enum:
    PREDICTION_SIDE = 0
    REFERENCE_SIDE = 1
    BEYOND_REACH = 1 << 30  # a position past every text


@cython.final
cdef class SkipBigramCounter(Scratch):
    cdef Py_ssize_t capacity(self) noexcept:
        return max(self.heads.shape[0] // 2, self.kept.shape[0] // 3)

    cdef int64_t matches(
        self,
        const Id[::1] prediction,
        const Id[::1] reference,
        Py_ssize_t vocabulary,
        Py_ssize_t reach,
    ) except -1 nogil:
        cdef Py_ssize_t tokens = prediction.shape[0] + reference.shape[0]
        # Two heads an id. Three numbers an Occurrence: one a token, the unused 0, and two stops.
        if 2 * vocabulary >= self.heads.shape[0] or 3 * (tokens + 3) > self.kept.shape[0]:
            self._grow(vocabulary, tokens)
        reach = min(reach, tokens)
        beat(self.pulse, 4 * tokens)

        cdef uint32_t* heads = &self.heads[0]
        cdef Occurrence* kept = <Occurrence*>&self.kept[0]
        _set_heads(heads + PREDICTION_SIDE, prediction, 1)
        _set_heads(heads + REFERENCE_SIDE, reference, 1)
        cdef uint32_t middle = _keep_shared(prediction, heads + REFERENCE_SIDE, kept, 1)
        cdef uint32_t end = _keep_shared(reference, heads + PREDICTION_SIDE, kept, middle + 1)
        _set_heads(heads + PREDICTION_SIDE, prediction, 0)
        _set_heads(heads + REFERENCE_SIDE, reference, 0)
        _link(kept, 1, middle, heads + PREDICTION_SIDE)
        _link(kept, middle + 1, end, heads + REFERENCE_SIDE)

        cdef int64_t matches = 0
        cdef uint32_t index
        cdef uint32_t* head
        for index in range(1, middle):
            head = heads + 2 * <size_t>kept[index].token
            if head[PREDICTION_SIDE]:
                self.stamp += 1
                _sweep(self, kept, head[REFERENCE_SIDE], reach, False)
                matches += _sweep(self, kept, head[PREDICTION_SIDE], reach, True)
                head[PREDICTION_SIDE] = head[REFERENCE_SIDE] = 0
        return matches

    cdef int _grow(self, Py_ssize_t vocabulary, Py_ssize_t tokens) except -1 with gil:
        self.heads = grown(self.heads, 2 * vocabulary + 2)
        self.unspent = grown(self.unspent, self.heads.shape[0])
        self.kept = grown(self.kept, 3 * (tokens + 3))
        return 0


cdef inline int64_t _sweep(
    SkipBigramCounter counter, const Occurrence* kept, uint32_t first, Py_ssize_t reach, bint spend
) except -1 nogil:
    """Visit the pairs that start with the token at `first`: stock them, or spend the stock."""
    cdef Unspent* stock = <Unspent*>&counter.unspent[0]
    cdef Unspent* unspent
    cdef Id token = kept[first].token
    cdef uint32_t oldest = first, index = first
    cdef int64_t stamp = counter.stamp, in_reach = 1, matches = 0, visits = 0, pairs, spent
    while True:
        index += 1
        while kept[index].position - kept[oldest].position > reach:
            oldest = kept[oldest].next
            if oldest == 0:
                beat(counter.pulse, 2 * visits)
                return matches
            in_reach -= 1
            if in_reach == 0:  # Nothing pairs before the next copy.
                index, in_reach = oldest + 1, 1

        unspent = &stock[kept[index].token]
        pairs = unspent.pairs & -<int64_t>(unspent.stamp == stamp)
        spent = min(pairs, in_reach) if spend else -in_reach
        unspent[0] = Unspent(stamp, pairs - spent)
        matches += spent if spend else 0
        in_reach += kept[index].token == token
        visits += 1


cdef inline void _set_heads(uint32_t* heads, const Id[::1] text, uint32_t value) noexcept nogil:
    cdef Py_ssize_t index
    for index in range(text.shape[0]):
        heads[2 * <size_t>text[index]] = value


cdef inline uint32_t _keep_shared(
    const Id[::1] text, const uint32_t* other_heads, Occurrence* kept, uint32_t end
) noexcept nogil:
    """Append the tokens that the other text has, then a stop. Return the stop's index."""
    cdef Py_ssize_t position
    for position in range(text.shape[0]):
        kept[end] = Occurrence(text[position], <uint32_t>position, 0)
        end += other_heads[2 * <size_t>text[position]]
    kept[end].position = BEYOND_REACH
    return end


cdef inline void _link(
    Occurrence* kept, uint32_t start, uint32_t stop, uint32_t* heads
) noexcept nogil:
    cdef uint32_t* head
    while stop > start:
        stop -= 1
        head = heads + 2 * <size_t>kept[stop].token
        kept[stop].next, head[0] = head[0], stop
