cimport cython
from libc.stdint cimport uint8_t, uint32_t

from rapidgram._kernels.base.scratch cimport Scratch
from rapidgram._kernels.base.segments cimport Id


@cython.final
cdef class WeightedLcs(Scratch):
    # By id, and all zero between uses: for `collapse_gaps`; the token's last column.
    cdef uint8_t[::1] present
    cdef uint32_t[::1] last_columns
    cdef Id[::1] row_tokens
    # By column, from 1.
    cdef Id[::1] column_tokens
    cdef uint32_t[::1] earlier   # the same token's column before this one, or 0
    cdef double[::1] scores      # one row of the table
    cdef uint32_t[::1] runs      # the diagonal run that ends in the column's latest match
    cdef uint32_t[::1] falls     # room for two lists of columns
    cdef double[::1] gains       # gains[k] = (k + 1)**exponent - k**exponent
    cdef Py_ssize_t known_gains
    cdef double exponent

    # Lin's WLCS with f(k) = k**exponent. Ids are below `vocabulary`.
    cdef double weight(
        self, const Id[::1] first, const Id[::1] second, Py_ssize_t vocabulary, double exponent
    ) except -1 nogil
    cdef void _extend_gains(self, Py_ssize_t count, double exponent) noexcept nogil
    cdef int _grow(self, Py_ssize_t vocabulary, Py_ssize_t length) except -1 with gil
