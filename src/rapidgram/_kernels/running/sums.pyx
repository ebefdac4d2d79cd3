"""Exact sums of rows of statistics, so that no total depends on how the rows were split."""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.math cimport fabs, ldexp

from rapidgram._rules.kinds import COUNT, FIXED_POINT_BITS

cdef int LIMB_BITS = FIXED_POINT_BITS // 2
cdef double LIMB = ldexp(1.0, LIMB_BITS)
cdef double LARGEST = ldexp(1.0, 62)  # A sum below this can take one more such value.


@cython.final
cdef class Sums:
    def __cinit__(self, tuple kinds not None):
        cdef Py_ssize_t index
        self.width = len(kinds)
        self.columns = <Sum*>PyMem_Calloc(self.width, sizeof(Sum))
        if self.columns == NULL:
            raise MemoryError
        for index in range(self.width):
            self.columns[index].is_fractional = kinds[index] != COUNT

    def __dealloc__(self):
        PyMem_Free(self.columns)

    cdef int add(self, const double* statistics) except -1 nogil:
        cdef Py_ssize_t index
        cdef double rest
        cdef Sum* column
        for index in range(self.width):
            column, rest = self.columns + index, statistics[index]
            if not fabs(rest) + fabs(<double>column.whole) < LARGEST:
                raise OverflowError(f"statistic {index} is {rest}, which cannot be summed")
            rest = _take_whole(rest, &column.whole)
            if column.is_fractional:
                _take_whole(_take_whole(rest * LIMB, &column.high) * LIMB, &column.low)
                _carry(&column.low, &column.high)
                _carry(&column.high, &column.whole)
            elif rest != 0:
                raise ValueError(f"statistic {index} is declared a COUNT, but has a fraction")
        return 0

    cdef list totals(self):
        cdef list totals = []
        cdef Sum column
        for column in self.columns[:self.width]:
            total = <object>column.whole
            if column.is_fractional:
                total = ((total << LIMB_BITS) + column.high << LIMB_BITS) + column.low
            totals.append(total)
        return totals


cdef inline double _take_whole(double value, int64_t* total) noexcept nogil:
    """Add the value's whole part to the total, and return the rest."""
    total[0] += <int64_t>value
    return value - <int64_t>value


cdef inline void _carry(int64_t* limb, int64_t* above) noexcept nogil:
    above[0] += limb[0] >> LIMB_BITS
    limb[0] &= (<int64_t>1 << LIMB_BITS) - 1
