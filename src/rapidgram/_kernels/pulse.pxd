cimport cython

cdef enum:
    # A step is about a nanosecond of work, so a thread looks up every 10 to 30 ms.
    STEPS_BETWEEN_CHECKS = 1 << 23
    # What one look-up costs in a hash table too large for the cache.
    STEPS_PER_PROBE = 16
    # Loops that probe such a table report after this many items.
    STRIDE = 1 << 14


@cython.final
cdef class Pulse:
    cdef Py_ssize_t steps
    cdef list cancellations  # shared by the threads of one call; any item stops them all

    cdef int check(self) except -1 with gil


cdef inline int beat(Pulse pulse, Py_ssize_t steps) except -1 nogil:
    """Report work done, and raise if the call was interrupted."""
    pulse.steps += steps
    return pulse.check() if pulse.steps > STEPS_BETWEEN_CHECKS else 0
