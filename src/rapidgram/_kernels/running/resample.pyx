"""Sums chosen rows of a table. NumPy would copy the rows first, or start BLAS's threads."""

cimport cython
from libc.stdint cimport uint32_t

from rapidgram._kernels.base.bits cimport wide
from rapidgram._kernels.base.scratch cimport aligned_words
from rapidgram._kernels.running.jobs cimport Job
from rapidgram._kernels.running.workspace cimport Workspace

import numpy

cdef enum:
    NANOSECONDS_PER_PICK = 2
    LANES = 8  # The table is cut into strips, in which a row is one cache line.


def sum_resamples(table, draw, Py_ssize_t samples, Py_ssize_t step, workers):
    """Return, for each resample, the sum of its rows of the table, added in any order.

    `draw(first, count)` picks the rows of `count` resamples, `step` at a time, on any thread.
    """
    cdef _Resampling job = _Resampling(table, draw, samples, step)
    cdef Py_ssize_t blocks = len(range(0, samples, step))
    job.run(blocks, <double>samples * len(table) * NANOSECONDS_PER_PICK, workers)
    return numpy.asarray(job.sums)[:, :table.shape[1]]


@cython.final
cdef class _Resampling(Job):
    cdef const double[:, :, ::1] strips
    cdef double[:, ::1] sums
    cdef object draw
    cdef Py_ssize_t step

    def __cinit__(self, table, draw, Py_ssize_t samples, Py_ssize_t step):
        rows, width = table.shape
        count = len(range(0, width, LANES))
        strips = numpy.asarray(aligned_words(None, count * rows * LANES)[:count * rows * LANES])
        strips = strips.view(float).reshape(count, rows, LANES)
        for strip, columns in zip(strips, numpy.hsplit(table, range(LANES, width, LANES))):
            strip[:, :columns.shape[1]] = columns
        self.strips, self.draw, self.step = strips, draw, step
        self.sums = numpy.zeros((samples, count * LANES))

    cdef int process(self, Workspace workspace, Py_ssize_t start, Py_ssize_t stop) except -1:
        cdef Py_ssize_t block
        for block in range(start, stop):
            sums = self.sums[block * self.step:(block + 1) * self.step]
            _sum_block(self.strips, self.draw(block * self.step, sums.shape[0]), sums)
        return 0


cdef int _sum_block(
    const double[:, :, ::1] strips, const uint32_t[:, ::1] picks, double[:, ::1] sums
) except -1:
    cdef Py_ssize_t strip, sample
    if picks.shape[0] != sums.shape[0] or numpy.max(picks) >= strips.shape[1]:
        raise IndexError(f"each resample needs picks among the table's {strips.shape[1]} rows")
    with nogil:
        for strip in range(strips.shape[0]):
            for sample in range(picks.shape[0]):
                _add_rows(
                    &strips[strip, 0, 0],
                    &picks[sample, 0],
                    picks.shape[1],
                    &sums[sample, strip * LANES],
                )
    return 0


cdef wide _add_rows(const double* strip, const uint32_t* picks, Py_ssize_t count, double* sums) \
        noexcept nogil:
    cdef Py_ssize_t lane, pick = 0
    cdef double[LANES] totals
    for lane in range(LANES):
        totals[lane] = 0
    # Four rows at a time, so that each addition need not wait for the one before.
    while pick + 4 <= count:
        a, b = strip + <size_t>picks[pick] * LANES, strip + <size_t>picks[pick + 1] * LANES
        c, d = strip + <size_t>picks[pick + 2] * LANES, strip + <size_t>picks[pick + 3] * LANES
        for lane in range(LANES):
            totals[lane] += (a[lane] + b[lane]) + (c[lane] + d[lane])
        pick += 4
    for pick in range(pick, count):
        for lane in range(LANES):
            totals[lane] += strip[<size_t>picks[pick] * LANES + lane]
    for lane in range(LANES):
        sums[lane] = totals[lane]
