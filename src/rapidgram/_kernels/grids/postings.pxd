cimport cython
from libc.stdint cimport uint8_t, uint32_t

from rapidgram._kernels.base.scratch cimport Pulse
from rapidgram._kernels.base.segments cimport Span
from rapidgram._kernels.grids.features cimport Features, NgramNumbering
from rapidgram._kernels.reading.encoder cimport Encoder

cdef enum:
    # A line has an item for each column, and is padded to a multiple of this.
    LANES = 64


@cython.final
cdef class NgramPostings:
    # How often each column holds each n-gram of one order. A common n-gram has a dense line. Any
    # other has a list of slots, from starts[gram] to starts[gram + 1].
    cdef uint32_t[::1] lines  # by n-gram: its line, counted from 1, or else 0
    cdef uint8_t[::1] dense
    cdef Py_ssize_t[::1] starts
    cdef uint32_t[::1] holders, counts  # by slot
    cdef Py_ssize_t width
    cdef Features rows

    cdef int _lay_out(self, Features columns, Py_ssize_t count) except -1
    cdef int matches(self, Py_ssize_t row, Py_ssize_t first, uint32_t* line, Pulse pulse) \
        except -1 nogil


@cython.final
cdef class NgramIndex:
    cdef NgramNumbering numbering
    cdef tuple postings  # one NgramPostings for each order asked for
    cdef Py_ssize_t orders, width

    # Take these texts as the rows. If they are not the columns, their encoder starts with those.
    cdef int load(self, Encoder texts, Span rows) except -1
    # Write one row's clipped matches, a line for each order, from a column that starts some lanes.
    cdef int matches(self, Py_ssize_t row, Py_ssize_t first, uint32_t* lines, Pulse pulse) \
        except -1 nogil


cdef inline Py_ssize_t padded_width(Py_ssize_t columns) noexcept nogil:
    return (columns + LANES - 1) // LANES * LANES
