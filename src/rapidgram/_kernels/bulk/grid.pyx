"""A matrix of scores, one reference a column, by the plain loop over pairs.

A metric may have a subclass that tokenizes each text once, and counts a prediction against all the
references in one sweep. It uses the metric's own formula, so each cell is what `score` gives.
"""

from rapidgram._kernels.base.scratch cimport beat, grown
from rapidgram._kernels.base.segments cimport ONLY_REFERENCE, PREDICTION
from rapidgram._kernels.reading.chunk cimport Row
from rapidgram._kernels.running.workspace cimport Workspace

import numpy

from rapidgram._rules import checks, inputs

cdef enum:
    STEPS_PER_PAIR = 100
    # With fewer rows or columns, building an index costs more than it saves.
    FEWEST_TO_INDEX = 4


def score_all_pairs(Kernel kernel not None, type indexed, predictions, references, workers):
    """Return an array of shape (the kernel's headlines, predictions, references)."""
    predictions, references = inputs.crossed_rows(predictions, references)
    is_large = min(len(predictions), len(references)) >= FEWEST_TO_INDEX
    cdef Grid grid = indexed() if is_large else Grid()
    return grid.fill(kernel, predictions, references, workers)


cdef class Grid(Job):
    cdef object fill(self, Kernel kernel, predictions, references, workers):
        cdef Py_ssize_t threads = min(checks.worker_count(workers), len(predictions))
        self.kernel, self.width = kernel, kernel.width
        self.rows, self.columns = len(predictions), len(references)
        self.scores = result = numpy.empty((len(kernel.headlines), self.rows, self.columns))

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
        cdef const Py_ssize_t[::1] headlines = numpy.array(self.kernel.headlines, numpy.intp)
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
                    for plane in range(headlines.shape[0]):
                        self.scores[plane, row, column] = rated[headlines[plane]]
                    beat(workspace.pulse, STEPS_PER_PAIR)
        return 0
