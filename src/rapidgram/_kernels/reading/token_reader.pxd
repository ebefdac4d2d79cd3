from libc.stdint cimport int64_t

from rapidgram._kernels.base.segments cimport Segment
from rapidgram._kernels.reading.chunk cimport Chunk
from rapidgram._kernels.reading.padding cimport Padding
from rapidgram._kernels.words.canonical cimport Casing
from rapidgram._kernels.words.stemmer cimport Stemmer


cdef class TokenReader:
    # The half of a Reader that deals in tokens.
    cdef bint takes_text  # then the tokens come from the caller's tokenizer
    cdef bint normalize, skips_blanks
    cdef Stemmer stemmer  # or None
    cdef Casing casing
    cdef Py_ssize_t limit
    cdef object number_token
    # Arrays always lose their padding; other tokens, only if the metric names some.
    cdef Padding padding
    cdef bint padding_is_stated, has_padding
    cdef int64_t[::1] padding_ids  # the memory behind `padding`

    cdef int set_padding(self, end_ids, ignore_ids) except -1
    # Raise the error for a segment with too many tokens.
    cdef int refuse(self, const Segment* segment) except -1 with gil
    # Each appends codes to the chunk and returns how many. `segment` names the place in errors.
    cdef Py_ssize_t add_sentences(self, Chunk chunk, object sentences, Segment* segment) except -1
    cdef Py_ssize_t add_tokens(self, Chunk chunk, object tokens, Segment* segment) except -1
    cdef Py_ssize_t add_ids(self, Chunk chunk, const int64_t[::1] ids, Segment* segment) except -1

    cdef tuple _converted(self, tuple tokens, bint canonically)
    cdef int _renumber(self, Chunk chunk, Py_ssize_t start) except -1
    cdef Py_ssize_t _trim(self, Chunk chunk, Py_ssize_t start, Segment* segment) except -1


# The Place for a segment's `row` and `position`.
cdef object place_of(Py_ssize_t row, int position)
# An integer array as contiguous int64, or None if some value would not fit.
cdef object as_int64(object array)
