# Adding floats as the interpreter does, without making an object of each.

from cpython.version cimport PY_VERSION_HEX
from libc.math cimport fabs, isfinite

ctypedef struct Sum:
    double total
    double lost  # What rounding has taken from the total.


cdef inline void add_term(Sum* running, double term) noexcept nogil:
    """Take one step of Neumaier's summation."""
    running.lost += rounding_error(running.total, term)
    running.total += term


cdef inline double rounding_error(double first, double second) noexcept nogil:
    if fabs(first) < fabs(second):
        first, second = second, first
    return first - (first + second) + second


cdef inline double as_builtin_sum(Sum running) noexcept nogil:
    """`sum` makes up for rounding from CPython 3.12."""
    if PY_VERSION_HEX >= 0x030C0000 and isfinite(running.lost):
        return running.total + running.lost
    return running.total
