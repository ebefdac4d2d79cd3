"""Sums chosen rows of a table. NumPy would copy the rows first, or start BLAS's threads."""

from libc.stdint cimport uint32_t

import numpy


def sum_rows(const double[:, ::1] table not None, const uint32_t[:, ::1] picks not None):
    """Return `table[picks].sum(axis=1)`, with the additions in any order."""
    cdef Py_ssize_t sample, width = table.shape[1]
    if numpy.max(picks) >= table.shape[0]:
        raise IndexError(f"a pick is beyond the table's {table.shape[0]} rows")
    array = numpy.zeros((picks.shape[0], width))
    cdef double[:, ::1] sums = array
    with nogil:
        for sample in range(picks.shape[0]):
            _add_rows(&table[0, 0], width, &picks[sample, 0], picks.shape[1], &sums[sample, 0])
    return array


cdef void _add_rows(
    const double* table, Py_ssize_t width, const uint32_t* picks, Py_ssize_t count, double* sums
) noexcept nogil:
    cdef Py_ssize_t column, pick = 0
    # Four rows at a time, so that each addition need not wait for the one before.
    while pick + 4 <= count:
        a, b = table + picks[pick] * width, table + picks[pick + 1] * width
        c, d = table + picks[pick + 2] * width, table + picks[pick + 3] * width
        for column in range(width):
            sums[column] += (a[column] + b[column]) + (c[column] + d[column])
        pick += 4
    for pick in range(pick, count):
        for column in range(width):
            sums[column] += table[picks[pick] * width + column]
