cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from rapidgram._kernels.base.scratch cimport Scratch
from rapidgram._kernels.base.segments cimport Id

ctypedef struct Text:
    Id* tokens  # A 0 lies before the first.
    Py_ssize_t length

ctypedef struct Shared:
    # Two texts in which only the `count` tokens that both hold are not 0.
    Text ours, theirs
    Py_ssize_t count
    Py_ssize_t reach


@cython.final
cdef class SkipBigramCounter(Scratch):
    cdef uint32_t[::1] marks  # Mark records, by id; all zero between uses
    cdef Id[::1] numbers      # the tokens of both Texts
    cdef uint64_t[::1] lines
    cdef uint32_t[::1] heads, listed
    cdef int64_t[::1] stock

    # Clipped matches of ordered pairs at most `reach` positions apart. Ids are below `vocabulary`.
    cdef int64_t matches(
        self,
        const Id[::1] prediction,
        const Id[::1] reference,
        Py_ssize_t vocabulary,
        Py_ssize_t reach,
    ) except -1 nogil
    cdef int64_t _match_in_lanes(self, Shared shared) except -1 nogil
    cdef int64_t _match_by_sweeps(self, Shared shared) except -1 nogil
    cdef int _grow(self, Py_ssize_t vocabulary, Py_ssize_t tokens) except -1 with gil


cdef inline int64_t skip_bigrams_in(int64_t length, int64_t reach) noexcept nogil:
    reach = max(min(reach, length - 1), 0)
    return reach * length - reach * (reach + 1) // 2
