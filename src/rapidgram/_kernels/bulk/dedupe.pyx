"""De-duplication of a whole collection, whose tokens are first numbered by their rarity.

Each decision rests on the earlier ones, yet threads can do most of the work, a batch at a time.
They look each text up among those kept before the batch, and among the batch's earlier texts, kept
or not. Only one that resembles the latter alone is still in doubt when its turn comes.
"""

cimport cython
from libc.stdint cimport uint8_t

from rapidgram._kernels.base.scratch cimport grown
from rapidgram._kernels.base.segments cimport Id
from rapidgram._kernels.bulk.corpus cimport END, Corpus, tokens_in
from rapidgram._kernels.bulk.lcs_index cimport LcsIndex
from rapidgram._kernels.bulk.lcs_search cimport LcsSearch, Match
from rapidgram._kernels.running.jobs cimport Job
from rapidgram._kernels.running.workspace cimport Workspace
from rapidgram._kernels.scoring.rouge cimport RougeKernel

import numpy

cdef enum:
    NANOSECONDS_PER_TOKEN = 50
    # Starting threads costs less than this many tokens do, and a batch's index stays in the cache.
    TOKENS_PER_BATCH = 1 << 16


def kept_rows(RougeKernel kernel not None, rows, double threshold, Py_ssize_t workers):
    """Return the rows whose ROUGE-L F with every earlier kept row is at most the threshold."""
    cdef Corpus corpus = Corpus(kernel.reader, rows, workers)
    cdef LcsIndex index = LcsIndex(kernel.beta_squared, threshold, _renumber_by_rarity(corpus))
    index.ids = corpus.ids  # A kept text only ever moves down, over texts that are done with.
    is_dropped = _Sieve(corpus, index).sift(workers)
    corpus = index = None  # The list needs the memory more.
    return numpy.flatnonzero(numpy.logical_not(is_dropped)).tolist()


cdef Py_ssize_t _renumber_by_rarity(Corpus corpus) except -1:
    """Return the lowest id of those that occur only once."""
    array = numpy.zeros(corpus.vocabulary, numpy.intp)
    cdef Py_ssize_t[::1] counts = array
    cdef Py_ssize_t position, size = corpus.bounds[corpus.count]
    cdef Id* ids = &corpus.ids[0]
    for position in range(size):
        counts[ids[position]] += 1
    counts[END] = 0

    ranks = numpy.empty(len(array), numpy.uint32)
    ranks[numpy.argsort(-array)] = numpy.arange(len(array))
    cdef const Id[::1] rank_of = ranks
    for position in range(size):
        ids[position] = rank_of[ids[position]]
    return numpy.count_nonzero(array > 1)


@cython.final
cdef class _Sieve(Job):
    cdef Corpus corpus
    cdef LcsIndex index
    cdef uint8_t[::1] is_dropped, is_clear  # by row; clear: like no earlier text of its batch
    cdef Py_ssize_t first_row               # of the batch
    cdef list idle                          # searches

    def __cinit__(self, Corpus corpus not None, LcsIndex index not None):
        self.corpus, self.index, self.idle = corpus, index, []
        self.is_dropped = grown(self.is_dropped, corpus.count)
        self.is_clear = grown(self.is_clear, corpus.count)

    cdef object sift(self, Py_ssize_t workers):
        cdef const Py_ssize_t[::1] bounds = self.corpus.bounds
        cdef LcsSearch search = LcsSearch()
        cdef Py_ssize_t row, tokens, stop = 0
        while stop < self.corpus.count:
            self.first_row, tokens = stop, 0
            while stop < self.corpus.count and tokens < TOKENS_PER_BATCH:
                stop += 1
                tokens = bounds[stop] - bounds[self.first_row]
            if workers > 1 and self.first_row:
                self.run(stop - self.first_row, NANOSECONDS_PER_TOKEN * tokens, workers)
            with nogil:
                for row in range(self.first_row, stop):
                    self._settle(search, row)
        return self.is_dropped[:self.corpus.count]

    cdef int _settle(self, LcsSearch search, Py_ssize_t row) except -1 nogil:
        if self.is_dropped[row]:
            return 0
        if self.is_clear[row]:
            self._start(search, self.index, row)
        else:
            self.is_dropped[row] = self._has_match(search, self.index, row)
        return 0 if self.is_dropped[row] else self.index.keep(search.query)

    cdef int process(self, Workspace workspace, Py_ssize_t start, Py_ssize_t stop) except -1:
        cdef LcsSearch search
        cdef Py_ssize_t row
        with cython.critical_section(self):
            search = self.idle.pop() if self.idle else None
        search = search or LcsSearch()
        search.pulse.cancellations = self.cancellations
        if start == 0:
            self._compare_within_batch(search)
        with nogil:
            for row in range(self.first_row + start, self.first_row + stop):
                self.is_dropped[row] = self._has_match(search, self.index, row)
        self.idle.append(search)
        return 0

    cdef int _compare_within_batch(self, LcsSearch search) except -1:
        cdef Py_ssize_t row
        cdef LcsIndex batch = LcsIndex(
            self.index.beta_squared, self.index.lowest_bar, self.index.first_unique
        )
        with nogil:
            for row in range(self.first_row, self.first_row + self.rows):
                self.is_clear[row] = not self._has_match(search, batch, row)
                batch.keep(search.query)
        return 0

    cdef int _has_match(self, LcsSearch search, LcsIndex index, Py_ssize_t row) except -1 nogil:
        cdef Match match
        self._start(search, index, row)
        return search.next_match(index, index.lowest_bar, &match)

    cdef int _start(self, LcsSearch search, LcsIndex index, Py_ssize_t row) except -1 nogil:
        return search.start(
            index, &self.corpus.ids[self.corpus.bounds[row]], tokens_in(self.corpus, row)
        )
