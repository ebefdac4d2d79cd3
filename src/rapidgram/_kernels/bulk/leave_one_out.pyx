"""Self-BLEU (Zhu et al., 2018) in linear time: each text against all the others.

Clipping against the others needs only the second-highest count of each n-gram over all texts:
a text with the highest count is clipped to the second, and no other text exceeds it.

The n-grams are found by partition refinement. The places where one occurs are a group, which the
token that follows splits into those of the next order. A group within one text can never match,
so it is dropped, and most are soon.
"""

cimport cython
from libc.stdint cimport uint8_t, uint32_t

from rapidgram._kernels.base.bits cimport prefetch
from rapidgram._kernels.base.scratch cimport STEPS_PER_PROBE, STRIDE, Pulse, beat, grown
from rapidgram._kernels.base.segments cimport Id
from rapidgram._kernels.bulk.corpus cimport END, Corpus, tokens_in
from rapidgram._kernels.running.jobs cimport Job
from rapidgram._kernels.running.workspace cimport Workspace
from rapidgram._kernels.scoring.bleu cimport MATCHES, REFERENCE_LENGTH, BleuKernel, is_closer

import numpy

cdef enum:
    NANOSECONDS_PER_TOKEN = 15
    NANOSECONDS_PER_SCORE = 60
    PLACES_AHEAD = 48
    TOKENS_PER_PART = 1 << 15
    SAMPLED_TOKENS = 1 << 14
    MOST_PARTS = 16  # Each has an array of matches, and reads every token.

ctypedef struct Place:
    uint32_t position
    uint32_t text

ctypedef struct Group:
    uint32_t start
    uint32_t stop
    uint32_t order  # Its places lie in one buffer if this is even, and else in the other.

ctypedef struct Tally:
    # Of one token that follows a group's n-gram. All zeros between groups.
    uint32_t size    # how often, and later the next slot of its group
    uint32_t text    # the latest that it was met in
    uint32_t run     # how often there
    uint32_t highest
    uint32_t second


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
        cdef _Refinement refinement
        cdef Py_ssize_t part
        for part in range(start, stop):
            refinement = _Refinement(self.corpus, self.matches[part], workspace.pulse)
            with nogil:
                refinement.run(&self.owners[0], part)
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


@cython.final
cdef class _Refinement:
    cdef Corpus corpus
    cdef uint32_t[:, ::1] matches
    cdef Pulse pulse
    cdef list arrays
    # `last_slot` of each takes the places that are dropped. Beyond it is room to read ahead.
    cdef Place* buffers[2]
    cdef Group* pending
    cdef Tally* tallies     # by token
    cdef Id* followers
    cdef Py_ssize_t pending_count, last_slot

    def __cinit__(self, Corpus corpus not None, uint32_t[:, ::1] matches, Pulse pulse not None):
        self.corpus, self.matches, self.pulse, self.arrays = corpus, matches, pulse, []
        self.last_slot = corpus.bounds[corpus.count]
        self.buffers[0] = <Place*>self._zeros(self.last_slot + PLACES_AHEAD, sizeof(Place))
        self.buffers[1] = <Place*>self._zeros(self.last_slot + PLACES_AHEAD, sizeof(Place))
        self.pending = <Group*>self._zeros(self.last_slot // 2 + 1, sizeof(Group))
        self.tallies = <Tally*>self._zeros(corpus.vocabulary, sizeof(Tally))
        self.followers = <Id*>self._zeros(corpus.vocabulary + 1, sizeof(Id))

    cdef void* _zeros(self, Py_ssize_t count, size_t size) except NULL:
        cdef uint32_t[::1] items = None
        items = grown(items, count * size // sizeof(uint32_t))
        self.arrays.append(items)
        return &items[0]

    cdef int run(self, const uint8_t* owners, Py_ssize_t part) except -1 nogil:
        cdef const Id* ids = &self.corpus.ids[0]
        cdef uint32_t position, text = 0, size = 0
        for position in range(self.last_slot):
            self.buffers[0][size] = Place(position, text)
            size += (ids[position] != END) & (owners[ids[position]] == part)
            text += ids[position] == END
        self._split(Group(0, size, 0))
        while self.pending_count:
            self.pending_count -= 1
            self._split(self.pending[self.pending_count])
        return 0

    cdef int _split(self, Group group) except -1 nogil:
        """Count the matches of the next order within the group, and sort it into those n-grams."""
        cdef const Id* following = &self.corpus.ids[group.order]
        cdef const Place* places = self.buffers[group.order % 2]
        cdef Place* subgroups = self.buffers[1 - group.order % 2]
        cdef uint32_t* matches = &self.matches[0, group.order]
        cdef Py_ssize_t index, distinct = 0, orders = self.matches.shape[1]
        cdef uint32_t run, slot = group.stop
        cdef Tally* tally
        cdef bint goes_on = group.order + 1 < orders, is_kept

        for index in range(group.start, group.stop):
            prefetch(following + places[index + PLACES_AHEAD].position)
            self.followers[distinct] = following[places[index].position]
            tally = &self.tallies[self.followers[distinct]]
            distinct += tally.size == 0
            tally.size += 1
            # If this is no record, another text has got as far.
            run = _next_run(tally, places[index].text)
            tally.second = max(tally.second, run if run <= tally.highest else 0)
            tally.highest = max(tally.highest, run)
            if index % STRIDE == 0:
                beat(self.pulse, STRIDE * STEPS_PER_PROBE)

        self.tallies[END].second = 0
        # Groups are laid out in the order in which they are taken, so fetching ahead spans them.
        for index in range(distinct):
            tally = &self.tallies[self.followers[index]]
            is_kept = goes_on & (tally.second > 0)
            self.pending[self.pending_count] = Group(slot - tally.size, slot, group.order + 1)
            self.pending_count += is_kept
            slot -= is_kept * tally.size
            tally.size, tally.run = (slot if is_kept else self.last_slot), 0

        for index in range(group.start, group.stop):
            prefetch(following + places[index + PLACES_AHEAD].position)
            prefetch(matches + places[index + PLACES_AHEAD].text * orders)
            tally = &self.tallies[following[places[index].position]]
            run = _next_run(tally, places[index].text)
            matches[places[index].text * orders] += run <= tally.second
            subgroups[tally.size] = places[index]
            tally.size += goes_on & (tally.second > 0)
            if index % STRIDE == 0:
                beat(self.pulse, STRIDE * STEPS_PER_PROBE)

        for index in range(distinct):
            self.tallies[self.followers[index]] = Tally(0, 0, 0, 0, 0)
        return 0


cdef inline uint32_t _next_run(Tally* tally, uint32_t text) noexcept nogil:
    """A group's places are in order, so those of one text come together."""
    tally.run = tally.run * (tally.text == text) + 1
    tally.text = text
    return tally.run
