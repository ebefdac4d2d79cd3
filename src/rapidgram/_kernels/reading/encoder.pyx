"""Turns segments into one flat array of token ids, with the bounds of segments and sentences."""

cimport cython
from libc.string cimport memchr

from rapidgram._kernels.base.scratch cimport STRIDE, Pulse, beat, grown, report_stride, stride_end
from rapidgram._kernels.base.segments cimport CODES, LATIN1
from rapidgram._kernels.reading.chunk cimport line_break_code
from rapidgram._kernels.words.canonical cimport char_at, text_slice, view_text_at
from rapidgram._kernels.words.sentences cimport find_sentence
from rapidgram._kernels.words.unicode cimport TRAIT_WHITESPACE, traits

cdef enum:
    BYTES_PER_TOKEN = 16  # of spelled text, with the room reserved beside it


@cython.final
cdef class Encoder(Scratch):
    def __cinit__(self, Pulse pulse not None):
        self.vocabulary = Vocabulary(pulse)
        self.splitter = Splitter(pulse)
        self._grow(0)

    cdef Py_ssize_t capacity(self) noexcept:
        return max(self.ids.shape[0], self.splitter.spelled.shape[0] // BYTES_PER_TOKEN)

    cdef void clear(self) noexcept nogil:
        self.drop_segments()
        self.splitter.used = 0
        self.vocabulary.clear()

    cdef void drop_segments(self) noexcept nogil:
        self.count = self.sentence_count = self.total = 0
        self.same_as_whole = True

    cdef int encode(self, Reader reader, const Row* row, Units units) except -1 nogil:
        cdef Py_ssize_t index
        self.clear()
        self.append(reader, row.prediction, row.codes, units)
        for index in range(row.reference_count):
            self.append(reader, row.references + index, row.codes, units)
        return 0

    cdef int append(
        self, Reader reader, const Segment* segment, const int64_t* codes, Units units
    ) except -1 nogil:
        if self.count + 1 >= self.first_sentences.shape[0]:
            self._grow(0)

        if segment.form == CODES:
            codes += segment.start
            if units == TOKENS_BY_SENTENCE and segment.sentences:
                self._append_coded_lines(codes + segment.length, segment.sentences)
                self.same_as_whole = False
            elif segment.length and codes[segment.length - 1] == line_break_code():
                self._append_coded_lines(codes, segment.length)
            else:
                self._append_codes(codes, segment.length)
        elif units == TOKENS:
            self._append_words(reader, segment)
        elif units == TOKENS_BY_SENTENCE:
            self._append_sentences(reader, segment)
        else:
            self._append_chars(reader, segment, units == CHARS_AND_SPACES)

        if self.total - self.bounds[self.count] > reader.limit:
            reader.refuse(segment)
        self._end_sentence()
        self.count += 1
        self.bounds[self.count] = self.total
        self.first_sentences[self.count] = self.sentence_count
        return 0

    cdef int _append_chars(self, Reader reader, const Segment* text, bint spaces) except -1 nogil:
        cdef Py_ssize_t start = 0
        cdef Segment part
        while start < text.length:
            part = text_slice(text, start, stride_end(start, text.length))
            self.total += self.vocabulary.number_chars(&part, spaces, _room(self, part.length))
            if self.total - self.bounds[self.count] > reader.limit:
                reader.refuse(text)
            beat(self.pulse, part.length)
            start += STRIDE
        return 0

    cdef int _append_words(self, Reader reader, const Segment* text) except -1 nogil:
        cdef Py_ssize_t allowed = reader.limit - (self.total - self.bounds[self.count])
        cdef Py_ssize_t words = self.splitter.split(reader.tokenizer, text, allowed)
        cdef Py_ssize_t first = 0, count
        if words > allowed:
            reader.refuse(text)
        beat(self.pulse, text.length + 1)
        while first < words:
            count = stride_end(first, words) - first
            self.total += self.vocabulary.number_words(
                self.splitter, first, count, reader.stemmer, _room(self, count)
            )
            first = report_stride(self.pulse, first, words)
        return 0

    cdef int _append_sentences(self, Reader reader, const Segment* text) except -1 nogil:
        cdef Span span = Span(0, 0)
        cdef Segment part = text[0]
        self.same_as_whole &= not (reader.tokenizer.heeds_ends or text.sentences)
        if text.sentences:
            view_text_at(text.sentences, &part)
        if text.sentences or not reader.finds_sentences:
            return self._append_lines(reader, &part)

        while span.stop < text.length and find_sentence(text, span.stop, &span, self.pulse):
            part = text_slice(text, span.start, span.stop)
            self._append_words(reader, &part)
            self._end_sentence()
            if not reader.tokenizer.cuts_at_marks and span.stop < text.length:
                self.same_as_whole &= traits(char_at(text, span.stop)) & TRAIT_WHITESPACE != 0
        return 0

    cdef int _append_lines(self, Reader reader, const Segment* text) except -1 nogil:
        cdef Py_ssize_t start = 0
        cdef Segment line
        while start < text.length:
            line = text_slice(text, start, _line_end(text, start))
            self._append_words(reader, &line)
            self._end_sentence()
            start += line.length + 1
        return 0

    cdef int _append_codes(self, const int64_t* codes, Py_ssize_t count) except -1 nogil:
        cdef Py_ssize_t first = 0, size
        while first < count:
            size = stride_end(first, count) - first
            self.vocabulary.number_codes(codes + first, size, _room(self, size))
            self.total += size
            first = report_stride(self.pulse, first, count)
        return 0

    cdef int _append_coded_lines(self, const int64_t* codes, Py_ssize_t count) except -1 nogil:
        cdef Py_ssize_t index, start = 0
        for index in range(count):
            if codes[index] == line_break_code():
                self._append_codes(codes + start, index - start)
                self._end_sentence()
                start = index + 1
        return 0

    cdef int _end_sentence(self) except -1 nogil:
        if self.total > self.sentence_bounds[self.sentence_count]:
            if self.sentence_count + 1 >= self.sentence_bounds.shape[0]:
                self._grow(0)
            self.sentence_count += 1
            self.sentence_bounds[self.sentence_count] = self.total
        return 0

    cdef int _grow(self, Py_ssize_t extra_ids) except -1 with gil:
        self.ids = grown(self.ids, self.total + extra_ids + 1)
        self.bounds = grown(self.bounds, self.count + 2)
        self.first_sentences = grown(self.first_sentences, self.count + 2)
        self.sentence_bounds = grown(self.sentence_bounds, self.sentence_count + 2)
        return 0


cdef inline Id* _room(Encoder encoder, Py_ssize_t extra) except NULL nogil:
    """Return the end of the ids, with room behind it for `extra` more."""
    if encoder.total + extra >= encoder.ids.shape[0]:
        encoder._grow(extra)
    return &encoder.ids[encoder.total]


cdef inline Py_ssize_t _line_end(const Segment* text, Py_ssize_t start) noexcept nogil:
    cdef size_t newline
    if text.form <= LATIN1:
        newline = <size_t>memchr(<const char*>text.start + start, c"\n", text.length - start)
        return <Py_ssize_t>(newline - text.start) if newline else text.length
    while start < text.length and char_at(text, start) != c"\n":
        start += 1
    return start
