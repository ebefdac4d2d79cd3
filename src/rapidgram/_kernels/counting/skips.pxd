cimport cython
from libc.stdint cimport int64_t, uint32_t

from rapidgram._kernels.base.scratch cimport Scratch
from rapidgram._kernels.base.segments cimport Id


@cython.final
cdef class SkipBigramCounter(Scratch):
    cdef uint32_t[::1] heads  # by id and text: its first place in `kept`, or 0; zero between calls
    cdef uint32_t[::1] kept   # Occurrence records of both texts
    cdef int64_t[::1] unspent  # by id: a stamp for the first token, then the reference's pairs
    cdef int64_t stamp

    # Clipped matches of ordered pairs at most `reach` positions apart. Ids are below `vocabulary`.
    cdef int64_t matches(
        self,
        const Id[::1] prediction,
        const Id[::1] reference,
        Py_ssize_t vocabulary,
        Py_ssize_t reach,
    ) except -1 nogil
    cdef int _grow(self, Py_ssize_t vocabulary, Py_ssize_t tokens) except -1 with gil


cdef inline int64_t skip_bigrams_in(int64_t length, int64_t reach) noexcept nogil:
    reach = max(min(reach, length - 1), 0)
    return reach * length - reach * (reach + 1) // 2
