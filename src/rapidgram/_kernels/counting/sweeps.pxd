# Skip-bigram matching for long texts. For one first token at a time, a sweep over what follows it
# adds up, for each second token, how many copies of the first are within reach.

from libc.stdint cimport int64_t, uint32_t

from rapidgram._kernels.base.scratch cimport Pulse, beat
from rapidgram._kernels.base.segments cimport Id

cdef enum:
    BEYOND_REACH = 1 << 30  # a position past every text

ctypedef struct Occurrence:
    Id token
    uint32_t position
    uint32_t next  # the index of the same token's next occurrence in this text, or 0

ctypedef struct Unspent:
    Id first  # `pairs` counts only if this is the current first token
    int64_t pairs


cdef inline uint32_t list_occurrences(
    const Id* text, Py_ssize_t length, Occurrence* listed, uint32_t start, uint32_t* heads
) noexcept nogil:
    """List the tokens but 0 from `start`, and then a stop. Return the index after that.

    `heads` must be all zero, and gets each token's first index.
    """
    cdef Py_ssize_t position
    cdef uint32_t index, stop = start
    for position in range(length):
        listed[stop] = Occurrence(text[position], <uint32_t>position, 0)
        stop += text[position] != 0
    listed[stop].position = BEYOND_REACH
    index = stop
    while index > start:
        index -= 1
        listed[index].next, heads[listed[index].token] = heads[listed[index].token], index
    return stop + 1


cdef inline int64_t sweep(
    const Occurrence* listed,
    uint32_t head,
    Py_ssize_t reach,
    Unspent* stock,
    bint spend,
    Pulse pulse,
) except -1 nogil:
    """Visit the pairs that start with the token at `head`: stock them, or spend the stock."""
    cdef Unspent* unspent
    cdef Id first = listed[head].token
    cdef uint32_t oldest = head, index = head
    cdef int64_t in_reach = 1, matches = 0, visits = 0, pairs, spent
    while True:
        index += 1
        while listed[index].position - listed[oldest].position > reach:
            oldest = listed[oldest].next
            if oldest == 0:
                beat(pulse, 2 * visits)
                return matches
            in_reach -= 1
            if in_reach == 0:  # Nothing pairs before the next copy.
                index, in_reach = oldest + 1, 1

        unspent = &stock[listed[index].token]
        pairs = unspent.pairs & -<int64_t>(unspent.first == first)
        spent = min(pairs, in_reach) if spend else -in_reach
        unspent[0] = Unspent(first, pairs - spent)
        matches += spent if spend else 0
        in_reach += listed[index].token == first
        visits += 1
