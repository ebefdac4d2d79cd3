"""Self-BLEU (Zhu et al., 2018) in linear time: each text against all the others."""

cimport cython
from libc.stdint cimport uint8_t, uint32_t

from rapidgram._kernels.bulk.corpus cimport END, Corpus, tokens_in
from rapidgram._kernels.bulk.refinement cimport count_matches
from rapidgram._kernels.running.jobs cimport Job
from rapidgram._kernels.running.workspace cimport Workspace
from rapidgram._kernels.scoring.bleu cimport MATCHES, REFERENCE_LENGTH, BleuKernel, is_closer

import numpy

cdef enum:
    NANOSECONDS_PER_TOKEN = 15
    NANOSECONDS_PER_SCORE = 60
    TOKENS_PER_PART = 1 << 15
    SAMPLED_TOKENS = 1 << 14
    MOST_PARTS = 16  # Each has an array of matches, and reads every token.


def leave_one_out_scores(BleuKernel kernel not None, rows, Py_ssize_t workers):
    """Return each text's BLEU against the others. One text alone has no references."""
    cdef Corpus corpus = Corpus(kernel.reader, rows, workers)
    return _Rating().of(kernel, corpus, _Matching().of(corpus, kernel.orders, workers), workers)


@cython.final
cdef class _Rating(Job):
    cdef BleuKernel kernel
    cdef Corpus corpus
    cdef const uint32_t[:, :, ::1] matches  # by part, text and order
    cdef const Py_ssize_t[::1] closest
    cdef double[::1] scores

    cdef object of(self, BleuKernel kernel, Corpus corpus, matches, Py_ssize_t workers):
        self.kernel, self.corpus, self.matches, self.width = kernel, corpus, matches, kernel.width
        self.closest = _closest_lengths(corpus)
        self.scores = scores = numpy.empty(corpus.count)
        self.run(corpus.count, NANOSECONDS_PER_SCORE * corpus.count, workers)
        return scores

    cdef int process(self, Workspace workspace, Py_ssize_t start, Py_ssize_t stop) except -1:
        cdef double* statistics = &workspace.statistics[0]
        cdef Py_ssize_t text, order, part
        with nogil:
            for text in range(start, stop):
                self.kernel.set_totals(tokens_in(self.corpus, text), statistics)
                statistics[REFERENCE_LENGTH] = self.closest[tokens_in(self.corpus, text)]
                for order in range(self.kernel.orders):
                    statistics[MATCHES + order] = 0
                    for part in range(self.matches.shape[0]):
                        statistics[MATCHES + order] += self.matches[part, text, order]
                self.kernel.rate(statistics, &self.scores[text], 1)
        return 0


cdef Py_ssize_t[::1] _closest_lengths(Corpus corpus):
    """Return, by a text's length, the closest that another has.

    Blank texts are no references. Their own score is 0 whatever the length.
    """
    lengths = numpy.diff(corpus.bounds[:corpus.count + 1]) - 1
    counts = numpy.bincount(lengths[numpy.logical_not(corpus.is_blank[:corpus.count])], minlength=1)
    cdef const Py_ssize_t[::1] present = numpy.flatnonzero(counts)
    cdef Py_ssize_t[::1] nearest = numpy.arange(len(counts), dtype=numpy.intp)
    cdef Py_ssize_t rank, length, shorter, longer, last = len(present) - 1
    for rank in range(last + 1 if last > 0 else 0):
        length = present[rank]
        shorter = present[rank - 1 if rank > 0 else 1]
        longer = present[rank + 1 if rank < last else last - 1]
        if counts[length] == 1:
            nearest[length] = longer if is_closer(longer, shorter, length) else shorter
    return nearest


@cython.final
cdef class _Matching(Job):
    """Each part counts the matches of the n-grams that start with its share of the tokens."""

    cdef Corpus corpus
    cdef const uint8_t[::1] owners  # by token: its part
    cdef object matches

    cdef object of(self, Corpus corpus, Py_ssize_t orders, Py_ssize_t workers):
        cdef Py_ssize_t tokens = corpus.bounds[corpus.count]
        cdef Py_ssize_t parts = min(workers, 1 + tokens // TOKENS_PER_PART, MOST_PARTS)
        self.corpus, self.owners = corpus, _deal_tokens(corpus, parts)
        self.matches = numpy.zeros((parts, corpus.count, orders), numpy.uint32)
        self.run(parts, NANOSECONDS_PER_TOKEN * tokens, workers)
        return self.matches

    cdef int process(self, Workspace workspace, Py_ssize_t start, Py_ssize_t stop) except -1:
        cdef Py_ssize_t part
        for part in range(start, stop):
            count_matches(self.corpus, &self.owners[0], part, self.matches[part], workspace.pulse)
        return 0


cdef object _deal_tokens(Corpus corpus, Py_ssize_t parts):
    """Return each token's part. The commonest, by a sample, are dealt to and fro to be even."""
    owners = (numpy.arange(corpus.vocabulary) % parts).astype(numpy.uint8)
    cdef Py_ssize_t tokens = corpus.bounds[corpus.count]
    if parts > 1:
        sample = numpy.asarray(corpus.ids[:tokens:tokens // SAMPLED_TOKENS])
        met, counts = numpy.unique(sample[sample != END], return_counts=True)
        turns = numpy.arange(len(met)) % (2 * parts)
        owners[met[numpy.argsort(-counts)]] = numpy.minimum(turns, 2 * parts - 1 - turns)
    return owners
