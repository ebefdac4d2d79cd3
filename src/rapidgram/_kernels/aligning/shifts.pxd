cimport cython

from rapidgram._kernels.aligning.edit_distance cimport BandedDistance
from rapidgram._kernels.base.scratch cimport Scratch
from rapidgram._kernels.base.segments cimport Id

cdef enum:
    # The published limits of the search. Scores depend on each.
    LONGEST_PHRASE = 10
    FURTHEST_MATCH = 50
    MOST_CANDIDATES = 1000

ctypedef struct Shift:
    # Move words[start:start + length] to `target`.
    int start
    int length
    int target


@cython.final
cdef class ShiftSearch(Scratch):
    cdef BandedDistance table
    cdef Id[::1] words, shifted  # the prediction so far, and a copy on which to try a shift
    cdef Py_ssize_t[::1] our_errors, their_errors, consumed
    # Chains through the reference: by id, a position of that word; by position, the next one.
    cdef Py_ssize_t[::1] nearest, following
    cdef Shift[MOST_CANDIDATES] candidates
    cdef Py_ssize_t count, allowed

    # The shifts, insertions, deletions and substitutions that turn the prediction into the
    # reference. Ids are below `vocabulary`.
    cdef Py_ssize_t edits(
        self, const Id[::1] prediction, const Id[::1] reference, Py_ssize_t vocabulary
    ) except -1 nogil

    cdef int _list_candidates(self) except -1 nogil
    cdef void _list_phrases(self, Py_ssize_t ours, Py_ssize_t theirs) noexcept nogil
    cdef Py_ssize_t _try_candidates(self, Py_ssize_t distance, Shift* best) except -1 nogil
    cdef int _grow(self, Py_ssize_t tokens, Py_ssize_t vocabulary) except -1 with gil
