"""The script's rounded figures for each row, and the bootstrap from which it takes its averages."""

from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport pow
from libc.stdint cimport int64_t, uint64_t

from rapidgram._kernels.counting.formulas cimport IN_PREDICTION, IN_REFERENCE, MATCHED, share
from rapidgram.compat.rouge155._rounding cimport as_printed

import numpy

cdef enum:
    # Columns summed in one pass, in registers. ROUGE-1, -2 and -L have nine between them.
    BLOCK = 10

# drand48, which is Perl's `rand`.
cdef uint64_t MULTIPLIER = 0x5DEECE66D, INCREMENT = 11, SEED_SUFFIX = 0x330E
cdef uint64_t MODULUS = <uint64_t>1 << 48


def printed_scores(const double[:, :] overlaps not None, double root, double alpha):
    """Return each row's recall, precision and F for one measure, with the ratios to `root`."""
    cdef Py_ssize_t row
    cdef double recall, precision
    array = numpy.empty((overlaps.shape[0], 3))
    cdef double[:, ::1] scores = array
    for row in range(overlaps.shape[0]):
        recall = share(overlaps[row, <int>MATCHED], overlaps[row, <int>IN_REFERENCE])
        precision = share(overlaps[row, <int>MATCHED], overlaps[row, <int>IN_PREDICTION])
        if root != 1:
            recall, precision = pow(recall, root), pow(precision, root)
        recall, precision = as_printed(recall), as_printed(precision)
        scores[row, 0], scores[row, 1] = recall, precision
        scores[row, 2] = as_printed(
            share(precision * recall, (1 - alpha) * precision + alpha * recall)
        )
    return array


def resampled_sums(table, Py_ssize_t resamples):
    """Return, for each resample, the sums of the columns of its rows, added in the order drawn."""
    cdef Py_ssize_t first, seed, rows = len(table), width = table.shape[1]
    cdef double[:, ::1] block, block_sums
    sums = numpy.empty((resamples, width))
    for first in range(0, width, BLOCK):
        columns = table[:, first:first + BLOCK]
        block = numpy.pad(columns, [(0, 0), (0, BLOCK - columns.shape[1])]).copy(order="C")
        block_sums = numpy.empty((resamples, BLOCK))
        for seed in range(resamples):
            with nogil:
                _sum_resample(&block[0, 0], rows, seed, &block_sums[seed, 0])
            PyErr_CheckSignals()
        sums[:, first:first + BLOCK] = block_sums[:, :columns.shape[1]]
    return sums


cdef void _sum_resample(const double* block, Py_ssize_t rows, uint64_t seed, double* sums) \
        noexcept nogil:
    cdef double[BLOCK] totals
    cdef double rows_per_state = <double>rows / MODULUS
    cdef uint64_t state = seed << 16 | SEED_SUFFIX
    cdef const double* row
    cdef int column
    for column in range(BLOCK):
        totals[column] = 0
    for _ in range(rows):
        state = state * MULTIPLIER + INCREMENT  # Bits above the modulus never reach those below.
        row = block + BLOCK * <Py_ssize_t>(<int64_t>(state & (MODULUS - 1)) * rows_per_state)
        for column in range(BLOCK):
            totals[column] += row[column]
    for column in range(BLOCK):
        sums[column] = totals[column]
