cimport cython
from libc.stdint cimport uint32_t, uint64_t

from rapidgram._kernels.buffers cimport Id
from rapidgram._kernels.interner cimport Interner
from rapidgram._kernels.pulse cimport Pulse

cdef enum Pooling:
    ONE_REFERENCE
    FIRST_REFERENCE  # of several; the calls for the others say NEXT_REFERENCE
    NEXT_REFERENCE

ctypedef struct Grams:
    # The n-grams of one text that may still match: where each starts, and its id.
    uint32_t* starts
    Id* ids
    Py_ssize_t count


@cython.final
cdef class NgramCounter:
    cdef Py_ssize_t[::1] matches  # by order - 1; read it through `matches_of`
    cdef Py_ssize_t orders        # how many items of `matches` are set
    cdef Pulse pulse
    cdef uint64_t[::1] matched    # several references: by order, a bit for each matched n-gram
    cdef uint64_t[::1] masks, gram_masks
    cdef Interner interner
    cdef uint32_t[::1] starts, gram_ids, tallies

    # Count the clipped matches of each order up to `orders`. Ids are below `vocabulary`.
    cdef int clip(
        self,
        const Id[::1] prediction,
        const Id[::1] reference,
        Py_ssize_t vocabulary,
        Py_ssize_t orders,
        Pooling pooling,
    ) except -1 nogil

    cdef int _clip_by_chaining(
        self,
        const Id[::1] prediction,
        const Id[::1] reference,
        Py_ssize_t vocabulary,
        Pooling pooling,
    ) except -1 nogil
    cdef int _grow(self, Py_ssize_t tokens, Py_ssize_t vocabulary, Py_ssize_t matched_words) \
        except -1 with gil


cdef inline Py_ssize_t matches_of(NgramCounter counter, Py_ssize_t order) noexcept nogil:
    return counter.matches[order - 1] if order <= counter.orders else 0


cdef inline Py_ssize_t ngrams_in(Py_ssize_t length, Py_ssize_t order) noexcept nogil:
    return max(length - order + 1, 0)
