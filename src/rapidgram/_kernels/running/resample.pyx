"""Sums chosen rows of a table. NumPy would copy the rows first, or start BLAS's threads."""

cimport cython
from libc.stdint cimport uint32_t

from rapidgram._kernels.running.jobs cimport Job
from rapidgram._kernels.running.workspace cimport Workspace

import numpy

cdef enum:
    NANOSECONDS_PER_PICK = 2


def sum_resamples(table, draw, Py_ssize_t samples, Py_ssize_t step, workers):
    """Return, for each resample, the sum of its rows of the table, added in any order.

    `draw(first, count)` picks the rows of `count` resamples, `step` at a time, on any thread.
    """
    cdef _Resampling job = _Resampling(table, draw, samples, step)
    cdef Py_ssize_t blocks = len(range(0, samples, step))
    job.run(blocks, <double>samples * len(table) * NANOSECONDS_PER_PICK, min(workers, blocks))
    return numpy.asarray(job.sums)


@cython.final
cdef class _Resampling(Job):
    cdef const double[:, ::1] table
    cdef double[:, ::1] sums
    cdef object draw
    cdef Py_ssize_t step

    def __cinit__(self, table, draw, Py_ssize_t samples, Py_ssize_t step):
        self.table, self.draw, self.step = table, draw, step
        self.sums = numpy.zeros((samples, self.table.shape[1]))

    cdef int process(self, Workspace workspace, Py_ssize_t start, Py_ssize_t stop) except -1:
        cdef Py_ssize_t block
        for block in range(start, stop):
            sums = self.sums[block * self.step:(block + 1) * self.step]
            _sum_block(self.table, self.draw(block * self.step, sums.shape[0]), sums)
        return 0


cdef int _sum_block(
    const double[:, ::1] table, const uint32_t[:, ::1] picks, double[:, ::1] sums
) except -1:
    cdef Py_ssize_t sample, width = table.shape[1]
    if picks.shape[0] != sums.shape[0] or numpy.max(picks) >= table.shape[0]:
        raise IndexError(f"each resample needs picks among the table's {table.shape[0]} rows")
    with nogil:
        for sample in range(picks.shape[0]):
            _add_rows(&table[0, 0], width, &picks[sample, 0], picks.shape[1], &sums[sample, 0])
    return 0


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
