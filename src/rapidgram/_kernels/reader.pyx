"""Reads the caller's objects into a Chunk: text, tokens or arrays of ids.

Exact str, list and tuple objects are taken here. `_inputs` converts or refuses everything else.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.list cimport PyList_GET_ITEM
from cpython.object cimport PyObject

from rapidgram._kernels.bits cimport prefetch
from rapidgram._kernels.buffers cimport CODES, ONLY_REFERENCE, PREDICTION, grown
from rapidgram._kernels.chunk cimport first_object_code, line_break_code
from rapidgram._kernels.padding cimport IdSet, is_among, strip_padding
from rapidgram._kernels.porter cimport stem_word
from rapidgram._kernels.pulse cimport STRIDE
from rapidgram._kernels.sentences cimport split_sentences
from rapidgram._kernels.text cimport (
    KEEP_CASE,
    LOWER_ALL,
    LOWER_SPECIAL,
    LOWER_WORDS,
    canonical,
    is_blank,
    lowered,
    normalized,
    view_text,
)
from rapidgram._kernels.tokenizer cimport WORDS_ONLY

from rapidgram import _inputs
from rapidgram._kernels.tokenizer import named_tokenizer


cdef extern from "Python.h":
    ctypedef struct PyASCIIObject:  # An ASCII str's characters follow this header.
        pass

cdef enum:
    PREFETCHED_TOKENS = 128

cdef dict SINGULARS = {"predictions": "prediction", "hypotheses": "hypothesis", "texts": "text"}
cdef Py_ssize_t MAX_CHARACTERS = _inputs.MAX_CHARACTERS
cdef object INVISIBLE_TOKEN = object()


cdef class Sentences:
    """A segment of ready-made tokens that is already divided into sentences."""

    def __cinit__(self, sentences):
        self.sentences = tuple(sentences)


@cython.final
cdef class Reader:
    """The immutable rules by which one metric reads its input.

    `tokenizer` is a name, a Tokenizer, a callable or None. `limit` is the most tokens a segment.
    `sentences` is "auto", "lines" or a callable. With `skips_blanks`, blank text has no tokens,
    and a blank reference beside a real one is absent.
    """

    def __cinit__(
        self,
        tokenizer,
        Py_ssize_t limit,
        *,
        bint lowercase=False,
        bint normalize=False,
        bint stem=False,
        bint skips_blanks=False,
        sentences=None,
        end_ids=(),
        ignore_ids=None,
        str collection_name not None="predictions",
    ):
        cdef Py_ssize_t index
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
        self.stem = stem
        self.skips_blanks = skips_blanks
        self.sentence_rule = sentences
        self.finds_sentences = sentences == "auto"
        self.calls_for_sentences = callable(sentences)
        self.collection_name = collection_name

        self.padding_is_stated = bool(end_ids) or ignore_ids is not None
        self.has_padding = bool(end_ids or ignore_ids)
        ends, ignored = sorted(end_ids), sorted({_inputs.LABEL_PADDING, *(ignore_ids or ())})
        self.padding_ids = grown(self.padding_ids, len(ends) + len(ignored))
        for index, value in enumerate(ends + ignored):
            self.padding_ids[index] = value
        self.padding.ends = IdSet(&self.padding_ids[0], len(ends))
        self.padding.ignored = IdSet(&self.padding_ids[0] + len(ends), len(ignored))

    def divide(self, segment):
        """Return the parts of a segment that are tokenized on their own."""
        if self.sentence_rule is None:
            return [segment]
        text = _inputs.as_text(segment, self._place(-1, PREDICTION))
        text = canonical(text, self.normalize, KEEP_CASE)
        return [] if is_blank(text) else self._sentences(text, -1, PREDICTION)

    cdef int check_rows(self, object rows, int position) except -1:
        if type(rows) is not tuple and not self.takes_text and not self.padding_is_stated:
            name = self.collection_name if position == PREDICTION else "references"
            raise _inputs.unstated_padding(_inputs.Place(name), rows)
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
            several = _inputs.text_references(references, self._place(row, ONLY_REFERENCE))
        else:
            several = _inputs.token_references(references, self._place(row, ONLY_REFERENCE))
            if type(several) is not tuple and not self.padding_is_stated:
                raise _inputs.unstated_padding(self._place(row, ONLY_REFERENCE), several)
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
                value = _inputs.as_text(value, self._place(row, position))
                chunk.texts.append(value)
            self._read_text(chunk, <str>value, segment)
        else:
            segment.form, segment.start = CODES, chunk.code_count
            if type(value) is Sentences:
                segment.length = self._add_sentences(chunk, (<Sentences>value).sentences, segment)
            else:
                segment.length = self._add_tokens(chunk, value, segment)
        chunk.volume += segment.length
        return 0

    cdef int read_ids(self, Chunk chunk, const int64_t[::1] ids, Py_ssize_t row, int position) \
            except -1:
        cdef Segment* segment = chunk.add_segment(row, position)
        segment.form, segment.start = CODES, chunk.code_count
        segment.length = self._add_ids(chunk, ids, segment)
        chunk.volume += segment.length
        return 0

    cdef int refuse(self, const Segment* segment) except -1 with gil:
        raise _inputs.too_long(self._place(segment.row, segment.position), self.limit)

    cdef object _place(self, Py_ssize_t row, int position):
        if position != PREDICTION:
            name = "references"
        elif row >= 0:
            name = self.collection_name
        else:
            name = SINGULARS[self.collection_name]
        return _inputs.Place(name, row if row >= 0 else None, position if position >= 0 else None)

    cdef int _read_text(self, Chunk chunk, str text, Segment* segment) except -1:
        cdef bint needs_lowering
        cdef str cased = normalized(text, self.normalize, self.casing, &needs_lowering)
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
        segment.length = self._add_tokens(chunk, self._call_back(prepared, segment), segment)
        if self.sentence_rule is not None:
            sentences = self._sentences(text, segment.row, segment.position)
            if sentences != [prepared]:
                tokens = [self._call_back(each, segment) for each in sentences] or [()]
                segment.sentences = self._add_sentences(chunk, tokens, segment)
        return 0

    cdef list _sentences(self, str text, Py_ssize_t row, int position):
        """Return a normalised text's sentences, each in its canonical form and none blank."""
        if self.calls_for_sentences:
            found = _inputs.splitter_output(self.sentence_rule(text), self._place(row, position))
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
        return _inputs.tokenizer_output(tokens, self._place(segment.row, segment.position))

    cdef Py_ssize_t _add_sentences(self, Chunk chunk, object sentences, Segment* segment) except -1:
        cdef Py_ssize_t start = chunk.code_count
        for tokens in sentences:
            self._add_tokens(chunk, tokens, segment)
            chunk.reserve_codes(1)
            chunk.codes[chunk.code_count] = line_break_code()
            chunk.code_count += 1
        # The final break tells the encoder to look for the others.
        return chunk.code_count - start

    cdef Py_ssize_t _add_tokens(self, Chunk chunk, object tokens, Segment* segment) except -1:
        if type(tokens) is not list and type(tokens) is not tuple:
            tokens = _inputs.as_tokens(tokens, self._place(segment.row, segment.position))
        if len(tokens) > self.limit and not self.has_padding:
            self.refuse(segment)
        if type(tokens) is not list and type(tokens) is not tuple:
            ids = as_int64(tokens)
            if ids is not None:
                return self._add_ids(chunk, ids, segment)

        cdef Py_ssize_t start = chunk.code_count
        # A token's __hash__ or __eq__ may change the caller's list, so read a snapshot.
        cdef tuple snapshot = _snapshot(tokens)
        cdef bint converts = self.callback is None and (self.normalize or self.casing != KEEP_CASE)
        if converts or self.stem:
            snapshot = self._converted(snapshot, converts)
        if self.skips_blanks and _are_blank(snapshot):
            return 0
        try:
            chunk.add_tokens(snapshot)
        except TypeError as error:
            if "unhashable" not in str(error):
                raise
            token = snapshot[chunk.code_count - start]
            raise _inputs.unhashable(token, self._place(segment.row, segment.position))
        return self._trim(chunk, start, segment) if self.has_padding else len(snapshot)

    cdef tuple _converted(self, tuple tokens, bint canonically):
        """Apply the options for text to each token that is a str. Most often none changes."""
        cdef list changed = None
        cdef Py_ssize_t index
        for index, token in enumerate(tokens):
            if isinstance(token, str):
                text = canonical(<str>token, self.normalize, self.casing) if canonically else token
                if self.stem:
                    text = stem_word(str.__str__(text))
                if text is not token:
                    changed = changed or list(tokens)
                    changed[index] = text if text or not token else INVISIBLE_TOKEN
            if index % STRIDE == STRIDE - 1:
                PyErr_CheckSignals()
        if changed is None:
            return tokens
        return tuple([token for token in changed if token is not INVISIBLE_TOKEN])

    cdef Py_ssize_t _add_ids(self, Chunk chunk, const int64_t[::1] ids, Segment* segment) except -1:
        cdef Py_ssize_t index, start = chunk.code_count
        cdef Py_ssize_t count = ids.shape[0]
        cdef int64_t value = ids[count - 1] if count else 0
        if is_among(value, self.padding.ignored):
            while count and ids[count - 1] == value:  # Most of a padded row is this run.
                count -= 1
        chunk.reserve_codes(count)
        for index in range(count):
            value = ids[index]
            if -first_object_code() < value < first_object_code():
                chunk.codes[start + index] = value
            else:
                chunk.code_count = start + index
                chunk.add_token(value)
        chunk.code_count = start + count
        return self._trim(chunk, start, segment)

    cdef Py_ssize_t _trim(self, Chunk chunk, Py_ssize_t start, Segment* segment) except -1:
        """Strip the newest codes of their padding, and count the rest."""
        cdef int64_t* codes = &chunk.codes[0] + start
        cdef Py_ssize_t count = strip_padding(self.padding, codes, chunk.code_count - start)
        if count > self.limit:
            self.refuse(segment)
        chunk.code_count = start + count
        return count

    cdef int _drop_blank_references(self, Chunk chunk, Py_ssize_t first, Py_ssize_t row) except -1:
        """Of the newest segments keep those that are not blank, or else one that is."""
        cdef Py_ssize_t index, kept = first
        if chunk.segment_count == first:
            raise _inputs.no_reference(self._place(row, ONLY_REFERENCE))
        if self.skips_blanks:
            for index in range(first, chunk.segment_count):
                chunk.segments[kept] = chunk.segments[index]
                kept += chunk.segments[index].length > 0
            chunk.segment_count = max(kept, first + 1)
        return 0


