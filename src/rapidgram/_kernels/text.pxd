# A str's own buffer as a Segment.

from cpython.unicode cimport PyUnicode_DATA, PyUnicode_GET_LENGTH, PyUnicode_KIND
from libc.stdint cimport uint8_t, uint16_t, uint32_t

from rapidgram._kernels.buffers cimport ASCII, LATIN1, UCS2, UCS4, Segment


cdef extern from "Python.h":
    bint PyUnicode_IS_ASCII(object text)
    int PyUnicode_READY(object text) except -1

cdef enum Casing:
    KEEP_CASE
    LOWER_SPECIAL  # only if the tokenizer's own folding, one character at a time, would be wrong
    LOWER_ALL

# The text in NFC if `normalize`, then lower-cased as asked. Nearly always the same object.
cdef str canonical(str text, bint normalize, Casing casing)


cdef inline int view_text(str text, Segment* segment) except -1:
    """Point the segment at the text's characters. The caller keeps the text alive."""
    PyUnicode_READY(text)
    cdef int width = PyUnicode_KIND(text)
    segment.start = <size_t>PyUnicode_DATA(text)
    segment.length = PyUnicode_GET_LENGTH(text)
    if width == 1:
        segment.form = ASCII if PyUnicode_IS_ASCII(text) else LATIN1
    else:
        segment.form = UCS2 if width == 2 else UCS4
    return 0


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
