"""Counts the n-grams of each text that match in the other texts of a collection.

Clipping against the others needs only the second-highest count of each n-gram over all texts:
a text with the highest count is clipped to the second, and no other text exceeds it.

The n-grams are found by partition refinement. The places where one occurs are a group, which the
token that follows splits into those of the next order. A group within one text can never match,
so it is dropped, and most are soon.
"""

cimport cython

from rapidgram._kernels.base.bits cimport prefetch
from rapidgram._kernels.base.scratch cimport STEPS_PER_PROBE, STRIDE, beat, grown
from rapidgram._kernels.base.segments cimport Id
from rapidgram._kernels.bulk.corpus cimport END

cdef enum:
    PLACES_AHEAD = 48
    TOKENS_PER_BLOCK = 1 << 11

ctypedef struct Place:
    uint32_t position
    uint32_t text

ctypedef struct Group:
    Place* places
    Place* spare  # as much room again, for its subgroups
    uint32_t size
    uint32_t order

ctypedef struct Tally:
    # Of one token that follows a group's n-gram. All zeros before a group is tallied.
    uint32_t size    # how often, and later the next slot of its group
    uint32_t text    # the latest that it was met in
    uint32_t run     # how often there
    uint32_t highest
    uint32_t second


cdef int count_matches(
    Corpus corpus, const uint8_t* owners, Py_ssize_t part, uint32_t[:, ::1] matches, Pulse pulse
) except -1:
    return _Refinement(corpus, matches, pulse).run(owners, part)


