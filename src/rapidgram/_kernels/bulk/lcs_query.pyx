"""A text made ready to be looked up in an LcsIndex, or kept there.

Put its tokens in order, rarest first, and call a token with all that follow it its tail. In a
tail's signature each token flips one bit, so two tails differ in at least as many tokens as bits.
"""

cimport cython
from libc.stdint cimport UINT64_MAX
from libc.stdlib cimport qsort
from libc.string cimport memcpy, memset

from rapidgram._kernels.base.bits cimport wide
from rapidgram._kernels.base.interner cimport mix
from rapidgram._kernels.base.scratch cimport grown

cdef enum:
    LANES = 16
    LONGEST_COUNTED = 1024  # Up to here, comparing all pairs in vectors beats sorting.


@cython.final
cdef class Query:
    cdef int load(self, const Id* ids, Py_ssize_t length) except -1 nogil:
        cdef Py_ssize_t rank
        if length + LANES > self.signatures.shape[0] or length > LONGEST:
            self._grow(length, 0)
        self.length, self.sizes_drawn = length, 0
        memcpy(&self.ids[0], ids, length * sizeof(Id))
        memset(&self.ids[length], 0, LANES * sizeof(Id))
        if length <= LONGEST_COUNTED:
            _sort_by_counting(&self.ids[0], &self.rarest_first[0], length)
        else:
            memcpy(&self.rarest_first[0], ids, length * sizeof(Id))
            qsort(&self.rarest_first[0], length, sizeof(Id), _falling)

        cdef uint64_t signature = 0
        for rank in reversed(range(length)):
            signature ^= bit_at(mix(self.rarest_first[rank]) >> 58)
            self.signatures[rank] = signature
        return 0

    cdef const uint64_t* sketch(self, Py_ssize_t words) except NULL nogil:
        cdef Py_ssize_t rank
        cdef uint64_t bit, repeats = 0, token = UINT64_MAX
        if self.sizes_drawn & words:
            return &self.sketches[words]
        if 2 * words > self.sketches.shape[0]:
            self._grow(self.length, words)
        memset(&self.sketches[words], 0, words * sizeof(uint64_t))
        for rank in range(self.length):
            # Each repeat of a token flips another bit, or two of them would cancel.
            repeats = repeats + 1 if self.rarest_first[rank] == token else 0
            token = self.rarest_first[rank]
            bit = mix(mix(repeats << 32 | token)) & (64 * words - 1)
            self.sketches[words + bit // 64] ^= bit_at(bit)
        self.sizes_drawn |= words
        return &self.sketches[words]

    cdef int _grow(self, Py_ssize_t length, Py_ssize_t words) except -1 with gil:
        if length > LONGEST:
            raise OverflowError(f"an index is limited to texts of {LONGEST:,} tokens")
        self.ids = grown(self.ids, length + LANES)
        self.rarest_first = grown(self.rarest_first, length + LANES)
        self.ranks = grown(self.ranks, length + LANES)
        self.lists = grown(self.lists, length + LANES)
        self.signatures = grown(self.signatures, length + LANES)
        self.sketches = grown(self.sketches, 2 * words)
        return 0


cdef wide _sort_by_counting(const Id* ids, Id* falling, Py_ssize_t length) noexcept nogil:
    """A token's place is the number of higher ones. `ids` has room for some lanes more."""
    cdef Id[LANES] places
    cdef Py_ssize_t index, lane, first = 0
    cdef Id token
    memset(falling, 0xFF, length * sizeof(Id))
    while first < length:
        for lane in range(LANES):
            places[lane] = 0
        for token in ids[:length]:
            for lane in range(LANES):
                places[lane] += token > ids[first + lane]
        for lane in range(min(length - first, <Py_ssize_t>LANES)):
            falling[places[lane]] = ids[first + lane]
        first += LANES
    for index in range(1, length):  # A repeated token has left gaps behind it.
        falling[index] = min(falling[index], falling[index - 1])


cdef int _falling(const void* first, const void* second) noexcept nogil:
    cdef Id a = (<const Id*>first)[0], b = (<const Id*>second)[0]
    return (a < b) - (a > b)
