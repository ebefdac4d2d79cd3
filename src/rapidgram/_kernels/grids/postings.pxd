cimport cython
from libc.stdint cimport uint8_t, uint32_t

from rapidgram._kernels.base.scratch cimport Pulse
from rapidgram._kernels.base.segments cimport Id, Span
from rapidgram._kernels.grids.features cimport Features, NgramNumbering
from rapidgram._kernels.reading.encoder cimport Encoder

cdef enum:
    # A line has an item for each column, and is padded to a multiple of this.
    LANES = 64


@cython.final
cdef class Lists:
    # Where an index keeps each n-gram. A common one has a dense line. Any other has a list of the
    # columns that hold it, from starts[gram] to starts[gram + 1].
    cdef Py_ssize_t[::1] starts
    cdef uint32_t[::1] lines    # by n-gram: its line, counted from 1, or else 0
    cdef uint32_t[::1] holders  # by slot
    cdef Py_ssize_t line_count


@cython.final
cdef class NgramPostings:
    # How often each column holds each n-gram of one order.
    cdef Lists lists
    cdef uint32_t[::1] counts  # by slot
    cdef uint8_t[::1] dense
    cdef Py_ssize_t width
    cdef Features rows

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


cdef inline Py_ssize_t add_holder(Lists lists, Id gram, Py_ssize_t column) noexcept nogil:
    """Return the next slot in an n-gram's list. Every slot must be taken before a list is read."""
    lists.holders[lists.starts[gram + 1]] = <uint32_t>column
    lists.starts[gram + 1] += 1
    return lists.starts[gram + 1] - 1
