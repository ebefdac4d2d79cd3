"""Reads the caller's objects into a Chunk: text, tokens or arrays of ids.

Exact str, list and tuple objects are taken here. `_inputs` converts or refuses everything else.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.list cimport PyList_GET_ITEM

from rapidgram._kernels.bits cimport prefetch
from rapidgram._kernels.buffers cimport CODES, ONLY_REFERENCE, PREDICTION, grown
from rapidgram._kernels.chunk cimport first_object_code, line_break_code
from rapidgram._kernels.padding cimport drop_ignored, is_among, length_before
from rapidgram._kernels.porter cimport stem_word
from rapidgram._kernels.pulse cimport STRIDE
from rapidgram._kernels.text cimport KEEP_CASE, LOWER_ALL, LOWER_SPECIAL, canonical, view_text

from rapidgram import _inputs
from rapidgram._kernels.tokenizer import named_tokenizer


cdef extern from "Python.h":
    ctypedef struct PyASCIIObject:  # An ASCII str's characters follow this header.
        pass

cdef enum:
    PREFETCHED_TOKENS = 128

cdef dict SINGULARS = {"predictions": "prediction", "hypotheses": "hypothesis", "texts": "text"}
cdef Py_ssize_t MAX_CHARACTERS = _inputs.MAX_CHARACTERS


cdef class Sentences:
    """A segment of ready-made tokens that is already divided into sentences."""

    def __cinit__(self, sentences):
        self.sentences = tuple(sentences)


@cython.final
cdef class Reader:
    """The immutable rules by which one metric reads its input.

    `tokenizer` is a name, a Tokenizer, a callable or None. `limit` is the most tokens a segment.
    """

    def __cinit__(
        self,
        tokenizer,
        Py_ssize_t limit,
        *,
        bint lowercase=False,
        bint normalize=False,
        bint stem=False,
        bint reads_lines=False,
        end_id=None,
        ignore_ids=(),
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
            self.casing = LOWER_SPECIAL
        else:
            self.casing = LOWER_ALL if lowercase else KEEP_CASE
        self.takes_text = tokenizer is not None
        self.limit = limit
        self.normalize = normalize
        self.stem = stem
        self.reads_lines = reads_lines
        self.collection_name = collection_name

        self.has_end_id = end_id is not None
        self.end_id = end_id or 0
        if ignore_ids:
            self.ignored_count = len(ignore_ids)
            self.ignored_ids = grown(self.ignored_ids, self.ignored_count)
            for index, ignored in enumerate(sorted(ignore_ids)):
                self.ignored_ids[index] = ignored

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
        chunk.texts.append(several)

        cdef Py_ssize_t first = chunk.segment_count
        cdef int index, count = len(several)
        for index in range(count):
            self.read_segment(chunk, several[index], row, index if count > 1 else ONLY_REFERENCE)
        if type(several) is not tuple:
            self._drop_padding_references(chunk, first, row)
        return 0

    cdef int read_reference_ids(self, Chunk chunk, const int64_t[:, ::1] ids, Py_ssize_t row) \
            except -1:
        cdef Py_ssize_t first = chunk.segment_count
        cdef int index
        for index in range(ids.shape[0]):
            self.read_ids(chunk, ids[index], row, index if ids.shape[0] > 1 else ONLY_REFERENCE)
        return self._drop_padding_references(chunk, first, row)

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
        cdef str prepared = canonical(text, self.normalize, self.casing)
        if self.callback is None:
            if prepared is not text:
                chunk.texts.append(prepared)
            return view_text(prepared, segment)

        segment.form, segment.start = CODES, chunk.code_count
        segment.length = self._add_tokens(chunk, self._call_back(prepared, segment), segment)
        if self.reads_lines and "\n" in prepared:
            lines = [self._call_back(line, segment) for line in prepared.split("\n") if line]
            segment.lines_length = self._add_sentences(chunk, lines, segment)
        return 0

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
        if len(tokens) > self.limit and not self.has_end_id and not self.ignored_count:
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
        try:
            chunk.add_tokens(snapshot)
        except TypeError as error:
            if "unhashable" not in str(error):
                raise
            token = snapshot[chunk.code_count - start]
            raise _inputs.unhashable(token, self._place(segment.row, segment.position))
        return self._trim(chunk, start, segment)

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
                    changed[index] = text
            if index % STRIDE == STRIDE - 1:
                PyErr_CheckSignals()
        return tokens if changed is None else tuple(changed)

    cdef Py_ssize_t _add_ids(self, Chunk chunk, const int64_t[::1] ids, Segment* segment) except -1:
        cdef Py_ssize_t index, start = chunk.code_count
        cdef Py_ssize_t count = ids.shape[0]
        cdef int64_t value = ids[count - 1] if count else 0
        if self.ignored_count and is_among(value, &self.ignored_ids[0], self.ignored_count):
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
        """Cut the newest codes before the end id, drop the ignored ids, and count the rest."""
        cdef int64_t* codes = &chunk.codes[0] + start
        cdef Py_ssize_t count = chunk.code_count - start
        if self.has_end_id:
            count = length_before(codes, count, self.end_id)
        if self.ignored_count:
            count = drop_ignored(codes, count, &self.ignored_ids[0], self.ignored_count)
        if count > self.limit:
            self.refuse(segment)
        chunk.code_count = start + count
        return count

    cdef int _drop_padding_references(self, Chunk chunk, Py_ssize_t first, Py_ssize_t row) \
            except -1:
        cdef Py_ssize_t index, kept = first
        for index in range(first, chunk.segment_count):
            chunk.segments[kept] = chunk.segments[index]
            kept += chunk.segments[index].length > 0
        chunk.segment_count = kept
        if kept == first:
            raise _inputs.no_reference(self._place(row, ONLY_REFERENCE))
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
