cimport cython
from libc.stdint cimport uint32_t, uint64_t

from rapidgram._kernels.base.bits cimport bit_at, highest_bit
from rapidgram._kernels.base.segments cimport Id

cdef enum:
    LENGTH_BITS = 20  # enough for ROUGE-L's limit
    LONGEST = (1 << LENGTH_BITS) - 1
    TOKENS_PER_WORD = 8
    SHORTEST_SKETCHED = 48


@cython.final
cdef class Query:
    cdef Py_ssize_t length
    cdef Id[::1] ids, rarest_first
    cdef uint64_t[::1] signatures  # of each tail of `rarest_first`
    cdef uint64_t[::1] sketches    # that of n words starts at n
    cdef Py_ssize_t sizes_drawn    # a bit for each
    # Set by an index: the tokens that concern it, by rank, and the number of each one's list.
    cdef uint32_t[::1] ranks, lists
    cdef Py_ssize_t selected

    # The rarer a token, the higher its id should be.
    cdef int load(self, const Id* ids, Py_ssize_t length) except -1 nogil
    # Like a signature, but of the whole text and in this many words, a power of two.
    cdef const uint64_t* sketch(self, Py_ssize_t words) except NULL nogil
    cdef int _grow(self, Py_ssize_t length, Py_ssize_t words) except -1 with gil


cdef inline Py_ssize_t sketch_size(Py_ssize_t length) noexcept nogil:
    """How many words a text's sketch has. A short one has none: its signature serves."""
    return bit_at(highest_bit(length // TOKENS_PER_WORD)) if length >= SHORTEST_SKETCHED else 0