cdef object as_int64(object array):
    if array.dtype.kind == "u" and array.itemsize == 8 and array.size and int(array.max()) >> 63:
        return None
    converted = array.astype("int64", order="C", copy=False)
    return converted if converted.flags.aligned else converted.copy()


cdef inline tuple _snapshot(object tokens):
    """Copy the tokens, first fetching them all at once, since they lie scattered in memory."""
    cdef Py_ssize_t index
    if type(tokens) is list:
        for index in range(min(len(<list>tokens), PREFETCHED_TOKENS)):
            prefetch(PyList_GET_ITEM(tokens, index))
            prefetch(<char*>PyList_GET_ITEM(tokens, index) + sizeof(PyASCIIObject))
    return tuple(tokens)


cdef inline bint _are_blank(tuple tokens) except -1:
    """As are the tokens of `"".split(" ")`."""
    for token in tokens:
        if not (isinstance(token, str) and is_blank(<str>token)):
            return False
    return True


cdef inline object _first_item(object items):
    """Return the first item of an exact list or tuple, or else None."""
    return items[0] if (type(items) is list or type(items) is tuple) and len(items) else None


cdef inline bint _is_plain_tokens(object references) except -1:
    first = _first_item(references)
    return type(first) is str or type(first) is int or type(references) is Sentences


cdef inline bint _is_list_of_segments(object references, bint takes_text) except -1:
    first = _first_item(references)
    if takes_text:
        return type(first) is str
    return type(first) is list or type(first) is tuple or type(first) is Sentences
