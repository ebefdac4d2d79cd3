"""De-duplication of a whole collection, whose tokens are first numbered by their rarity.

Each decision rests on the earlier ones, yet threads can do nearly all the work. The index is cut
into shards, by token, and each thread sifts a batch of texts through one shard as if it were the
whole. Any two texts that match meet in some shard. Then the findings are put together, in order.
"""

cimport cython
from libc.stdint cimport uint8_t

from rapidgram._kernels.base.scratch cimport grown
from rapidgram._kernels.base.segments cimport Id, Span
from rapidgram._kernels.bulk.corpus cimport END, Corpus, tokens_in
from rapidgram._kernels.bulk.lcs_index cimport LcsIndex
from rapidgram._kernels.bulk.lcs_search cimport LcsSearch, Match
from rapidgram._kernels.running.jobs cimport Job
from rapidgram._kernels.running.workspace cimport Workspace
from rapidgram._kernels.scoring.rouge cimport RougeKernel

import numpy

cdef enum:
    NANOSECONDS_PER_TOKEN = 40
    TOKENS_PER_BATCH = 1 << 18
    TOKENS_PER_SHARD = 1 << 15
    MOST_SHARDS = 8  # A sentence is listed under about this many tokens.
    NO_ROW = -1
    NOT_SOUGHT = -3


def kept_rows(RougeKernel kernel not None, rows, double threshold, Py_ssize_t workers):
    """Return the rows whose ROUGE-L F with every earlier kept row is at most the threshold."""
    is_dropped = _Sieve(Corpus(kernel.reader, rows, workers), kernel, threshold).sift(workers)
    return numpy.flatnonzero(numpy.logical_not(is_dropped)).tolist()


cdef object _renumber_by_rarity(Corpus corpus):
    """Return how often each of the new ids occurs."""
    array = numpy.zeros(corpus.vocabulary, numpy.intp)
    cdef Py_ssize_t[::1] counts = array
    cdef Py_ssize_t position, size = corpus.bounds[corpus.count]
    cdef Id* ids = &corpus.ids[0]
    for position in range(size):
        counts[ids[position]] += 1
    counts[END] = 0

    ranks, commonest_first = numpy.empty(len(array), numpy.uint32), numpy.argsort(-array)
    ranks[commonest_first] = numpy.arange(len(array))
    cdef const Id[::1] rank_of = ranks
    for position in range(size):
        ids[position] = rank_of[ids[position]]
    return array[commonest_first]


