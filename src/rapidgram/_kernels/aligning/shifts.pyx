"""TER's greedy search (Snover et al., 2006): while moving a phrase saves edits, move the best."""

cimport cython
from libc.string cimport memcpy

from rapidgram._kernels.aligning.edit_distance cimport Trace
from rapidgram._kernels.base.scratch cimport Pulse, beat, grown
from rapidgram._kernels.base.segments cimport Span


@cython.final
cdef class ShiftSearch(Scratch):
    def __cinit__(self, Pulse pulse not None):
        self.table = BandedDistance(pulse)

    cdef Py_ssize_t capacity(self) noexcept:
        return max(self.words.shape[0], self.nearest.shape[0])

    cdef Py_ssize_t edits(
        self, const Id[::1] prediction, const Id[::1] reference, Py_ssize_t vocabulary
    ) except -1 nogil:
        cdef Py_ssize_t length = prediction.shape[0], longest = max(length, reference.shape[0])
        if length == 0 or reference.shape[0] == 0:
            return longest
        if longest >= self.words.shape[0] or vocabulary > self.nearest.shape[0]:
            self._grow(longest + 1, vocabulary)
        cdef Id* words = &self.words[0]
        memcpy(words, &prediction[0], length * sizeof(Id))
        memcpy(&self.shifted[0], words, length * sizeof(Id))
        self.table.start(length, reference, vocabulary)
        self.allowed = MOST_CANDIDATES

        cdef Trace trace = Trace(&self.our_errors[0], &self.their_errors[0], &self.consumed[0])
        cdef Py_ssize_t shifts = 0, distance = self.table.record(words, 0)
        cdef Shift best
        cdef Span changed
        while distance:
            self.table.trace(words, trace)
            self._list_candidates()
            self.allowed -= self.count
            # A round that reaches the limit is thrown away whole, so it need not be tried.
            if self.allowed == 0 or self._try_candidates(distance, &best) == distance:
                break
            changed = _move(words, length, best, &self.shifted[0])
            _copy(words, &self.shifted[0], changed)
            shifts, distance = shifts + 1, self.table.record(words, changed.start)
        self.table.finish()
        return shifts + distance

    cdef int _list_candidates(self) except -1 nogil:
        """Visit each pair of equal words that lie near each other, until no more are allowed."""
        cdef Py_ssize_t ours, theirs, end = self.table.reference_length
        cdef Py_ssize_t* nearest
        for ours in range(self.table.length):
            self.nearest[self.words[ours]] = end
        for theirs in reversed(range(end)):
            nearest = &self.nearest[self.table.reference[theirs]]
            self.following[theirs], nearest[0] = nearest[0], theirs

        self.count = 0
        for ours in range(self.table.length):
            if self.our_errors[ours] - ours >= LONGEST_PHRASE:
                continue
            nearest = &self.nearest[self.words[ours]]
            while nearest[0] < min(ours - FURTHEST_MATCH, end):
                nearest[0] = self.following[nearest[0]]
            theirs = nearest[0]
            while theirs < min(ours + FURTHEST_MATCH + 1, end):
                self._list_phrases(ours, theirs)
                theirs = self.following[theirs]
            if self.count == self.allowed:
                break
            beat(self.pulse, 2 * FURTHEST_MATCH)
        return 0

    cdef inline void _list_phrases(self, Py_ssize_t ours, Py_ssize_t theirs) noexcept nogil:
        """List each equal phrase from here that has an error on both sides, and where it may go."""
        cdef const Py_ssize_t* targets = &self.consumed[theirs]
        cdef Py_ssize_t shortest = 1 + max(
            self.our_errors[ours] - ours, self.their_errors[theirs] - theirs
        )
        cdef Py_ssize_t length, offset, longest = min(
            <Py_ssize_t>LONGEST_PHRASE,
            self.table.length - ours,
            self.table.reference_length - theirs,
        )
        if targets[1] > ours:  # A phrase must stop before the word that `theirs` is aligned with.
            longest = min(longest, targets[1] - 1 - ours)
        for length in range(1, longest + 1):
            if self.words[ours + length - 1] != self.table.reference[theirs + length - 1]:
                return
            for offset in range(length + 1 if length >= shortest else 0):
                if self.count < self.allowed and not (
                    offset and targets[offset] == targets[offset - 1]
                ):
                    self.candidates[self.count] = Shift(ours, length, targets[offset])
                    self.count += 1

    cdef Py_ssize_t _try_candidates(self, Py_ssize_t distance, Shift* best) except -1 nogil:
        """Return the lowest distance, and if that is below the present one, set its shift."""
        cdef Py_ssize_t tried
        cdef Shift shift
        cdef Span changed
        best[0] = Shift(0, LONGEST_PHRASE + 1, 0)  # Leaving the words alone wins any tie.
        for shift in self.candidates[:self.count]:
            changed = _move(&self.words[0], self.table.length, shift, &self.shifted[0])
            tried = self.table.distance(&self.shifted[0], changed.start)
            _copy(&self.shifted[0], &self.words[0], changed)
            if tried < distance or tried == distance and _is_preferred(shift, best[0]):
                distance, best[0] = tried, shift
        return distance

    cdef int _grow(self, Py_ssize_t tokens, Py_ssize_t vocabulary) except -1 with gil:
        self.nearest = grown(self.nearest, vocabulary)
        self.words = grown(self.words, tokens)
        tokens = self.words.shape[0]
        self.shifted = grown(self.shifted, tokens)
        self.our_errors = grown(self.our_errors, tokens)
        self.their_errors = grown(self.their_errors, tokens)
        self.consumed = grown(self.consumed, tokens)
        self.following = grown(self.following, tokens)
        return 0


cdef inline bint _is_preferred(Shift shift, Shift other) noexcept nogil:
    if shift.length != other.length:
        return shift.length > other.length
    return shift.start < other.start if shift.start != other.start else shift.target < other.target


cdef inline Span _move(const Id* words, Py_ssize_t length, Shift shift, Id* shifted) noexcept nogil:
    """Write the part of the text that the shift changes, in which two neighbouring runs swap."""
    cdef Py_ssize_t start = shift.start, middle = start + shift.length, stop = shift.target
    if shift.target < start:
        start, middle, stop = shift.target, start, middle
    elif shift.target <= middle:  # A target inside the phrase is counted without the phrase.
        stop = min(shift.target + shift.length, length)
    memcpy(shifted + start, words + middle, (stop - middle) * sizeof(Id))
    memcpy(shifted + start + stop - middle, words + start, (middle - start) * sizeof(Id))
    return Span(start, stop)


cdef inline void _copy(Id* target, const Id* source, Span span) noexcept nogil:
    memcpy(target + span.start, source + span.start, (span.stop - span.start) * sizeof(Id))
