# The script goes on computing with figures that it has printed.

from libc.math cimport copysign, fabs, fma, rint


cdef inline double as_printed(double value) noexcept nogil:
    """Return what reading back the value's "%.5f" gives."""
    cdef double scaled = value * 1e5, whole = rint(scaled), lost
    if fabs(scaled - whole) == 0.5:  # The product's own rounding may have made this tie.
        lost = fma(value, 1e5, -scaled)
        whole = scaled + copysign(0.5, lost) if lost else whole
    return whole / 1e5
