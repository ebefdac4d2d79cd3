"""The means of resampled rows, drawn from NumPy's global generator a block at a time."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint32_t

import numpy

cdef enum:
    DRAWS_PER_BLOCK = 1 << 15
    FEWEST_DRAWS = 1 << 10
    FIGURES = 3  # precision, recall and F


def resampled_means(matrix, Py_ssize_t samples):
    """Return an array with one row of column means for each resample of the matrix's rows."""
    cdef Py_ssize_t start, rows = len(matrix), step = max(DRAWS_PER_BLOCK // max(rows, 1), 1)
    means = numpy.empty((samples, matrix.shape[1]))
    for start in range(0, samples, step):
        block = means[start:start + step]
        # One call for a block draws the same numbers as one call for each resample.
        picks = _draw_below(rows, len(block) * rows).reshape(len(block), rows)
        if matrix.shape[1] == FIGURES and matrix.dtype == float:
            _average(numpy.ascontiguousarray(matrix), picks, block)
        else:
            block[:] = [matrix[resample].mean(axis=0) for resample in picks]
        PyErr_CheckSignals()
    return means


cdef object _draw_below(Py_ssize_t limit, Py_ssize_t count):
    """Return what `randint` would, from the same words of the generator and no others.

    It masks each word and rejects those that are too high, by a branch that cannot be predicted.
    """
    if limit < 2:
        return numpy.random.randint(0, limit, count, numpy.uint32)
    array = numpy.empty(count, numpy.uint32)
    cdef uint32_t[::1] picks = array
    cdef const uint32_t[::1] words
    cdef uint32_t mask = (1 << (<object>(limit - 1)).bit_length()) - 1
    cdef Py_ssize_t index, kept = 0
    while count - kept > FEWEST_DRAWS:
        words = numpy.random.randint(0, 1 << 32, count - kept, numpy.uint32)
        for index in range(words.shape[0]):
            picks[kept] = words[index] & mask
            kept += picks[kept] < limit
    array[kept:] = numpy.random.randint(0, limit, count - kept, numpy.uint32)
    return array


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
