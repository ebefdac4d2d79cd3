"""A matrix of scores, one reference a column, by the plain loop over pairs."""

from rapidgram._kernels.buffers cimport ONLY_REFERENCE, PREDICTION, grown
from rapidgram._kernels.chunk cimport Row
from rapidgram._kernels.pulse cimport beat
from rapidgram._kernels.workspace cimport Workspace

import numpy

from rapidgram import _checks

cdef enum:
    STEPS_PER_PAIR = 100


cdef class Grid(Job):
    cdef object fill(self, Kernel kernel, predictions, references, Py_ssize_t planes, workers):
        cdef Py_ssize_t threads = min(_checks.worker_count(workers), len(predictions))
        self.kernel, self.width = kernel, kernel.width
        self.rows, self.columns = len(predictions), len(references)
        self.scores = result = numpy.empty((planes, self.rows, self.columns))

        self.texts = Texts(kernel.reader)
        self.texts.add(predictions, PREDICTION)
        if references is not predictions:
            self.first_column = self.rows
            self.texts.add(references, ONLY_REFERENCE)

        cdef double mean_length = self.texts.chunk.volume / (1.0 + self.texts.chunk.segment_count)
        cdef double pair_cost = (STEPS_PER_PAIR + 2 * mean_length * kernel.cost) / self.index()
        self.run(self.rows, pair_cost * self.rows * self.columns, threads)
        return result

    cdef double index(self) except -1:
        return 1.0

    cdef int process(self, Workspace workspace, Py_ssize_t start, Py_ssize_t stop) except -1:
        cdef Py_ssize_t planes = self.scores.shape[0], group = self.kernel.outputs // planes
        cdef Py_ssize_t row, column, plane
        cdef Row pair = Row(NULL, NULL, 1, &self.texts.chunk.codes[0])
        cdef double[::1] rated = None
        rated = grown(rated, self.kernel.outputs)
        with nogil:
            for row in range(start, stop):
                pair.prediction = &self.texts.chunk.segments[row]
                for column in range(self.columns):
                    pair.references = &self.texts.chunk.segments[self.first_column + column]
                    self.kernel.count(workspace, &pair, &workspace.statistics[0])
                    self.kernel.rate(&workspace.statistics[0], &rated[0], 1)
                    for plane in range(planes):
                        self.scores[plane, row, column] = rated[(plane + 1) * group - 1]
                    beat(workspace.pulse, STEPS_PER_PAIR)
        return 0
