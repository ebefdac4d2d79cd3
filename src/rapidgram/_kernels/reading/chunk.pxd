cimport cython
from libc.stdint cimport int64_t

from rapidgram._kernels.base.interner cimport Interner
from rapidgram._kernels.base.scratch cimport Scratch
from rapidgram._kernels.base.segments cimport Segment

ctypedef struct Row:
    # A view into a Chunk, valid until the chunk changes.
    const Segment* prediction
    const Segment* references
    Py_ssize_t reference_count
    const int64_t* codes

ctypedef struct Extent:
    Py_ssize_t segments, codes, volume, texts, tokens


@cython.final
cdef class Chunk(Scratch):
    cdef Segment[::1] segments
    cdef Py_ssize_t segment_count
    cdef int64_t[::1] codes       # ready-made tokens; equal tokens have equal codes
    cdef Py_ssize_t code_count
    cdef Py_ssize_t volume        # characters and codes in all the segments
    cdef list texts               # keeps alive each str that the caller's snapshot does not
    cdef Interner token_hashes    # with `tokens`, numbers the tokens that are not integers
    cdef list tokens

    cdef int clear(self) except -1
    cdef int drop_segments(self) except -1  # Their tokens keep their codes.
    cdef int forget_tokens(self) except -1
    cdef Extent extent(self) noexcept
    cdef int cut_back(self, Extent earlier) except -1
    cdef Segment* add_segment(self, Py_ssize_t row, int position) except NULL
    cdef int reserve_codes(self, Py_ssize_t extra) except -1
    cdef int add_token(self, object token) except -1  # Reserve room for its code first.
    cdef int add_tokens(self, tuple tokens) except -1
    # The row whose prediction is segment `first`.
    cdef Row row_at(self, Py_ssize_t first) noexcept nogil
    # Start fetching the text of these segments, as far as they exist.
    cdef void warm_cache(self, Py_ssize_t first, Py_ssize_t stop) noexcept nogil


cdef inline int64_t first_object_code() noexcept nogil:
    """Integers nearer to 0 than this are their own codes. Other tokens count up from it."""
    return <int64_t>1 << 60


cdef inline int64_t line_break_code() noexcept nogil:
    return -first_object_code()