@cython.final
cdef class _Refinement:
    cdef Corpus corpus
    cdef uint32_t[:, ::1] matches
    cdef Pulse pulse
    cdef list arrays
    cdef Group* pending
    cdef Tally* tallies  # by token
    cdef Id* followers   # the tokens that have a tally
    cdef Py_ssize_t pending_count, follower_count

    def __cinit__(self, Corpus corpus not None, uint32_t[:, ::1] matches, Pulse pulse not None):
        self.corpus, self.matches, self.pulse, self.arrays = corpus, matches, pulse, []
        self.tallies = <Tally*>self._zeros(corpus.vocabulary, sizeof(Tally))
        self.followers = <Id*>self._zeros(corpus.vocabulary + 1, sizeof(Id))

    cdef void* _zeros(self, Py_ssize_t count, size_t size) except NULL:
        cdef uint32_t[::1] items = None
        items = grown(items, count * size // sizeof(uint32_t))
        self.arrays.append(items)
        return &items[0]

    cdef Place* _room(self, Py_ssize_t places) except NULL:
        """It has some to spare, so that reading ahead needs no check."""
        return <Place*>self._zeros(places + PLACES_AHEAD, sizeof(Place))

    cdef int run(self, const uint8_t* owners, Py_ssize_t part) except -1:
        # The first group has all the part's places, so it is only ever listed a block at a time.
        cdef Group block = Group(self._room(TOKENS_PER_BLOCK), NULL, 0, 0)
        cdef Place cursor = Place(0, 0)
        cdef uint32_t size = 0, largest = 0
        cdef Id token
        with nogil:
            while self._list(owners, part, &cursor, &block):
                self._tally(block)
                size += block.size
        for token in self.followers[:self.follower_count]:
            largest = max(largest, self.tallies[token].size)

        # A group has two places or more, and at most one for each token and order is waiting.
        cdef Py_ssize_t groups = min(size // 2, self.corpus.vocabulary * self.matches.shape[1])
        self.pending = <Group*>self._zeros(groups + 1, sizeof(Group))
        # Each first-order group is finished before the next, so one spare room serves them all.
        cdef Place* shared_spare = self._room(largest)
        block.spare, cursor = self._room(size), Place(0, 0)
        with nogil:
            self._lay_out(Group(shared_spare, block.spare, size, 0))
            while self._list(owners, part, &cursor, &block):
                self._distribute(block)
            while self.pending_count:
                self.pending_count -= 1
                self._split(self.pending[self.pending_count])
        return 0

    cdef bint _list(self, const uint8_t* owners, Py_ssize_t part, Place* cursor, Group* block) \
            except -1 nogil:
        """Fill the block with the part's next places, and return whether any tokens were left."""
        cdef const Id* ids = &self.corpus.ids[0]
        cdef Py_ssize_t position, start = cursor.position
        cdef Py_ssize_t stop = min(start + TOKENS_PER_BLOCK, self.corpus.bounds[self.corpus.count])
        cdef Place* places = block.places
        cdef uint32_t text = cursor.text, size = 0
        for position in range(start, stop):
            places[size] = Place(<uint32_t>position, text)
            size += (ids[position] != END) & (owners[ids[position]] == part)
            text += ids[position] == END
        cursor[0], block.size = Place(<uint32_t>stop, text), size
        beat(self.pulse, (stop - start) * STEPS_PER_PROBE)
        return start < stop

    cdef int _split(self, Group group) except -1 nogil:
        """Count the matches of the next order within the group, and sort it into those n-grams."""
        cdef Id token
        for token in self.followers[:self.follower_count]:
            self.tallies[token] = Tally(0, 0, 0, 0, 0)
        self.follower_count = 0
        self._tally(group)
        self._lay_out(group)
        self._distribute(group)
        return beat(self.pulse, group.size % STRIDE * 2 * STEPS_PER_PROBE)

    cdef inline int _tally(self, Group group) except -1 nogil:
        cdef const Id* following = &self.corpus.ids[group.order]
        cdef Py_ssize_t index, distinct = self.follower_count
        cdef uint32_t run
        cdef Tally* tally
        for index in range(group.size):
            prefetch(following + group.places[index + PLACES_AHEAD].position)
            self.followers[distinct] = following[group.places[index].position]
            tally = &self.tallies[self.followers[distinct]]
            distinct += tally.size == 0
            tally.size += 1
            # If this is no record, another text has got as far.
            run = _next_run(tally, group.places[index].text)
            tally.second = max(tally.second, run if run <= tally.highest else 0)
            tally.highest = max(tally.highest, run)
            if index % STRIDE == STRIDE - 1:
                beat(self.pulse, STRIDE * STEPS_PER_PROBE)
        self.follower_count = distinct
        return 0

    cdef inline void _lay_out(self, Group group) noexcept nogil:
        """Give each subgroup that is kept its slots, from the last down.

        They thus lie in the order in which they are taken, and fetching ahead spans them. If any is
        dropped, slot 0 stays free, and takes its places. A subgroup's spare room is this group's.
        """
        cdef bint is_kept, goes_on = group.order + 1 < self.matches.shape[1]
        cdef uint32_t slot = group.size
        cdef Tally* tally
        cdef Id token
        self.tallies[END].second = 0
        for token in self.followers[:self.follower_count]:
            tally = &self.tallies[token]
            is_kept = goes_on & (tally.second > 0)
            slot -= is_kept * tally.size
            self.pending[self.pending_count] = Group(
                group.spare + slot,
                group.places + (slot if group.order else 0),
                tally.size,
                group.order + 1,
            )
            self.pending_count += is_kept
            tally.size, tally.run = is_kept * slot, 0

    cdef inline int _distribute(self, Group group) except -1 nogil:
        cdef const Id* following = &self.corpus.ids[group.order]
        cdef uint32_t* matches = &self.matches[0, group.order]
        cdef Py_ssize_t index, orders = self.matches.shape[1]
        cdef bint goes_on = group.order + 1 < orders
        cdef Place place, ahead
        cdef Tally* tally
        for index in range(group.size):
            place, ahead = group.places[index], group.places[index + PLACES_AHEAD]
            prefetch(following + ahead.position)
            prefetch(matches + ahead.text * orders)
            tally = &self.tallies[following[place.position]]
            matches[place.text * orders] += _next_run(tally, place.text) <= tally.second
            group.spare[tally.size] = place
            tally.size += goes_on & (tally.second > 0)
            if index % STRIDE == STRIDE - 1:
                beat(self.pulse, STRIDE * STEPS_PER_PROBE)
        return 0


cdef inline uint32_t _next_run(Tally* tally, uint32_t text) noexcept nogil:
    """A group's places are in order, so those of one text come together."""
    tally.run = tally.run * (tally.text == text) + 1
    tally.text = text
    return tally.run
