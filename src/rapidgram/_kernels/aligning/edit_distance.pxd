cimport cython
from libc.stdint cimport uint8_t, uint64_t

from rapidgram._kernels.base.scratch cimport Scratch
from rapidgram._kernels.base.segments cimport Id

ctypedef struct Deltas:
    # Part of a row of the table: a bit where a cell is one more, or one less, than the one before.
    uint64_t rises
    uint64_t falls

ctypedef struct Step:
    # What one word of the prediction does to one strip.
    uint64_t band        # where it may match
    Deltas deltas        # of its row
    uint64_t level       # where a cell equals the one above and to the left
    uint64_t from_above  # where a cell is one more than the one above

ctypedef struct Strip:
    # 64 words of the reference, and the words of the prediction whose band reaches them.
    Py_ssize_t first_word
    Py_ssize_t stop_word
    Py_ssize_t first_step

ctypedef struct Trace:
    # For each position of the two texts, the nearest from there on that has no match, or the end.
    Py_ssize_t* our_errors
    Py_ssize_t* their_errors
    # For each prefix of the reference, how many words of the prediction go with it.
    Py_ssize_t* consumed


@cython.final
cdef class BandedDistance(Scratch):
    cdef const Id* reference
    cdef Py_ssize_t length, reference_length, strip_count
    cdef Py_ssize_t reach           # of the band, on either side of the diagonal
    cdef Py_ssize_t[::1] diagonals  # by row: the column at the middle of its band
    cdef uint64_t[::1] masks        # of one strip: that which `marked` numbers, or none if it is -1
    cdef Py_ssize_t marked
    cdef uint8_t[::1] carries       # by word: what its row passes from one strip to the next
    cdef Py_ssize_t[::1] strip_memory
    cdef uint64_t[::1] step_memory
    cdef Strip* strips
    cdef Step* steps

    # Get ready for predictions of this length. Neither text is empty, and ids are below
    # `vocabulary`. The reference must stay in place until `finish`.
    cdef int start(self, Py_ssize_t length, const Id[::1] reference, Py_ssize_t vocabulary) \
        except -1 nogil
    cdef void finish(self) noexcept nogil
    # Each returns the distance of words whose first `same` are those that were last recorded.
    cdef Py_ssize_t record(self, const Id* words, Py_ssize_t same) except -1 nogil
    cdef Py_ssize_t distance(self, const Id* words, Py_ssize_t same) except -1 nogil
    # Follow the cheapest edits of the recorded words.
    cdef void trace(self, const Id* words, Trace trace) noexcept nogil

    cdef Py_ssize_t _lay_out_strips(self) noexcept nogil
    cdef void _set_bands(self) noexcept nogil
    cdef void _select(self, Py_ssize_t strip) noexcept nogil
    cdef bint _is_in_band(self, Py_ssize_t row, Py_ssize_t column) noexcept nogil
    cdef int _grow(self, Py_ssize_t vocabulary, Py_ssize_t steps) except -1 with gil
