"""Whole collections, read at once, for the jobs that compare every text with many others."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals

from rapidgram._kernels.pulse cimport Pulse


@cython.final
cdef class Texts:
    def __cinit__(self, Reader reader not None):
        self.reader = reader
        self.chunk = Chunk()

    cdef int add(self, object rows, int position) except -1:
        cdef Py_ssize_t row
        self.reader.check_rows(rows, position)
        self.chunk.texts.append(rows)
        for row in range(len(rows)):
            self.reader.read_segment(self.chunk, rows[row], row, position)
            PyErr_CheckSignals()
        return 0

    cdef Encoder encoded(self, Units units):
        cdef Encoder encoder = Encoder(Pulse())
        cdef Py_ssize_t text
        with nogil:
            for text in range(self.chunk.segment_count):
                encoder.append(self.reader, &self.chunk.segments[text], &self.chunk.codes[0], units)
        return encoder


cdef Py_ssize_t[::1] by_length(Encoder texts, Py_ssize_t count):
    import numpy

    bounds = numpy.asarray(texts.bounds)
    return (bounds[1:count + 1] - bounds[:count]).argsort()
