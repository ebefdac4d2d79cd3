"""Clipped skip-bigram counts for ROUGE-S (Lin, 2004), without ever listing the pairs.

Only tokens that both texts hold can be in a match, so those are numbered from 1, and the rest
become 0. If they are few, a vector has a lane for each, with its copies within reach, and is added
to the line of each token in turn. Otherwise there is a sweep for each.
"""

cimport cython
from libc.stdint cimport int32_t
from libc.string cimport memset

from rapidgram._kernels.base.bits cimport wide
from rapidgram._kernels.base.scratch cimport aligned_words, beat, grown
from rapidgram._kernels.counting.sweeps cimport Occurrence, Unspent, list_occurrences, sweep

cdef enum:
    LANES = 32
    MOST_IN_LANES_PER_REACH = 32
    LONGEST_IN_LANES = 0xFFFF  # Its pairs can just be counted in an int32.

ctypedef struct Mark:
    uint32_t in_prediction
    Id number


@cython.final
cdef class SkipBigramCounter(Scratch):
    cdef Py_ssize_t capacity(self) noexcept:
        return max(self.marks.shape[0] // 2, self.numbers.shape[0], self.lines.shape[0] // 8)

    cdef int64_t matches(
        self,
        const Id[::1] prediction,
        const Id[::1] reference,
        Py_ssize_t vocabulary,
        Py_ssize_t reach,
    ) except -1 nogil:
        cdef Py_ssize_t our_length = prediction.shape[0], tokens = our_length + reference.shape[0]
        if 2 * vocabulary >= self.marks.shape[0] or tokens + 2 > self.numbers.shape[0]:
            self._grow(vocabulary, tokens)
        beat(self.pulse, 4 * tokens)

        cdef Shared shared
        shared.ours = Text(&self.numbers[0] + 1, our_length)
        shared.theirs = Text(shared.ours.tokens + our_length + 1, reference.shape[0])
        shared.reach = min(reach, tokens)
        _number_shared(&shared, prediction, reference, <Mark*>&self.marks[0])
        if shared.count > MOST_IN_LANES_PER_REACH * shared.reach:
            return self._match_by_sweeps(shared)
        if max(our_length, reference.shape[0]) > LONGEST_IN_LANES:
            return self._match_by_sweeps(shared)
        return self._match_in_lanes(shared)

    cdef int64_t _match_in_lanes(self, Shared shared) except -1 nogil:
        cdef Py_ssize_t words = (shared.count + 1) * LANES  # for two int32 counts each
        if words > self.lines.shape[0]:
            with gil:
                self.lines = aligned_words(None, 2 * words)
        cdef int32_t matches = 0
        cdef Id first = 1
        while first <= shared.count:
            _add_matches(&shared, first, <int32_t*>&self.lines[0], &matches)
            beat(self.pulse, 4 * (shared.ours.length + shared.theirs.length) + words)
            first += LANES
        return matches

    cdef int64_t _match_by_sweeps(self, Shared shared) except -1 nogil:
        cdef Py_ssize_t first, size = shared.count + 1
        cdef uint32_t* our_heads = &self.heads[0]
        cdef uint32_t* their_heads = our_heads + size
        cdef Occurrence* listed = <Occurrence*>&self.listed[0]
        cdef Unspent* stock = <Unspent*>&self.stock[0]
        memset(our_heads, 0, 2 * size * sizeof(uint32_t))
        memset(stock, 0, size * sizeof(Unspent))
        cdef uint32_t middle
        middle = list_occurrences(shared.ours.tokens, shared.ours.length, listed, 1, our_heads)
        list_occurrences(shared.theirs.tokens, shared.theirs.length, listed, middle, their_heads)

        cdef int64_t matches = 0
        for first in range(1, size):
            sweep(listed, their_heads[first], shared.reach, stock, False, self.pulse)
            matches += sweep(listed, our_heads[first], shared.reach, stock, True, self.pulse)
        return matches

    cdef int _grow(self, Py_ssize_t vocabulary, Py_ssize_t tokens) except -1 with gil:
        self.marks = grown(self.marks, 2 * vocabulary + 2)
        self.heads = grown(self.heads, self.marks.shape[0])
        self.stock = grown(self.stock, self.marks.shape[0] + 2)
        self.numbers = grown(self.numbers, tokens + 2)
        # Three numbers an Occurrence: one for each token, the unused 0, and two stops.
        self.listed = grown(self.listed, 3 * (self.numbers.shape[0] + 1))
        return 0


cdef inline void _number_shared(
    Shared* shared, const Id[::1] prediction, const Id[::1] reference, Mark* marks
) noexcept nogil:
    cdef Py_ssize_t index
    cdef Mark* mark
    cdef Id is_new, count = 0
    for index in range(prediction.shape[0]):
        marks[prediction[index]].in_prediction = True
    for index in range(reference.shape[0]):
        mark = &marks[reference[index]]
        is_new = mark.in_prediction & (mark.number == 0)
        count += is_new
        mark.number |= count & -is_new
        shared.theirs.tokens[index] = mark.number
    for index in range(prediction.shape[0]):
        shared.ours.tokens[index] = marks[prediction[index]].number
    for index in range(prediction.shape[0]):
        marks[prediction[index]] = Mark(False, 0)
    (shared.ours.tokens - 1)[0] = (shared.theirs.tokens - 1)[0] = 0
    shared.count = count


cdef wide _add_matches(const Shared* shared, Id first, int32_t* lines, int32_t* matches) \
        noexcept nogil:
    """Match the pairs that start with the LANES tokens from `first` on."""
    cdef Py_ssize_t index, size = (shared.count + 1) * LANES
    cdef int32_t total = 0
    memset(lines, 0, 2 * size * sizeof(int32_t))
    _count_pairs(shared.ours, first, shared.reach, lines)
    _count_pairs(shared.theirs, first, shared.reach, lines + size)
    for index in range(LANES, size):  # Token 0 matches nothing.
        total += min(lines[index], lines[size + index])
    matches[0] += total


cdef inline void _count_pairs(Text text, Id first, Py_ssize_t reach, int32_t* lines) noexcept nogil:
    """Count the pairs in a line for each second token, with a lane for each first."""
    cdef int32_t[LANES] in_reach
    cdef int32_t* line
    cdef Py_ssize_t position
    cdef int32_t lane, entering, leaving
    for lane in range(LANES):
        in_reach[lane] = 0
    for position in range(text.length):
        line = lines + <size_t>text.tokens[position] * LANES
        entering = text.tokens[position] - first
        leaving = text.tokens[max(position - reach, -1)] - first
        for lane in range(LANES):
            line[lane] += in_reach[lane]
            in_reach[lane] += (lane == entering) - (lane == leaving)
