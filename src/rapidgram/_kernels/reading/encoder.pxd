cimport cython
from libc.stdint cimport int64_t

from rapidgram._kernels.base.scratch cimport Scratch
from rapidgram._kernels.base.segments cimport Id, Segment, Span
from rapidgram._kernels.reading.chunk cimport Row
from rapidgram._kernels.reading.reader cimport Reader
from rapidgram._kernels.words.splitter cimport Splitter
from rapidgram._kernels.words.tokenizer cimport ISOLATE_ALL
from rapidgram._kernels.words.vocabulary cimport Vocabulary

cdef enum Units:
    TOKENS
    TOKENS_BY_SENTENCE  # each of the reader's sentences is tokenized on its own
    CHARS               # without whitespace
    CHARS_AND_SPACES


@cython.final
cdef class Encoder(Scratch):
    # Segment k is ids[bounds[k]:bounds[k + 1]]. All segments share the vocabulary.
    cdef Id[::1] ids
    cdef Py_ssize_t[::1] bounds
    cdef Py_ssize_t count
    # Sentence s is ids[sentence_bounds[s]:sentence_bounds[s + 1]], and none is empty. Segment k
    # has the sentences from first_sentences[k] up to first_sentences[k + 1].
    cdef Py_ssize_t[::1] sentence_bounds, first_sentences
    cdef Py_ssize_t sentence_count
    cdef bint same_as_whole  # tokenizing by sentence gave the ids that TOKENS would
    cdef Py_ssize_t total
    cdef Vocabulary vocabulary
    cdef Splitter splitter

    cdef void clear(self) noexcept nogil
    cdef void drop_segments(self) noexcept nogil  # Their vocabulary stays.
    cdef int append(
        self, Reader reader, const Segment* segment, const int64_t* codes, Units units
    ) except -1 nogil
    # Clear, then append the prediction, as segment 0, and the references.
    cdef int encode(self, Reader reader, const Row* row, Units units) except -1 nogil

    cdef int _append_chars(self, Reader reader, const Segment* text, bint spaces) except -1 nogil
    cdef int _append_words(self, Reader reader, const Segment* text) except -1 nogil
    cdef int _append_sentences(self, Reader reader, const Segment* text) except -1 nogil
    cdef int _append_lines(self, Reader reader, const Segment* text) except -1 nogil
    cdef int _append_codes(self, const int64_t* codes, Py_ssize_t count) except -1 nogil
    cdef int _append_coded_lines(self, const int64_t* codes, Py_ssize_t count) except -1 nogil
    cdef int _end_sentence(self) except -1 nogil
    cdef int _grow(self, Py_ssize_t extra_ids) except -1 with gil


cdef inline Units quickest_units(Reader reader) noexcept:
    """Return CHARS if those are the reader's tokens, as they stand."""
    if reader.tokenizer is None or reader.tokenizer.char_rule != ISOLATE_ALL:
        return TOKENS
    return TOKENS if reader.tokenizer.folds_case or reader.stemmer is not None else CHARS


cdef inline Py_ssize_t length_of(Encoder encoder, Py_ssize_t segment) noexcept nogil:
    return encoder.bounds[segment + 1] - encoder.bounds[segment]


cdef inline Span sentences_of(Encoder encoder, Py_ssize_t segment) noexcept nogil:
    return Span(encoder.first_sentences[segment], encoder.first_sentences[segment + 1])
