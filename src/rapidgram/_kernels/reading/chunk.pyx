"""Some rows of input, in a form that the kernels can read without the GIL."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.long cimport PyLong_AsLongLongAndOverflow
from cpython.number cimport PyIndex_Check, PyNumber_Check, PyNumber_Index
from cpython.object cimport Py_EQ, PyObject, PyObject_RichCompareBool
from cpython.tuple cimport PyTuple_GET_ITEM
from libc.string cimport memcmp

from rapidgram._kernels.base.bits cimport prefetch
from rapidgram._kernels.base.interner cimport intern, make_key
from rapidgram._kernels.base.scratch cimport STRIDE, Pulse, grown
from rapidgram._kernels.base.segments cimport ASCII, CODES, PREDICTION, Id, Key
from rapidgram._kernels.words.canonical cimport view_text_at


cdef extern from "Python.h":
    # Borrowed throughout, since counting references would be half the cost of a token.
    PyObject* PyList_GET_ITEM(PyObject* items, Py_ssize_t index) noexcept
    Py_ssize_t PyList_GET_SIZE(PyObject* items) noexcept
    int PyList_Append(PyObject* items, object item) except -1
    bint _is_str "PyUnicode_CheckExact"(PyObject* token) noexcept

cdef enum:
    PREFETCHED_LINES = 6  # The processor takes over from there in a longer text.
    CODES_PER_TOKEN = 16  # A token in the encoder takes as much memory as this many codes.


@cython.final
cdef class Chunk(Scratch):
    def __cinit__(self, Pulse pulse not None):
        self.texts = []
        self.tokens = []
        self.token_hashes = Interner(pulse)
        self.reserve_codes(1)

    cdef Py_ssize_t capacity(self) noexcept:
        return max(self.segments.shape[0], self.codes.shape[0] // CODES_PER_TOKEN)

    cdef int clear(self) except -1:
        self.drop_segments()
        return self.forget_tokens()

    cdef int drop_segments(self) except -1:
        self.segment_count = self.code_count = self.volume = 0
        if self.texts:
            self.texts.clear()
        return 0

    cdef int forget_tokens(self) except -1:
        """Start numbering tokens afresh. Later codes cannot be compared with earlier ones."""
        if self.tokens:
            self.token_hashes.clear()
            self.tokens.clear()
        return 0

    cdef Extent extent(self) noexcept:
        return Extent(
            self.segment_count, self.code_count, self.volume, len(self.texts), len(self.tokens)
        )

    cdef int cut_back(self, Extent earlier) except -1:
        cdef tuple tokens = tuple(self.tokens[:earlier.tokens])
        self.forget_tokens()
        self.add_tokens(tokens)  # In the same order, they get the same codes.
        del self.texts[earlier.texts:]
        self.segment_count, self.code_count = earlier.segments, earlier.codes
        self.volume = earlier.volume
        return 0

    cdef Segment* add_segment(self, Py_ssize_t row, int position) except NULL:
        if self.segment_count == self.segments.shape[0]:
            self.segments = grown(self.segments, self.segment_count + 1)
        cdef Segment* segment = &self.segments[self.segment_count]
        self.segment_count += 1
        segment.row = row
        segment.position = position
        segment.sentences = 0
        return segment

    cdef int reserve_codes(self, Py_ssize_t extra) except -1:
        if self.code_count + extra > self.codes.shape[0]:
            self.codes = grown(self.codes, self.code_count + extra)
        return 0

    cdef int add_token(self, object token) except -1:
        self.token_hashes.reserve(1)
        return _add_code(self, <PyObject*>token)

    cdef int add_tokens(self, tuple tokens) except -1:
        cdef Py_ssize_t index, count = len(tokens)
        self.reserve_codes(count)
        for index in range(count):
            if index % STRIDE == 0:
                self.token_hashes.reserve(min(count - index, STRIDE))
                if index:
                    PyErr_CheckSignals()
            _add_code(self, PyTuple_GET_ITEM(tokens, index))
        return 0

    cdef Row row_at(self, Py_ssize_t first) noexcept nogil:
        cdef Py_ssize_t stop = first + 1
        while stop < self.segment_count and self.segments[stop].position != PREDICTION:
            stop += 1
        cdef const Segment* prediction = &self.segments[first]
        return Row(prediction, prediction + 1, stop - first - 1, &self.codes[0])

    cdef void warm_cache(self, Py_ssize_t first, Py_ssize_t stop) noexcept nogil:
        cdef Py_ssize_t index, line
        for index in range(first, min(stop, self.segment_count)):
            if self.segments[index].form != CODES:
                for line in range(PREFETCHED_LINES):
                    prefetch(<const void*>(self.segments[index].start + 64 * line))


cdef inline int _add_code(Chunk chunk, PyObject* token) except -1:
    chunk.codes[chunk.code_count] = (
        _object_code(chunk, <object>token) if _is_str(token)
        else _integer_code(chunk, <object>token)
    )
    chunk.code_count += 1
    return 0


cdef inline int64_t _integer_code(Chunk chunk, object token) except? -1:
    """Return the token's own value if it is a whole number of ordinary size."""
    cdef int overflow
    cdef int64_t value
    if type(token) is not int:
        token = _as_integer_if_whole(token)
    if type(token) is int:
        value = PyLong_AsLongLongAndOverflow(token, &overflow)
        if not overflow and -first_object_code() < value < first_object_code():
            return value
    return _object_code(chunk, token)


cdef inline int64_t _object_code(Chunk chunk, object token) except -1:
    cdef Key key = make_key(hash(token), 0)
    cdef PyObject* tokens = <PyObject*>chunk.tokens
    cdef Id found
    while True:
        found = intern(&chunk.token_hashes.table, key)
        if found == PyList_GET_SIZE(tokens):
            PyList_Append(tokens, token)
        elif not _equal(PyList_GET_ITEM(tokens, found), <PyObject*>token):
            key.high += 1  # Another token has the same hash.
            continue
        return first_object_code() + found


cdef inline bint _equal(PyObject* known, PyObject* token) except -1:
    cdef Segment ours, theirs
    if _is_str(known) and _is_str(token):  # Hashing made them ready.
        view_text_at(<size_t>known, &ours)
        view_text_at(<size_t>token, &theirs)
        if ours.form == theirs.form == ASCII and ours.length == theirs.length:
            return memcmp(<void*>ours.start, <void*>theirs.start, ours.length) == 0
    return PyObject_RichCompareBool(<object>known, <object>token, Py_EQ)


cdef object _as_integer_if_whole(object token):
    """Let True, 1.0 and a tensor's 1, which hashes by identity, all match the id 1."""
    if PyIndex_Check(token):
        try:
            return int(PyNumber_Index(token))
        except TypeError:
            if getattr(token, "ndim", 0):
                raise TypeError("an array is no token") from None
            token = token.item() if hasattr(token, "item") else token
    if PyNumber_Check(token):
        # A number that equals a small integer has it as its hash, except that -1 hashes to -2.
        for candidate in (hash(token), -1):
            if token == candidate:
                return candidate
    return token
