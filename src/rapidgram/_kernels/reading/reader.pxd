cimport cython
from libc.stdint cimport int64_t

from rapidgram._kernels.base.segments cimport Segment
from rapidgram._kernels.reading.chunk cimport Chunk
from rapidgram._kernels.reading.token_reader cimport TokenReader
from rapidgram._kernels.words.tokenizer cimport Tokenizer


cdef class Sentences:
    cdef tuple sentences


@cython.final
cdef class Reader(TokenReader):
    cdef Tokenizer tokenizer   # None unless the kernels do the tokenizing
    cdef object callback       # the caller's tokenizer, or None
    cdef object rewrite_reference
    cdef object sentence_rule  # None if the metric has no use for sentences
    cdef bint finds_sentences, calls_for_sentences

    # Refuse a collection from `inputs.as_rows` that may hold padding of which nothing was said.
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

    cdef int _read_text(self, Chunk chunk, str text, Segment* segment) except -1
    cdef int _tokenize(self, Chunk chunk, str text, str prepared, Segment* segment) except -1
    cdef list _sentences(self, str text, Py_ssize_t row, int position)
    cdef object _call_back(self, str text, Segment* segment)
    cdef int _drop_blank_references(self, Chunk chunk, Py_ssize_t first, Py_ssize_t row) except -1
