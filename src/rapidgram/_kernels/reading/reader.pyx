"""Reads the caller's objects into a Chunk: rows, their references, and texts.

Exact str, list and tuple objects are taken here. `inputs` converts or refuses everything else.
"""

cimport cython
from cpython.object cimport PyObject

from rapidgram._kernels.base.segments cimport CODES, ONLY_REFERENCE, PREDICTION
from rapidgram._kernels.reading.token_reader cimport place_of
from rapidgram._kernels.words.canonical cimport (
    KEEP_CASE,
    LOWER_ALL,
    LOWER_SPECIAL,
    LOWER_WORDS,
    canonical,
    is_ascii,
    is_blank,
    lowered,
    normalized,
    view_text,
)
from rapidgram._kernels.words.sentences cimport split_sentences
from rapidgram._kernels.words.tokenizer cimport WORDS_ONLY

from rapidgram._kernels.words.stemmer import USUAL_STEMMER
from rapidgram._kernels.words.tokenizer import named_tokenizer
from rapidgram._rules import errors, inputs


cdef Py_ssize_t MAX_CHARACTERS = inputs.MAX_CHARACTERS


cdef class Sentences:
    """A segment of ready-made tokens that is already divided into sentences."""

    def __cinit__(self, sentences):
        self.sentences = tuple(sentences)


