cimport cython
from libc.stdint cimport int64_t

ctypedef struct Sum:
    # The whole part, then two limbs of the fraction, each of which carries into the one before.
    int64_t whole
    int64_t high
    int64_t low
    bint is_fractional


@cython.final
cdef class Sums:
    cdef Sum* columns
    cdef Py_ssize_t width

    cdef int add(self, const double* statistics) except -1 nogil
    # Integers: the counts themselves, and the fractions in fixed point.
    cdef list totals(self)
