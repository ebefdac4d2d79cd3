"""The means of resampled rows, drawn from NumPy's global generator a block at a time."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint32_t

import numpy

cdef enum:
    DRAWS_PER_BLOCK = 1 << 15
    FIGURES = 3  # precision, recall and F


def resampled_means(matrix, Py_ssize_t samples):
    """Return an array with one row of column means for each resample of the matrix's rows."""
    cdef Py_ssize_t start, rows = len(matrix), step = max(DRAWS_PER_BLOCK // max(rows, 1), 1)
    means = numpy.empty((samples, matrix.shape[1]))
    for start in range(0, samples, step):
        block = means[start:start + step]
        # One call for a block draws the same numbers as one call for each resample.
        picks = numpy.random.randint(0, rows, (len(block), rows), numpy.uint32)
        if matrix.shape[1] == FIGURES and matrix.dtype == float:
            _average(numpy.ascontiguousarray(matrix), picks, block)
        else:
            block[:] = [matrix[resample].mean(axis=0) for resample in picks]
        PyErr_CheckSignals()
    return means


cdef int _average(
    const double[:, ::1] scores, const uint32_t[:, ::1] picks, double[:, ::1] means
) except -1:
    """Add the picked rows in order, as NumPy does along the first axis."""
    cdef Py_ssize_t sample, index, rows = picks.shape[1]
    cdef double precision, recall, fmeasure
    cdef uint32_t row
    with nogil:
        for sample in range(picks.shape[0]):
            precision = recall = fmeasure = 0.0
            for index in range(rows):
                row = picks[sample, index]
                precision += scores[row, 0]
                recall += scores[row, 1]
                fmeasure += scores[row, 2]
            means[sample, 0] = precision / rows
            means[sample, 1] = recall / rows
            means[sample, 2] = fmeasure / rows
    return 0
