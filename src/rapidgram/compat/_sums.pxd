# Adding floats as the interpreter does, without making an object of each.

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
    return running.total + running.lost if isfinite(running.lost) else running.total
