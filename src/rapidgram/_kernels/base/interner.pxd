# A hash table from 16-byte keys to dense ids, with linear probing.

cimport cython
from libc.stdint cimport uint32_t, uint64_t

from rapidgram._kernels.base.bits cimport folded_product
from rapidgram._kernels.base.scratch cimport Pulse
from rapidgram._kernels.base.segments cimport Id, Key

ctypedef struct Table:
    # An Interner's state. A hot loop copies it into registers and writes `size` back.
    uint32_t* slots  # base + id; a value from before the last clear is below base, so vacant
    Key* keys        # by id, with one spare at the end
    uint32_t base
    uint32_t size
    size_t slot_mask


@cython.final
cdef class Interner:
    cdef Table table
    cdef uint32_t[::1] slots
    cdef Key[::1] keys
    cdef Pulse pulse
    cdef size_t slots_per_prefix  # 0 unless each pair has a slot of its own

    cdef void clear(self) noexcept nogil
    # Call before interning up to `extra` new keys. It may move the table.
    cdef int reserve(self, Py_ssize_t extra) except -1 nogil
    # Lengthen n-grams by one token: replace ids[i] by the id of (ids[i], tokens[starts[i]]), or
    # of (ids[i], tokens[i]) if `starts` is NULL. If `known_only`, all new pairs share a spare id.
    cdef int lengthen(
        self, Id* ids, Py_ssize_t count, const Id* tokens, const uint32_t* starts, bint known_only
    ) except -1 nogil
    # Clear, for `lengthen` alone, whose ids and tokens will be below these. If they are few, as
    # an alphabet's letters are, each pair gets a slot of its own, and nothing is hashed.
    cdef int clear_for_pairs(self, Py_ssize_t prefixes, Py_ssize_t vocabulary) except -1 nogil
    cdef void _vacate(self) noexcept nogil
    cdef int _allocate(self, Py_ssize_t slots, Py_ssize_t keys) except -1 with gil


cdef inline uint64_t mix(uint64_t word) noexcept nogil:
    """Spread a word's bits, so that patterned keys do not cluster."""
    word *= 0x9E3779B97F4A7C15ULL
    return word ^ (word >> 32)


cdef inline size_t hash_key(Key key) noexcept nogil:
    # Neither constant can be half of a word's key, being invalid UTF-8, so no factor is ever 0.
    return folded_product(key.low ^ 0xC1E8FEB86659FD93ULL, key.high ^ 0xA0761DC078BD642FULL)


cdef inline bint same_key(Key a, Key b) noexcept nogil:
    return (a.low ^ b.low) | (a.high ^ b.high) == 0


cdef inline Key make_key(uint64_t low, uint64_t high) noexcept nogil:
    cdef Key key
    key.low = low
    key.high = high
    return key


cdef inline uint32_t* slot_of(Table* table, Key key) noexcept nogil:
    """Return the slot that holds the key's id, or the vacant one where it belongs."""
    # A vacant slot leads to the spare key, a sentinel that always matches. So "new or seen?",
    # which no processor can predict, is not a branch; only a collision is.
    cdef size_t slot = hash_key(key) & table.slot_mask
    table.keys[table.size] = key
    while not same_key(table.keys[peek(table.slots + slot, table.base, table.size)], key):
        slot = (slot + 1) & table.slot_mask
    return table.slots + slot


cdef inline Id peek(const uint32_t* slot, uint32_t base, uint32_t size) noexcept nogil:
    """Return the id in a slot, or `size` if it is vacant."""
    return min(<Id>(slot[0] - base), size)


cdef inline Id claim(uint32_t* slot, uint32_t base, uint32_t* size) noexcept nogil:
    """Return the id in a key's slot, first giving it the next one if it is vacant."""
    cdef Id stored = slot[0] - base
    cdef Id found = min(stored, size[0])
    slot[0] = base + found
    size[0] += stored >= size[0]
    return found


cdef inline Id find(Table* table, Key key) noexcept nogil:
    """Return the key's id, or `table.size` if it has none."""
    return peek(slot_of(table, key), table.base, table.size)


cdef inline Id look_up(const Table* table, Key key) noexcept nogil:
    """As `find`, but without writing a sentinel, so that threads can share the table."""
    cdef size_t slot = hash_key(key) & table.slot_mask
    cdef Id found = peek(table.slots + slot, table.base, table.size)
    while found < table.size and not same_key(table.keys[found], key):
        slot = (slot + 1) & table.slot_mask
        found = peek(table.slots + slot, table.base, table.size)
    return found


cdef inline Id intern(Table* table, Key key) noexcept nogil:
    """Return the key's id, giving it the next one if it is new."""
    return claim(slot_of(table, key), table.base, &table.size)
