cimport cython
from libc.stdint cimport uint32_t, uint64_t

from rapidgram._kernels.aligning.lcs cimport Lcs
from rapidgram._kernels.base.scratch cimport Scratch
from rapidgram._kernels.base.segments cimport Id, Span
from rapidgram._kernels.grids.prefix_tree cimport PrefixTree
from rapidgram._kernels.reading.encoder cimport Encoder


@cython.final
cdef class LcsBand(Scratch):
    # A line has a machine word for each row.
    cdef Span rows
    cdef Id[::1] steps          # the tree's tokens, less those that no row has
    cdef uint32_t[::1] line_of  # by token: where its masks are. All zero between uses.
    cdef uint64_t[::1] masks    # Likewise.
    cdef uint64_t[::1] states   # a line by node: the rows of the LCS tables, inverted
    cdef uint64_t[::1] carries  # a line by branch: a bit for each step, from strip to strip
    cdef uint32_t[::1] lengths  # `stride` of them for each row
    cdef Py_ssize_t stride
    cdef Lcs lcs

    cdef int reserve(self, PrefixTree tree) except -1
    # Find the length of the LCS of each of these texts, at most a band, with each of the tree's
    # from `first` on. The texts start with the tree's.
    cdef int measure(self, Encoder texts, Span rows, PrefixTree tree, Py_ssize_t first) \
        except -1 nogil

    cdef const Id* _steps(
        self, Encoder texts, PrefixTree tree, Py_ssize_t first, Py_ssize_t strips
    ) except NULL nogil
    cdef Py_ssize_t _mark(self, Encoder texts, Py_ssize_t strip, Id end) noexcept nogil
    cdef void _unmark(self, Encoder texts, Py_ssize_t strip, Id end) noexcept nogil
    cdef int _sweep(
        self, PrefixTree tree, Py_ssize_t first, const Id* steps, uint64_t* carries, bint adds
    ) except -1 nogil
    cdef uint64_t* _no_carries(self, Py_ssize_t branches) except NULL with gil


cdef inline uint32_t* lengths_of(LcsBand band, Py_ssize_t text) noexcept nogil:
    """Return a row's results, by column."""
    return &band.lengths[(text - band.rows.start) * band.stride]