@cython.final
cdef class _Sieve(Job):
    cdef Corpus corpus
    cdef double beta_squared, threshold
    cdef Id first_unique
    cdef list shards
    cdef Span batch
    cdef _Shard late              # the batch's rows that were listed only as they were settled
    cdef uint8_t[::1] is_suspect  # by row: some shard has found it a partner
    cdef uint8_t[::1] is_dropped  # by row, once it is settled

    def __cinit__(self, Corpus corpus not None, RougeKernel kernel not None, double threshold):
        self.corpus, self.beta_squared, self.threshold = corpus, kernel.beta_squared, threshold
        self.is_suspect = grown(self.is_suspect, corpus.count)
        self.is_dropped = grown(self.is_dropped, corpus.count)

    cdef object sift(self, Py_ssize_t workers):
        cdef const Py_ssize_t[::1] bounds = self.corpus.bounds
        cdef Py_ssize_t tokens = bounds[self.corpus.count]
        cdef Py_ssize_t count = min(workers, 1 + tokens // TOKENS_PER_SHARD, MOST_SHARDS)
        self._make_shards(count)
        while self.batch.stop < self.corpus.count:
            self.batch.start, tokens = self.batch.stop, 0
            while self.batch.stop < self.corpus.count and tokens < TOKENS_PER_BATCH:
                self.batch.stop += 1
                tokens = bounds[self.batch.stop] - bounds[self.batch.start]
            self.run(count, NANOSECONDS_PER_TOKEN * tokens, workers)
            self._settle_batch()
        return self.is_dropped[:self.corpus.count]

    cdef int _make_shards(self, Py_ssize_t count) except -1:
        cdef _Shard shard
        occurrences = _renumber_by_rarity(self.corpus)
        self.first_unique = numpy.count_nonzero(occurrences > 1)
        self.shards = [_Shard(self, number, count) for number in range(count)]
        for shard in self.shards:
            shard.index.foresee(occurrences)
        return 0

    cdef int process(self, Workspace workspace, Py_ssize_t start, Py_ssize_t stop) except -1:
        cdef _Shard shard
        for shard in self.shards[start:stop]:
            shard.search.pulse.cancellations = self.cancellations
            shard.sift(self)
        return 0

    cdef int _settle_batch(self) except -1:
        cdef Py_ssize_t row
        self.late = None
        for row in range(self.batch.start, self.batch.stop):
            if self.is_suspect[row] or self.late is not None:
                self.is_dropped[row] = self._has_kept_partner(row) or not self._keep_late(row)
        return 0

    cdef bint _has_kept_partner(self, Py_ssize_t row) except -1:
        cdef _Shard shard
        cdef Py_ssize_t partner
        for shard in self.shards:
            partner = shard.partners[row - self.batch.start]
            if partner >= 0 and not self.is_dropped[partner]:
                return True
        return False

    cdef bint _keep_late(self, Py_ssize_t row) except -1:
        """Look again wherever the row is not listed, and list it there if it has no partner."""
        cdef _Shard shard
        cdef list lacking = [
            shard for shard in self.shards if shard.partners[row - self.batch.start] != NO_ROW
        ]
        if self.late is None:
            self.late = _Shard(self, 0, 1)
        for shard in [*lacking, self.late]:
            if shard.partner(self, row) != NO_ROW:
                return False
        for shard in [*lacking, self.late] if lacking else []:
            shard.post(row)
        return True


@cython.final
cdef class _Shard:
    cdef LcsIndex index
    cdef LcsSearch search
    cdef Py_ssize_t[::1] partners  # for each row of the batch

    def __cinit__(self, _Sieve sieve not None, Id number, Id count):
        cdef LcsIndex index = LcsIndex(sieve.beta_squared, sieve.threshold)
        index.ids, index.starts = sieve.corpus.ids, sieve.corpus.bounds
        index.count, index.vocabulary = sieve.corpus.count, sieve.corpus.vocabulary
        index.first_unique, index.shard, index.shards = sieve.first_unique, number, count
        index.is_gone = sieve.is_dropped
        self.index, self.search = index, LcsSearch()

    cdef int sift(self, _Sieve sieve) except -1:
        cdef Py_ssize_t row, partner, first = sieve.batch.start
        # Without word from the others, a shard could list every copy of one text. Whether the word
        # comes in time changes the work, but never the result.
        cdef volatile uint8_t* is_suspect = &sieve.is_suspect[0]
        self.partners = grown(self.partners, sieve.batch.stop - first)
        with nogil:
            for row in range(first, sieve.batch.stop):
                partner = NOT_SOUGHT if is_suspect[row] else self.partner(sieve, row)
                self.partners[row - first] = partner
                if partner == NO_ROW:
                    self.post(row)
                else:
                    is_suspect[row] = True
        return 0

    cdef Py_ssize_t partner(self, _Sieve sieve, Py_ssize_t row) except -2 nogil:
        """Return an earlier row that matches this one and is not known to be dropped."""
        cdef Match match
        self.search.start(
            self.index, &self.index.ids[self.index.starts[row]], tokens_in(sieve.corpus, row)
        )
        while self.search.next_match(self.index, sieve.threshold, &match):
            if match.text < row:
                return match.text
        return NO_ROW

    cdef int post(self, Py_ssize_t row) except -1 nogil:
        """List the row whose partner was last looked for."""
        return self.index.post(self.search.query, row)
