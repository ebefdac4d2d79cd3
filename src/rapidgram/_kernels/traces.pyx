"""Where the longest common subsequences lie, for callers who want to see them."""

cimport cython

from rapidgram._kernels.buffers cimport Id, grown
from rapidgram._kernels.pulse cimport Pulse
from rapidgram._kernels.union_lcs cimport UnionLcs


@cython.final
cdef class Tracer:
    """A reference and a prediction, each as sentences of ids that are numbered densely from 0."""

    cdef UnionLcs lcs
    cdef Id[::1] ids
    cdef Py_ssize_t[::1] bounds  # of the reference's sentences, then of the prediction's
    cdef Py_ssize_t reference_sentences, prediction_sentences, vocabulary

    def __cinit__(self, list reference not None, list prediction not None):
        cdef list sentences = [tuple(given) for given in reference + prediction]
        if not all(sentences):
            raise ValueError("a sentence to trace needs at least one token")
        self.lcs = UnionLcs(Pulse())
        self.reference_sentences, self.prediction_sentences = len(reference), len(prediction)
        self.ids = grown(self.ids, <Py_ssize_t>sum(map(len, sentences)))
        self.bounds = grown(self.bounds, len(sentences) + 1)

        cdef Py_ssize_t index, total = 0
        for index, sentence in enumerate(sentences):
            for token in sentence:
                self.ids[total] = token
                self.vocabulary = max(self.vocabulary, <Py_ssize_t>self.ids[total] + 1)
                total += 1
            self.bounds[index + 1] = total

    def trace(self, Py_ssize_t sentence):
        """Return the reference's positions on each of its sentences' LCS with this predicted one.

        These are the LCSs that ROUGE-Lsum unites.
        """
        if not 0 <= sentence < self.prediction_sentences:
            raise IndexError(f"the prediction has no sentence {sentence}")
        cdef Py_ssize_t index, first = self.reference_sentences + sentence
        self.lcs.trace(
            self.ids,
            self.bounds[:self.reference_sentences + 1],
            self.bounds[first:first + 2],
            self.vocabulary,
        )
        return [self.lcs.positions[index] for index in range(self.lcs.count)]
