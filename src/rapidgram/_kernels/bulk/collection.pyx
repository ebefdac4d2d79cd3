"""A whole collection under one numbering, for the jobs that compare every text with many others.

Tokens get their ids from one encoder. An n-gram's id stands for (its prefix's id, its last token).
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals

from rapidgram._kernels.base.scratch cimport STEPS_PER_PROBE, STRIDE, Pulse, beat, grown
from rapidgram._kernels.reading.encoder cimport length_of


@cython.final
cdef class Texts:
    def __cinit__(self, Reader reader not None):
        self.reader = reader
        self.chunk = Chunk(Pulse())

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


@cython.final
cdef class Features:
    def __cinit__(self, Py_ssize_t texts, Py_ssize_t positions, Py_ssize_t gram_count):
        self.bounds = grown(self.bounds, texts + 1)
        self.grams = grown(self.grams, positions + 1)
        self.counts = grown(self.counts, positions + 1)
        self.gram_count = gram_count


@cython.final
cdef class NgramChain:
    def __cinit__(self, Encoder texts not None):
        cdef Py_ssize_t text
        self.texts = texts
        self.interner = Interner(texts.pulse)
        self.grams = grown(self.grams, texts.total)
        self.grams[:texts.total] = texts.ids[:texts.total]
        self.order, self.gram_count = 1, texts.vocabulary.size
        for text in range(texts.count):
            self.longest = max(self.longest, length_of(texts, text))

    cdef Features features(self, Py_ssize_t order):
        if order > self.longest:
            return Features(self.texts.count, 0, 0)
        with nogil:
            while self.order < order:
                self._lengthen()
        cdef Features features = Features(self.texts.count, self.texts.total, self.gram_count)
        cdef Py_ssize_t[::1] latest = None
        latest = grown(latest, self.gram_count)
        with nogil:
            self._collect(features, latest)
        return features

    cdef int _lengthen(self) except -1 nogil:
        cdef Py_ssize_t text, start, count
        self.interner.clear()
        self.interner.reserve(self.gram_count)  # Longer n-grams are seldom fewer.
        for text in range(self.texts.count):
            start, count = self.texts.bounds[text], length_of(self.texts, text) - self.order
            if count > 0:
                self.interner.lengthen(
                    &self.grams[start], count, &self.texts.ids[start + self.order], NULL, False
                )
        self.order += 1
        self.gram_count = self.interner.table.size
        return 0

    cdef int _collect(self, Features features, Py_ssize_t[::1] latest) except -1 nogil:
        """`latest` holds, for each n-gram, one more than the index of its newest feature."""
        cdef Py_ssize_t text, position, first, feature, size = 0
        cdef Id gram
        cdef bint new
        for text in range(self.texts.count):
            first = size
            for position in range(
                self.texts.bounds[text], self.texts.bounds[text + 1] - self.order + 1
            ):
                gram = self.grams[position]
                new = latest[gram] <= first
                feature = size if new else latest[gram] - 1
                latest[gram] = feature + 1
                features.grams[feature] = gram
                features.counts[feature] += 1
                size += new
                if position % STRIDE == 0:
                    beat(self.texts.pulse, STRIDE * STEPS_PER_PROBE)
            features.bounds[text + 1] = size
        return 0


cdef Py_ssize_t[::1] by_length(Encoder texts, Py_ssize_t count):
    import numpy

    bounds = numpy.asarray(texts.bounds)
    return (bounds[1:count + 1] - bounds[:count]).argsort()