@cython.final
cdef class Reader(TokenReader):
    """The immutable rules by which one metric reads its input.

    `tokenizer` is a name, a Tokenizer, a callable or None. `limit` is the most tokens a segment.
    `stem` is a bool or a Stemmer.
    `sentences` is "auto", "lines" or a callable. With `skips_blanks`, blank text has no tokens,
    and a blank reference beside a real one is absent.
    `rewrite_reference` is a function that each reference's text goes through first.
    `number_token` gives a token that is no id a number that holds across rows, or else None.
    """

    def __cinit__(
        self,
        tokenizer,
        Py_ssize_t limit,
        *,
        bint lowercase=False,
        bint normalize=False,
        stem=False,
        bint skips_blanks=False,
        sentences=None,
        end_ids=(),
        ignore_ids=None,
        rewrite_reference=None,
        number_token=None,
    ):
        if isinstance(tokenizer, str):
            tokenizer = named_tokenizer(tokenizer, lowercase)
        if isinstance(tokenizer, Tokenizer):
            self.tokenizer = tokenizer
        else:
            self.callback = tokenizer
        if self.tokenizer is not None and self.tokenizer.folds_case:
            self.casing = LOWER_WORDS if self.tokenizer.char_rule == WORDS_ONLY else LOWER_SPECIAL
        else:
            self.casing = LOWER_ALL if lowercase else KEEP_CASE
        self.takes_text = tokenizer is not None
        self.limit = limit
        self.normalize = normalize
        self.stemmer = USUAL_STEMMER if stem is True else stem or None
        self.skips_blanks = skips_blanks
        self.sentence_rule = sentences
        self.finds_sentences = sentences == "auto"
        self.calls_for_sentences = callable(sentences)
        self.rewrite_reference, self.number_token = rewrite_reference, number_token
        self.set_padding(end_ids, ignore_ids)

    def divide(self, segment):
        """Return the parts of a segment that are tokenized on their own."""
        if self.sentence_rule is None:
            return [segment]
        text = inputs.as_text(segment, place_of(-1, PREDICTION))
        text = canonical(text, self.normalize, KEEP_CASE)
        return [] if is_blank(text) else self._sentences(text, -1, PREDICTION)

    cdef int check_rows(self, object rows, int position) except -1:
        if type(rows) is not tuple and not self.takes_text and not self.padding_is_stated:
            name = "predictions" if position == PREDICTION else "references"
            raise errors.unstated_padding(errors.Place(name), rows.ndim)
        return 0

    cdef int read_row(self, Chunk chunk, object prediction, object references, Py_ssize_t row) \
            except -1:
        chunk.forget_tokens()
        self.read_segment(chunk, prediction, row, PREDICTION)
        return self.read_references(chunk, references, row)

    cdef int read_references(self, Chunk chunk, object references, Py_ssize_t row) except -1:
        if type(references) is str:
            return self.read_segment(chunk, references, row, ONLY_REFERENCE)
        if not self.takes_text and _is_plain_tokens(references):
            return self.read_segment(chunk, references, row, ONLY_REFERENCE)

        if _is_list_of_segments(references, self.takes_text):
            several = tuple(references)
        elif self.takes_text:
            several = inputs.text_references(references, place_of(row, ONLY_REFERENCE))
        else:
            several = inputs.token_references(references, place_of(row, ONLY_REFERENCE))
            if type(several) is not tuple and not self.padding_is_stated:
                raise errors.unstated_padding(place_of(row, ONLY_REFERENCE), several.ndim)
        chunk.texts.append(several)

        cdef Py_ssize_t first = chunk.segment_count
        cdef int index, count = len(several)
        for index in range(count):
            reference = several[index]
            if reference is None and self.skips_blanks:
                reference = "" if self.takes_text else ()
            self.read_segment(chunk, reference, row, index if count > 1 else ONLY_REFERENCE)
        return self._drop_blank_references(chunk, first, row)

    cdef int read_reference_ids(self, Chunk chunk, const int64_t[:, ::1] ids, Py_ssize_t row) \
            except -1:
        cdef Py_ssize_t first = chunk.segment_count
        cdef int index
        for index in range(ids.shape[0]):
            self.read_ids(chunk, ids[index], row, index if ids.shape[0] > 1 else ONLY_REFERENCE)
        return self._drop_blank_references(chunk, first, row)

    cdef int read_segment(self, Chunk chunk, object value, Py_ssize_t row, int position) except -1:
        cdef Segment* segment = chunk.add_segment(row, position)
        if self.takes_text:
            if type(value) is not str or len(<str>value) > MAX_CHARACTERS:
                value = inputs.as_text(value, place_of(row, position))
                chunk.texts.append(value)
            if self.rewrite_reference is not None and position != PREDICTION:
                value = inputs.as_text(self.rewrite_reference(value), place_of(row, position))
                chunk.texts.append(value)
            self._read_text(chunk, <str>value, segment)
        else:
            segment.form, segment.start = CODES, chunk.code_count
            if type(value) is Sentences:
                segment.length = self.add_sentences(chunk, (<Sentences>value).sentences, segment)
            else:
                segment.length = self.add_tokens(chunk, value, segment)
        chunk.volume += segment.length
        return 0

    cdef int read_ids(self, Chunk chunk, const int64_t[::1] ids, Py_ssize_t row, int position) \
            except -1:
        cdef Segment* segment = chunk.add_segment(row, position)
        segment.form, segment.start = CODES, chunk.code_count
        segment.length = self.add_ids(chunk, ids, segment)
        chunk.volume += segment.length
        return 0

    cdef int _read_text(self, Chunk chunk, str text, Segment* segment) except -1:
        cdef bint needs_lowering = self.casing == LOWER_ALL
        cdef str cased = text
        if not is_ascii(text):
            cased = normalized(text, self.normalize, self.casing, &needs_lowering)
        cdef str prepared = lowered(cased, self.casing) if needs_lowering else cased
        if self.skips_blanks and is_blank(prepared):
            segment.form, segment.start, segment.length = CODES, 0, 0
            return 0
        if self.callback is not None:
            return self._tokenize(chunk, cased, prepared, segment)

        if prepared is not text:
            chunk.texts.append(prepared)
        # The encoder finds sentences itself, unless their capitals are gone.
        if self.calls_for_sentences or self.finds_sentences and needs_lowering:
            lines = "\n".join(self._sentences(cased, segment.row, segment.position))
            chunk.texts.append(lines)
            segment.sentences = <size_t><PyObject*>lines
        return view_text(prepared, segment)

    cdef int _tokenize(self, Chunk chunk, str text, str prepared, Segment* segment) except -1:
        """Call the caller's tokenizer on the text and, if there are several, on each sentence."""
        segment.form, segment.start = CODES, chunk.code_count
        segment.length = self.add_tokens(chunk, self._call_back(prepared, segment), segment)
        if self.sentence_rule is not None:
            sentences = self._sentences(text, segment.row, segment.position)
            if sentences != [prepared]:
                tokens = [self._call_back(each, segment) for each in sentences] or [()]
                segment.sentences = self.add_sentences(chunk, tokens, segment)
        return 0

    cdef list _sentences(self, str text, Py_ssize_t row, int position):
        """Return a normalised text's sentences, each in its canonical form and none blank."""
        if self.calls_for_sentences:
            found = inputs.splitter_output(self.sentence_rule(text), place_of(row, position))
            if self.callback is None:  # To a named tokenizer, a sentence is one line.
                found = [each.replace("\n", " ") for each in found]
        else:
            found = split_sentences(text) if self.finds_sentences else text.split("\n")
        cdef list prepared = [canonical(each, self.normalize, self.casing) for each in found]
        return [each for each in prepared if not is_blank(each)]

    cdef object _call_back(self, str text, Segment* segment):
        tokens = self.callback(text)
        if type(tokens) is list:
            return tuple(tokens)
        return inputs.tokenizer_output(tokens, place_of(segment.row, segment.position))

    cdef int _drop_blank_references(self, Chunk chunk, Py_ssize_t first, Py_ssize_t row) except -1:
        """Of the newest segments keep those that are not blank, or else one that is."""
        cdef Py_ssize_t index, kept = first
        if chunk.segment_count == first:
            raise errors.no_reference(place_of(row, ONLY_REFERENCE))
        if self.skips_blanks:
            for index in range(first, chunk.segment_count):
                chunk.segments[kept] = chunk.segments[index]
                kept += chunk.segments[index].length > 0
            chunk.segment_count = max(kept, first + 1)
        return 0


cdef inline object _first_item(object items):
    """Return the first item of an exact list or tuple, or else None."""
    if type(items) is list:
        with cython.critical_section(items):  # Another thread may empty it.
            return (<list>items)[0] if len(<list>items) else None
    return (<tuple>items)[0] if type(items) is tuple and len(<tuple>items) else None


cdef inline bint _is_plain_tokens(object references) except -1:
    first = _first_item(references)
    return type(first) is str or type(first) is int or type(references) is Sentences


cdef inline bint _is_list_of_segments(object references, bint takes_text) except -1:
    first = _first_item(references)
    if takes_text:
        return type(first) is str
    return type(first) is list or type(first) is tuple or type(first) is Sentences
