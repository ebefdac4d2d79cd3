# A hash table from 16-byte keys to dense ids, with linear probing.

cimport cython
from libc.stdint cimport uint32_t, uint64_t

from rapidgram._kernels.buffers cimport Id, Key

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

    cdef void clear(self) noexcept nogil
    # Call before interning up to `extra` new keys. It may move the table.
    cdef int reserve(self, Py_ssize_t extra) except -1 nogil
    cdef void _vacate(self) noexcept nogil
    cdef int _allocate(self, Py_ssize_t slots, Py_ssize_t keys) except -1 with gil


cdef inline uint64_t mix(uint64_t word) noexcept nogil:
    """Spread a word's bits, so that patterned keys do not cluster."""
    word *= 0x9E3779B97F4A7C15ULL
    return word ^ (word >> 32)


cdef inline size_t hash_key(Key key) noexcept nogil:
    return mix(key.low + key.high * 0xD6E8FEB86659FD93ULL) * 0xA0761D6478BD642FULL >> 32


cdef inline bint same_key(Key a, Key b) noexcept nogil:
    return (a.low ^ b.low) | (a.high ^ b.high) == 0


cdef inline Key make_key(uint64_t low, uint64_t high) noexcept nogil:
    cdef Key key
    key.low = low
    key.high = high
    return key


cdef inline Id _probe(Table* table, Key key, size_t* slot) noexcept nogil:
    """Find the key's slot, and return its id. If it is new, that is not below `table.size`."""
    # A vacant slot leads to the spare key, a sentinel that always matches. So "new or seen?",
    # which no processor can predict, is not a branch; only a collision is.
    cdef Id found
    table.keys[table.size] = key
    slot[0] = hash_key(key)
    while True:
        slot[0] &= table.slot_mask
        found = table.slots[slot[0]] - table.base
        if same_key(table.keys[min(found, table.size)], key):
            return found
        slot[0] += 1


cdef inline Id find(Table* table, Key key) noexcept nogil:
    """Return the key's id, or `table.size` if it has none."""
    cdef size_t slot
    return min(_probe(table, key, &slot), table.size)


cdef inline Id intern(Table* table, Key key) noexcept nogil:
    """Return the key's id, giving it the next one if it is new."""
    cdef size_t slot
    cdef Id probed = _probe(table, key, &slot)
    cdef Id found = min(probed, table.size)
    table.slots[slot] = table.base + found
    table.size += probed >= table.size
    return found
