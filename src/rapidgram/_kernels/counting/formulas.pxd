# Arithmetic that ROUGE and chrF share. The order of operations decides the last bit: keep it.

from libc.math cimport isinf

cdef enum:
    # An overlap is three statistics.
    MATCHED = 0
    IN_PREDICTION = 1
    IN_REFERENCE = 2
    OVERLAP_WIDTH = 3


cdef inline double share(double part, double whole) noexcept nogil:
    return part / whole if whole > 0 else 0.0


cdef inline double f_measure(double precision, double recall, double beta_squared) noexcept nogil:
    if isinf(beta_squared):
        return recall
    cdef double product = (1 + beta_squared) * precision * recall
    return min(share(product, beta_squared * precision + recall), 1.0)
