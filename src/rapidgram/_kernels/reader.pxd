cimport cython
from libc.stdint cimport int64_t

from rapidgram._kernels.buffers cimport Segment
from rapidgram._kernels.chunk cimport Chunk
from rapidgram._kernels.padding cimport Padding
from rapidgram._kernels.text cimport Casing
from rapidgram._kernels.tokenizer cimport Tokenizer


cdef class Sentences:
    cdef readonly tuple sentences


@cython.final
cdef class Reader:
    cdef Tokenizer tokenizer  # None unless the kernels do the tokenizing
    cdef object callback      # the caller's tokenizer, or None
    cdef bint takes_text
    cdef bint normalize, stem, skips_blanks
    cdef Casing casing
    cdef object sentence_rule  # None if the metric has no use for sentences
    cdef bint finds_sentences, calls_for_sentences
    cdef Py_ssize_t limit
    # Arrays always lose their padding; other tokens, only if the metric names some.
    cdef Padding padding
    cdef bint padding_is_stated, has_padding
    cdef int64_t[::1] padding_ids  # the memory behind `padding`
    cdef str collection_name

    # Refuse a collection from `_inputs.as_rows` that may hold padding of which nothing was said.
    cdef int check_rows(self, object rows, int position) except -1
    # Each appends to the chunk. `row` and `position` name the place in errors, as in a Segment.
    # A str passed directly must outlive the chunk's use; the chunk keeps nested ones alive.
    cdef int read_segment(self, Chunk chunk, object value, Py_ssize_t row, int position) except -1
    cdef int read_row(self, Chunk chunk, object prediction, object references, Py_ssize_t row) \
        except -1
    cdef int read_ids(self, Chunk chunk, const int64_t[::1] ids, Py_ssize_t row, int position) \
        except -1
    cdef int read_references(self, Chunk chunk, object references, Py_ssize_t row) except -1
    cdef int read_reference_ids(self, Chunk chunk, const int64_t[:, ::1] ids, Py_ssize_t row) \
        except -1
    # Raise the error for a segment with too many tokens.
    cdef int refuse(self, const Segment* segment) except -1 with gil

    cdef object _place(self, Py_ssize_t row, int position)
    cdef int _read_text(self, Chunk chunk, str text, Segment* segment) except -1
    cdef int _tokenize(self, Chunk chunk, str text, str prepared, Segment* segment) except -1
    cdef list _sentences(self, str text, Py_ssize_t row, int position)
    cdef Py_ssize_t _add_tokens(self, Chunk chunk, object tokens, Segment* segment) except -1
    cdef tuple _converted(self, tuple tokens, bint canonically)
    cdef Py_ssize_t _add_sentences(self, Chunk chunk, object sentences, Segment* segment) except -1
    cdef Py_ssize_t _add_ids(self, Chunk chunk, const int64_t[::1] ids, Segment* segment) except -1
    cdef Py_ssize_t _trim(self, Chunk chunk, Py_ssize_t start, Segment* segment) except -1
    cdef object _call_back(self, str text, Segment* segment)
    cdef int _drop_blank_references(self, Chunk chunk, Py_ssize_t first, Py_ssize_t row) except -1


# An integer array as contiguous int64, or None if some value would not fit.
cdef object as_int64(object array)
