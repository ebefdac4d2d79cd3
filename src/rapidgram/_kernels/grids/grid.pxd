cimport cython
from libc.stdint cimport uint32_t, uint64_t

from rapidgram._kernels.base.scratch cimport Scratch
from rapidgram._kernels.base.segments cimport Span
from rapidgram._kernels.reading.chunk cimport Chunk
from rapidgram._kernels.reading.encoder cimport Encoder, Units
from rapidgram._kernels.running.driver cimport Kernel
from rapidgram._kernels.running.jobs cimport Job
from rapidgram._kernels.running.workspace cimport Workspace

cdef enum:
    ROWS_PER_BAND = 32

ctypedef struct Line:
    # Where one row's scores go: an item for each column, and `stride` between headlines.
    double* scores
    Py_ssize_t stride
    Py_ssize_t first  # A symmetric headline leaves out the columns before this one.
    Py_ssize_t place  # the row's, in its band

ctypedef struct Band:
    # A thread's next few rows.
    Py_ssize_t[ROWS_PER_BAND] rows
    Py_ssize_t size
    Py_ssize_t first  # the lowest `first` of their lines


@cython.final
cdef class Lines(Scratch):
    # One thread's room for a row's counts, and for the steps from those to its scores.
    cdef uint32_t[::1] matches
    cdef uint64_t[::1] words
    cdef double[::1] figures
    cdef object owner  # marks the call whose values they hold

    cdef int reserve(self, Py_ssize_t matches, Py_ssize_t words, Py_ssize_t figures) except -1


cdef class Grid(Job):
    # The columns are the references, unless the predictions are under half their size. The rows
    # are the other collection, a block at a time.
    cdef Kernel kernel
    cdef Chunk texts  # the columns, then the block's rows unless they are the same collection
    cdef Py_ssize_t columns, first_text, first_row  # the block's start in `texts`, and in the whole
    cdef bint is_transposed  # the columns are the predictions
    cdef Py_ssize_t[::1] order  # in which the block's rows are taken, or else empty
    cdef double[:, :, ::1] scores
    cdef Py_ssize_t[::1] symmetric  # the headlines of which a half is scored, and then mirrored

    cdef object fill(self, Kernel kernel, predictions, references, workers)

    # For subclasses. How many pairs could be scored in the time that indexing one text takes.
    cdef double pairs_per_text(self) noexcept
    # Get ready for a block, and return about how many nanoseconds a pair takes.
    cdef double load(self) except -1
    cdef int reserve(self, Workspace workspace, Lines lines) except -1
    # Do what its rows have in common, before any of them is scored.
    cdef int start_band(self, Workspace workspace, const Band* band) except -1 nogil
    cdef int score_row(self, Workspace workspace, Py_ssize_t row, Line line) except -1 nogil

    # Every text's ids. Those of the columns are the same for every block.
    cdef Encoder encoded(self, Units units)
    cdef Span block(self) noexcept
    # Score a row pair by pair, into the headlines that `places` names.
    cdef int score_pairs(self, Kernel kernel, Workspace workspace, Py_ssize_t row, Line line) \
        except -1 nogil
    cdef Py_ssize_t[:, ::1] places  # for `score_pairs`: the kernel's output for each headline
    cdef Band _band(self, Py_ssize_t start, Py_ssize_t stop) noexcept nogil
    cdef int _score_in_place(self, Workspace workspace, Span rows, Py_ssize_t place) except -1 nogil
    cdef int _score_through(
        self, Workspace workspace, Span rows, Py_ssize_t place, double[:, :, ::1] tile
    ) except -1 nogil
    cdef Py_ssize_t _read(self, rows, Py_ssize_t start, int position, Py_ssize_t volume) except -1


cdef double[::1] column_lengths(Encoder texts, Py_ssize_t columns)
