"""Growth and clearing of the hash table in interner.pxd."""

cimport cython
from libc.string cimport memset

from rapidgram._kernels.base.scratch cimport STEPS_PER_PROBE, beat, grown, report_stride, stride_end

cdef enum:
    FEWEST_SLOTS = 4096
    # Up to here the table is kept sparse, since a collision costs more than a slot in the cache.
    MOST_SPARSE_SLOTS = 1 << 16
    MOST_DIRECT_PAIRS = 1 << 16
    MOST_KEYS = 1 << 30


@cython.final
cdef class Interner:
    def __cinit__(self, Pulse pulse not None):
        self.pulse = pulse
        self._allocate(FEWEST_SLOTS, 1)
        self.table.base = 1
        self.clear()

    cdef void clear(self) noexcept nogil:
        self._vacate()
        self.table.slot_mask, self.slots_per_prefix = FEWEST_SLOTS - 1, 0

    cdef int reserve(self, Py_ssize_t extra) except -1 nogil:
        cdef Py_ssize_t size = self.table.size
        cdef Py_ssize_t needed = size + extra + 1
        cdef Py_ssize_t slots = self.table.slot_mask + 1
        cdef Py_ssize_t slots_per_key = 4 if slots < MOST_SPARSE_SLOTS else 2
        cdef Py_ssize_t known
        cdef bint crowded = needed * slots_per_key > slots

        if crowded:
            while slots < needed * (8 if slots < MOST_SPARSE_SLOTS else 2):
                slots *= 2
        if slots > self.slots.shape[0] or needed > self.keys.shape[0]:
            self._allocate(slots, needed)
        if crowded:
            self._vacate()
            self.table.slot_mask = slots - 1
            for known in range(size):
                intern(&self.table, self.keys[known])
                beat(self.pulse, STEPS_PER_PROBE)
        return 0

    cdef int lengthen(
        self, Id* ids, Py_ssize_t count, const Id* tokens, const uint32_t* starts, bint known_only
    ) except -1 nogil:
        cdef Py_ssize_t index, first = 0
        cdef Table table
        cdef Key key
        if self.slots_per_prefix:
            if self.table.size + count >= self.keys.shape[0]:
                self._allocate(0, self.table.size + count + 1)
            _lengthen_directly(self, ids, count, tokens, starts, known_only)
            return beat(self.pulse, 2 * count)
        while first < count:
            if not known_only:
                self.reserve(stride_end(first, count) - first)
            table = self.table
            for index in range(first, stride_end(first, count)):
                key = make_key(ids[index], tokens[starts[index] if starts != NULL else index])
                ids[index] = find(&table, key) if known_only else intern(&table, key)
            self.table.size = table.size
            first = report_stride(self.pulse, first, count)
        return 0

    cdef int clear_for_pairs(self, Py_ssize_t prefixes, Py_ssize_t vocabulary) except -1 nogil:
        cdef Py_ssize_t pairs = prefixes * vocabulary
        self.clear()
        if pairs <= MOST_DIRECT_PAIRS:
            self.slots_per_prefix = vocabulary
            if pairs > self.slots.shape[0]:
                self._allocate(pairs, 1)
        return 0

    cdef void _vacate(self) noexcept nogil:
        # Raising the base empties every slot at once, until the numbers run out.
        self.table.base += self.table.size
        self.table.size = 0
        if self.table.base > MOST_KEYS:
            memset(&self.slots[0], 0, self.slots.shape[0] * sizeof(uint32_t))
            self.table.base = 1

    cdef int _allocate(self, Py_ssize_t slots, Py_ssize_t keys) except -1 with gil:
        if keys > MOST_KEYS:
            raise ValueError(f"one call can hold at most {MOST_KEYS:,} distinct tokens or n-grams")
        self.slots = grown(self.slots, slots)
        self.table.slots = &self.slots[0]
        self.keys = grown(self.keys, keys)
        self.table.keys = &self.keys[0]
        return 0


cdef inline void _lengthen_directly(
    Interner interner,
    Id* ids,
    Py_ssize_t count,
    const Id* tokens,
    const uint32_t* starts,
    bint known_only,
) noexcept nogil:
    cdef Table table = interner.table
    cdef size_t slots_per_prefix = interner.slots_per_prefix
    cdef Py_ssize_t index
    cdef uint32_t* slot
    cdef Key key
    for index in range(count):
        key = make_key(ids[index], tokens[starts[index] if starts != NULL else index])
        slot = table.slots + key.low * slots_per_prefix + key.high
        if known_only:
            ids[index] = peek(slot, table.base, table.size)
        else:
            table.keys[table.size] = key
            ids[index] = claim(slot, table.base, &table.size)
    interner.table.size = table.size
