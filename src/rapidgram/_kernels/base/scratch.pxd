cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from rapidgram._kernels.base.segments cimport Key, Segment


cdef extern from "intrinsics.h":
    # Whether this is the build with bounds checks, which spares no memory and reuses none.
    const bint IS_CHECKED "RG_CHECKED"
    const bint HAS_GIL "RG_HAS_GIL"

ctypedef fused Item:
    uint8_t
    uint32_t
    uint64_t
    int64_t
    Py_ssize_t
    double
    Key
    Segment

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


cdef class Scratch:
    # The memory of one algorithm on one thread. `Kind(pulse)` makes any subclass.
    cdef Pulse pulse

    # About how many tokens it has grown to hold. A workspace that grew large is not kept.
    cdef Py_ssize_t capacity(self) noexcept


# A view of at least `size` items: those of `view`, which may be unset, and then zeros.
cdef Item[::1] grown(Item[::1] view, Py_ssize_t size)
# At least `size` words that start a cache line, so that no vector of them lies across two: `words`,
# which may be unset, if they are enough, or else zeros.
cdef uint64_t[::1] aligned_words(uint64_t[::1] words, Py_ssize_t size)


cdef inline int beat(Pulse pulse, Py_ssize_t steps) except -1 nogil:
    """Report work done, and raise if the call was interrupted."""
    pulse.steps += steps
    return pulse.check() if pulse.steps > STEPS_BETWEEN_CHECKS else 0


cdef inline Py_ssize_t stride_end(Py_ssize_t first, Py_ssize_t count) noexcept nogil:
    """Where the stride that starts at `first` ends, in a loop over `count` probes."""
    return min(first + STRIDE, count)


cdef inline Py_ssize_t report_stride(
    Pulse pulse, Py_ssize_t first, Py_ssize_t count
) except -1 nogil:
    """Report that stride's work, and return where the next one starts."""
    beat(pulse, (stride_end(first, count) - first) * STEPS_PER_PROBE)
    return stride_end(first, count)
