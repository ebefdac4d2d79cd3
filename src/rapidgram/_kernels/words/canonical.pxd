# A str's own buffer as a Segment.

from cpython.object cimport PyObject
from libc.stdint cimport uint8_t, uint16_t, uint32_t

from rapidgram._kernels.base.segments cimport ASCII, LATIN1, UCS2, UCS4, Segment


cdef extern from "Python.h":
    int PyUnicode_READY(object text) except -1
    bint Py_UNICODE_ISSPACE(Py_UCS4 point)
    # These only read fields that never change once a str is ready, so they need no GIL.
    void* PyUnicode_DATA(PyObject* text) noexcept nogil
    Py_ssize_t PyUnicode_GET_LENGTH(PyObject* text) noexcept nogil
    int PyUnicode_KIND(PyObject* text) noexcept nogil
    bint PyUnicode_IS_ASCII(PyObject* text) noexcept nogil

cdef enum Casing:
    KEEP_CASE
    LOWER_SPECIAL  # only if the tokenizer's own folding, one character at a time, would be wrong
    LOWER_WORDS    # likewise, where İ is to become a plain i
    LOWER_ALL

# The text, if `normalize` in NFC and without meaningless characters, then lower-cased as asked.
# Nearly always the same object.
cdef str canonical(str text, bint normalize, Casing casing)
# The same without the last step, which `lowered` takes if `needs_lowering` comes back true.
cdef str normalized(str text, bint normalize, Casing casing, bint* needs_lowering)
cdef str lowered(str text, Casing casing)


cdef inline int view_text(str text, Segment* segment) except -1:
    """Point the segment at the text's characters. The caller keeps the text alive."""
    PyUnicode_READY(text)
    view_text_at(<size_t><PyObject*>text, segment)
    return 0


cdef inline void view_text_at(size_t address, Segment* segment) noexcept nogil:
    cdef PyObject* text = <PyObject*>address
    cdef int width = PyUnicode_KIND(text)
    segment.start = <size_t>PyUnicode_DATA(text)
    segment.length = PyUnicode_GET_LENGTH(text)
    if width == 1:
        segment.form = ASCII if PyUnicode_IS_ASCII(text) else LATIN1
    else:
        segment.form = UCS2 if width == 2 else UCS4


cdef inline bint is_ascii(str text) except -1:
    PyUnicode_READY(text)
    return PyUnicode_IS_ASCII(<PyObject*>text)


cdef inline bint is_blank(str text) except -1:
    cdef Segment view
    view_text(text, &view)
    return view.length == 0 or (Py_UNICODE_ISSPACE(char_at(&view, 0)) and str.isspace(text))


cdef inline uint32_t char_at(const Segment* text, Py_ssize_t index) noexcept nogil:
    if text.form <= LATIN1:
        return (<const uint8_t*>text.start)[index]
    if text.form == UCS2:
        return (<const uint16_t*>text.start)[index]
    return (<const uint32_t*>text.start)[index]


cdef inline Segment text_slice(
    const Segment* text, Py_ssize_t start, Py_ssize_t stop
) noexcept nogil:
    cdef Segment part = text[0]
    part.start += start * (1 if text.form <= LATIN1 else 2 if text.form == UCS2 else 4)
    part.length = stop - start
    return part
