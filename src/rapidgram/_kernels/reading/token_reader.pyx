"""Reads ready-made tokens and arrays of ids into a Chunk, as integer codes without padding."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.list cimport PyList_GET_ITEM
from libc.stdint cimport uint64_t

from rapidgram._kernels.base.bits cimport prefetch
from rapidgram._kernels.base.scratch cimport STRIDE, grown
from rapidgram._kernels.base.segments cimport PREDICTION
from rapidgram._kernels.reading.chunk cimport first_object_code, line_break_code
from rapidgram._kernels.reading.padding cimport IdSet, is_among, strip_padding
from rapidgram._kernels.words.canonical cimport KEEP_CASE, canonical, is_blank

from rapidgram._rules import errors, inputs


cdef extern from "Python.h":
    ctypedef struct PyASCIIObject:  # An ASCII str's characters follow this header.
        pass

cdef enum:
    PREFETCHED_TOKENS = 128
    IDS_PER_LINE = 8

cdef int64_t LABEL_PADDING = inputs.LABEL_PADDING
cdef object INVISIBLE_TOKEN = object()


cdef class TokenReader:
    cdef int set_padding(self, end_ids, ignore_ids) except -1:
        cdef Py_ssize_t index
        self.padding_is_stated = bool(end_ids) or ignore_ids is not None
        self.has_padding = bool(end_ids or ignore_ids)
        self.padding.ignored = IdSet(&LABEL_PADDING, 1)
        if not self.has_padding:
            return 0
        ends, ignored = sorted(end_ids), sorted({LABEL_PADDING, *(ignore_ids or ())})
        self.padding_ids = grown(self.padding_ids, len(ends) + len(ignored))
        for index, value in enumerate(ends + ignored):
            self.padding_ids[index] = value
        self.padding.ends = IdSet(&self.padding_ids[0], len(ends))
        self.padding.ignored = IdSet(&self.padding_ids[0] + len(ends), len(ignored))
        return 0

    cdef int refuse(self, const Segment* segment) except -1 with gil:
        raise errors.too_long(place_of(segment.row, segment.position), self.limit)

    cdef Py_ssize_t add_sentences(self, Chunk chunk, object sentences, Segment* segment) except -1:
        cdef Py_ssize_t start = chunk.code_count
        for tokens in sentences:
            self.add_tokens(chunk, tokens, segment)
            chunk.reserve_codes(1)
            chunk.codes[chunk.code_count] = line_break_code()
            chunk.code_count += 1
        # The final break tells the encoder to look for the others.
        return chunk.code_count - start

    cdef Py_ssize_t add_tokens(self, Chunk chunk, object tokens, Segment* segment) except -1:
        if type(tokens) is not list and type(tokens) is not tuple:
            tokens = inputs.as_tokens(tokens, place_of(segment.row, segment.position))
        if len(tokens) > self.limit and not self.has_padding:
            self.refuse(segment)
        if type(tokens) is not list and type(tokens) is not tuple:
            ids = as_int64(tokens)
            if ids is not None:
                return self.add_ids(chunk, ids, segment)

        cdef Py_ssize_t start = chunk.code_count
        # A token's __hash__ or __eq__ may change the caller's list, so read a snapshot.
        cdef tuple snapshot = _snapshot(tokens)
        cdef bint converts = not self.takes_text and (self.normalize or self.casing != KEEP_CASE)
        if converts or self.stemmer is not None:
            snapshot = self._converted(snapshot, converts)
        if self.skips_blanks and _are_blank(snapshot):
            return 0
        try:
            chunk.add_tokens(snapshot)
        except TypeError:
            token = snapshot[chunk.code_count - start]
            if _is_hashable(token):
                raise  # It came from a token's own comparison.
            raise errors.unhashable(token, place_of(segment.row, segment.position))
        if self.number_token is not None:
            self._renumber(chunk, start)
        return self._trim(chunk, start, segment) if self.has_padding else len(snapshot)

    cdef tuple _converted(self, tuple tokens, bint canonically):
        """Apply the options for text to each token that is a str. Most often none changes."""
        cdef list changed = None
        cdef Py_ssize_t index
        for index, token in enumerate(tokens):
            if isinstance(token, str):
                text = canonical(<str>token, self.normalize, self.casing) if canonically else token
                if self.stemmer is not None:
                    text = self.stemmer.stem_word(str.__str__(text))
                if text is not token:
                    changed = changed or list(tokens)
                    changed[index] = text if text or not token else INVISIBLE_TOKEN
            if index % STRIDE == STRIDE - 1:
                PyErr_CheckSignals()
        if changed is None:
            return tokens
        return tuple([token for token in changed if token is not INVISIBLE_TOKEN])

    cdef Py_ssize_t add_ids(self, Chunk chunk, const int64_t[::1] ids, Segment* segment) except -1:
        cdef Py_ssize_t index, start = chunk.code_count
        cdef Py_ssize_t count = ids.shape[0]
        if count and is_among(ids[count - 1], self.padding.ignored):
            count = _before_last_run(&ids[0], count)  # Most of a padded row is that run.
        chunk.reserve_codes(count)
        if count and not _copy_small(&ids[0], &chunk.codes[start], count):
            for index in range(count):
                if not -first_object_code() < ids[index] < first_object_code():
                    chunk.code_count = start + index
                    chunk.add_token(ids[index])
                    if self.number_token is not None:
                        self._renumber(chunk, start + index)
                if index % STRIDE == STRIDE - 1:
                    PyErr_CheckSignals()
        chunk.code_count = start + count
        return self._trim(chunk, start, segment)

    cdef int _renumber(self, Chunk chunk, Py_ssize_t start) except -1:
        """Swap the newest codes of tokens, which hold for one row, for lasting ones."""
        cdef Py_ssize_t index
        for index in range(start, chunk.code_count):
            if chunk.codes[index] >= first_object_code():
                number = self.number_token(chunk.tokens[chunk.codes[index] - first_object_code()])
                if number is not None:
                    chunk.codes[index] = line_break_code() - 1 - <int64_t>number
        return 0

    cdef Py_ssize_t _trim(self, Chunk chunk, Py_ssize_t start, Segment* segment) except -1:
        """Strip the newest codes of their padding, and count the rest."""
        cdef int64_t* codes = &chunk.codes[0] + start
        cdef Py_ssize_t count = strip_padding(self.padding, codes, chunk.code_count - start)
        if count > self.limit:
            self.refuse(segment)
        chunk.code_count = start + count
        return count


cdef inline Py_ssize_t _before_last_run(const int64_t* ids, Py_ssize_t count) noexcept:
    """Return the length without the last id's copies. Up to seven may be left for `_trim`."""
    cdef int64_t differences, last = ids[count - 1]
    cdef Py_ssize_t index, width = count
    while count >= IDS_PER_LINE:
        prefetch(ids + width + count - 1)  # In an array, the next row follows.
        differences = 0
        for index in range(count - IDS_PER_LINE, count):
            differences |= ids[index] ^ last
        if differences:
            break
        count -= IDS_PER_LINE
    for index in range(min(count, PREFETCHED_TOKENS) // IDS_PER_LINE + 1):
        prefetch(ids + width + index * IDS_PER_LINE)
    return count


cdef inline bint _copy_small(const int64_t* ids, int64_t* codes, Py_ssize_t count) noexcept:
    """Copy the ids, and return whether they are surely their own codes."""
    cdef uint64_t all_bits = 0, half = first_object_code() // 2
    cdef Py_ssize_t index
    for index in range(count):
        codes[index] = ids[index]
        all_bits |= <uint64_t>ids[index] + half
    return all_bits < 2 * half


cdef object place_of(Py_ssize_t row, int position):
    argument = "references"
    if position == PREDICTION:
        argument = "predictions" if row >= 0 else "prediction"
    return errors.Place(argument, row if row >= 0 else None, position if position >= 0 else None)


cdef object as_int64(object array):
    if array.dtype.kind == "u" and array.itemsize == 8 and array.size and int(array.max()) >> 63:
        return None
    converted = array.astype("int64", order="C", copy=False)
    return converted if converted.flags.aligned else converted.copy()


cdef inline tuple _snapshot(object tokens):
    """Copy the tokens, first fetching them all at once, since they lie scattered in memory."""
    cdef Py_ssize_t index
    if type(tokens) is list:
        with cython.critical_section(tokens):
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


cdef bint _is_hashable(object token) except -1:
    try:
        hash(token)
    except TypeError:
        return False
    return not getattr(token, "ndim", 0)  # A tensor has a hash, but not one of its values.
