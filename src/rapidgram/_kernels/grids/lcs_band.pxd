cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from rapidgram._kernels.aligning.lcs cimport Lcs
from rapidgram._kernels.base.scratch cimport Scratch
from rapidgram._kernels.base.segments cimport Id, Span
from rapidgram._kernels.grids.grid cimport ROWS_PER_BAND, Band
from rapidgram._kernels.grids.prefix_tree cimport PrefixTree
from rapidgram._kernels.reading.encoder cimport Encoder


@cython.final
cdef class LcsBand(Scratch):
    cdef Span[ROWS_PER_BAND] rows  # among the ids; those past the band's size are empty
    cdef Id[::1] sifted            # the tree's tokens, less those that no row has
    cdef uint32_t[::1] lengths     # `stride` of them for each row
    cdef Py_ssize_t stride
    cdef Lcs lcs
    # A line has a machine word for each row.
    cdef uint64_t[::1] states      # a line by node: the rows of the LCS tables, inverted
    cdef uint64_t[::1] carries     # a line by branch: a bit for each step, from strip to strip
    # These are all zero between uses.
    cdef uint64_t[::1] masks
    cdef uint32_t[::1] line_of     # by token: where its masks are
    cdef uint8_t[::1] is_shared    # by token

    cdef int reserve(self, PrefixTree tree) except -1
    # Find the length of the LCS of each row with each of the tree's texts, from the band's `first`
    # on. The texts start with the tree's, and row 0 is at `origin`.
    cdef int measure(self, Encoder texts, Py_ssize_t origin, const Band* band, PrefixTree tree) \
        except -1 nogil

    cdef Py_ssize_t _strips_worth_sweeping(self, Encoder texts, PrefixTree tree) noexcept nogil
    cdef const Id* _steps(
        self, const Id* ids, PrefixTree tree, Py_ssize_t first, Py_ssize_t strips
    ) except NULL nogil
    cdef Py_ssize_t _mark(self, const Id* ids, Py_ssize_t strip, Id end) noexcept nogil
    cdef void _unmark(self, const Id* ids, Py_ssize_t strip, Id end) noexcept nogil
    cdef int _sweep(
        self, PrefixTree tree, Py_ssize_t first, const Id* steps, uint64_t* carries, bint adds
    ) except -1 nogil
    cdef uint64_t* _no_carries(self, Py_ssize_t branches) except NULL with gil


# Return these texts, counted from the first, in an order that gives a band texts of like lengths.
# If any order will do, return none.
cdef Py_ssize_t[::1] order_for_bands(Encoder texts, Span rows)


cdef inline uint32_t* lengths_of(LcsBand band, Py_ssize_t place) noexcept nogil:
    """Return a row's results, by column."""
    return &band.lengths[place * band.stride]
