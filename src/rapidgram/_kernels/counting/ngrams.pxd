cimport cython
from libc.stdint cimport uint32_t, uint64_t

from rapidgram._kernels.base.interner cimport Interner
from rapidgram._kernels.base.scratch cimport Scratch
from rapidgram._kernels.base.segments cimport Id

cdef enum Pooling:
    ONE_REFERENCE
    FIRST_REFERENCE  # of several; the calls for the others say NEXT_REFERENCE
    NEXT_REFERENCE

ctypedef struct Matches:
    # Read it through `matches_of`. The orders beyond these have no n-gram.
    const Py_ssize_t* by_order
    Py_ssize_t orders
    Py_ssize_t lcs  # its length, if that was asked for and the same masks could give it; or -1


@cython.final
cdef class NgramCounter(Scratch):
    cdef Py_ssize_t[::1] matches  # by order - 1
    cdef Matches result
    cdef uint64_t[::1] matched    # several references: by order, a bit for each matched n-gram
    cdef uint64_t[::1] masks, gram_masks, bin_table
    cdef Interner interner
    cdef uint32_t[::1] starts, gram_ids, tallies

    # Count the clipped matches of each order up to `orders`. Ids are below `vocabulary`.
    # The result holds until the next call.
    cdef const Matches* clip(
        self,
        const Id[::1] prediction,
        const Id[::1] reference,
        Py_ssize_t vocabulary,
        Py_ssize_t orders,
        Pooling pooling,
        bint with_lcs=*,
    ) except NULL nogil

    cdef bint _clip_by_bins(
        self,
        const Id[::1] prediction,
        const Id[::1] reference,
        Py_ssize_t vocabulary,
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


cdef inline Py_ssize_t matches_of(const Matches* matches, Py_ssize_t order) noexcept nogil:
    return matches.by_order[order - 1] if order <= matches.orders else 0


cdef inline Py_ssize_t ngrams_in(Py_ssize_t length, Py_ssize_t order) noexcept nogil:
    return max(length - order + 1, 0)
