"""Levenshtein distance within a band, by Myers' bit-parallel algorithm (1999).

The table has a row for each word of the prediction. Its columns are cut into strips of 64, and
only the rows whose band reaches a strip are computed for it, so the work is linear in the length.

Cells outside the band need no guard: it is enough that no match counts there. A path that leaves
the band and matches nothing on its way is never cheaper than one that stays inside.
"""

cimport cython
from libc.math cimport ceil
from libc.string cimport memset

from rapidgram._kernels.base.bits cimport bit_at, bits_below, count_bits
from rapidgram._kernels.base.scratch cimport beat, grown
from rapidgram._kernels.counting.masks cimport Bits64, mark, unmark

cdef enum:
    STRIP = 64
    USUAL_REACH = 25

cdef enum Carry:
    # How the cell before a strip differs from the one above it.
    RISE = 1
    FALL = 2


@cython.final
cdef class BandedDistance(Scratch):
    cdef int start(self, Py_ssize_t length, const Id[::1] reference, Py_ssize_t vocabulary) \
            except -1 nogil:
        self.reference, self.reference_length = &reference[0], reference.shape[0]
        self.length, self.marked = length, -1
        self.strip_count = (self.reference_length + STRIP - 1) // STRIP
        if (
            vocabulary > self.masks.shape[0]
            or length >= self.diagonals.shape[0]
            or self.strip_count * sizeof(Strip) > self.strip_memory.shape[0] * sizeof(Py_ssize_t)
        ):
            self._grow(vocabulary, 0)

        cdef double slope = <double>self.reference_length / length
        cdef Py_ssize_t row
        # On a steep diagonal the band widens, or one row's would not meet the next.
        self.reach = USUAL_REACH
        if slope > 2 * USUAL_REACH:
            self.reach = <Py_ssize_t>ceil(slope / 2 + USUAL_REACH)
        for row in range(length + 1):
            self.diagonals[row] = <Py_ssize_t>(row * slope)

        cdef Py_ssize_t steps = self._lay_out_strips()
        if steps * sizeof(Step) > self.step_memory.shape[0] * sizeof(uint64_t):
            self._grow(vocabulary, steps)
        self._set_bands()
        return 0

    cdef void finish(self) noexcept nogil:
        self._select(-1)

    cdef Py_ssize_t record(self, const Id* words, Py_ssize_t same) except -1 nogil:
        return _sweep(self, words, same, True)

    cdef Py_ssize_t distance(self, const Id* words, Py_ssize_t same) except -1 nogil:
        return _sweep(self, words, same, False)

    cdef void trace(self, const Id* words, Trace trace) noexcept nogil:
        """A tie goes to a match or a substitution, and next to a word of the prediction alone."""
        cdef Py_ssize_t row = self.length, column = self.reference_length
        cdef Py_ssize_t our_error = row, their_error = column
        cdef bint is_match, takes_ours, takes_theirs
        cdef const Step* step
        while row or column:
            is_match, takes_ours, takes_theirs = False, row > 0, column > 0
            if row and column:
                step = _step_at(self, (column - 1) // STRIP, row - 1)
                is_match = words[row - 1] == self.reference[column - 1]
                if not (
                    self._is_in_band(row - 1, column - 1)
                    and (is_match or not step.level & bit_at(column - 1))
                ):
                    takes_ours = (
                        self._is_in_band(row - 1, column) and step.from_above & bit_at(column - 1)
                    )
                    is_match, takes_theirs = False, not takes_ours
            if takes_theirs:
                trace.consumed[column] = row
                column -= 1
                their_error = trace.their_errors[column] = their_error if is_match else column
            if takes_ours:
                row -= 1
                our_error = trace.our_errors[row] = our_error if is_match else row
        trace.consumed[0] = 0

    cdef Py_ssize_t _lay_out_strips(self) noexcept nogil:
        """Return how many steps all the strips take."""
        cdef Py_ssize_t strip, first = 0, stop = 0, steps = 0
        for strip in range(self.strip_count):
            while first < self.length and self.diagonals[first + 1] + self.reach <= STRIP * strip:
                first += 1
            while stop < self.length and (
                self.diagonals[stop + 1] - self.reach <= STRIP * (strip + 1)
            ):
                stop += 1
            self.strips[strip] = Strip(first, stop, steps)
            steps += stop - first
        return steps

    cdef void _set_bands(self) noexcept nogil:
        """A match is a step between two cells, both of which must be in the band."""
        cdef Py_ssize_t strip, word, low, high, origin
        for strip in range(self.strip_count):
            origin = STRIP * strip + 1
            for word in range(self.strips[strip].first_word, self.strips[strip].stop_word):
                low = max(self.diagonals[word + 1], self.diagonals[word] + 1) - self.reach
                high = self.diagonals[word + 1] + self.reach
                if word:  # The table's first row is whole.
                    high = min(high, self.diagonals[word] + self.reach + 1)
                _step_at(self, strip, word).band = (
                    bits_below(high - origin) & ~bits_below(low - origin)
                )

    cdef inline void _select(self, Py_ssize_t strip) noexcept nogil:
        cdef Bits64* masks = <Bits64*>&self.masks[0]
        if strip != self.marked:
            if self.marked >= 0:
                unmark(masks, self.reference + STRIP * self.marked, _width(self, self.marked))
            if strip >= 0:
                mark(masks, self.reference + STRIP * strip, _width(self, strip))
            self.marked = strip

    cdef inline bint _is_in_band(self, Py_ssize_t row, Py_ssize_t column) noexcept nogil:
        return row == 0 or -self.reach <= column - self.diagonals[row] < self.reach

    cdef int _grow(self, Py_ssize_t vocabulary, Py_ssize_t steps) except -1 with gil:
        self.masks = grown(self.masks, vocabulary)
        self.diagonals = grown(self.diagonals, self.length + 1)
        self.carries = grown(self.carries, self.diagonals.shape[0])
        self.strip_memory = grown(
            self.strip_memory, self.strip_count * sizeof(Strip) // sizeof(Py_ssize_t)
        )
        self.strips = <Strip*>&self.strip_memory[0]
        self.step_memory = grown(self.step_memory, steps * sizeof(Step) // sizeof(uint64_t))
        self.steps = <Step*>&self.step_memory[0]
        return 0


cdef inline Py_ssize_t _sweep(
    BandedDistance table, const Id* words, Py_ssize_t same, bint records
) except -1 nogil:
    """Add up a staircase to the last cell: along each strip's last row, and down between them."""
    cdef Py_ssize_t strip, distance = table.length
    beat(table.pulse, 8 * (table.length + table.reference_length))
    if table.strip_count == 1:
        return distance + _cross_strip(table, 0, words, same, NULL, records)
    memset(&table.carries[same], RISE, table.length - same)
    for strip in range(table.strip_count):
        distance += _cross_strip(table, strip, words, same, &table.carries[0], records)
    return distance


cdef inline Py_ssize_t _cross_strip(
    BandedDistance table,
    Py_ssize_t strip,
    const Id* words,
    Py_ssize_t same,
    uint8_t* carries,
    bint records,
) noexcept nogil:
    """Return how much the strip's last row grows from end to end. An only strip has no carries."""
    cdef Py_ssize_t word, first = table.strips[strip].first_word
    cdef Py_ssize_t stop = table.strips[strip].stop_word, start = min(max(first, same), stop)
    cdef const uint64_t* masks = &table.masks[0]
    cdef Step* step = _step_at(table, strip, start)
    cdef Step latest
    cdef uint8_t carry
    latest.deltas = (step - 1).deltas if start > first else Deltas(<uint64_t>-1, 0)
    if start < stop:
        table._select(strip)
    for word in range(start, stop):
        latest.band = step.band
        carry = _next_row(&latest, masks[words[word]], RISE if carries == NULL else carries[word])
        if carries != NULL:
            carries[word] = carry
        if records:
            step[0] = latest
        step += 1
    cdef uint64_t used = bits_below(_width(table, strip))
    return count_bits(latest.deltas.rises & used) - count_bits(latest.deltas.falls & used)


cdef inline uint8_t _next_row(Step* step, uint64_t mask, uint8_t carry) noexcept nogil:
    """Replace the deltas by those of the row below, and return the carry for the next strip."""
    cdef uint64_t rises = step.deltas.rises, fell = carry // FALL
    cdef uint64_t held = mask & step.band | step.deltas.falls | fell
    step.level = ((held & rises) + rises) ^ rises | held
    step.from_above = step.deltas.falls | ~(step.level | rises)
    cdef uint64_t below_above = rises & step.level
    cdef uint64_t left_rose = step.from_above << 1 | carry & RISE
    step.deltas.rises = below_above << 1 | fell | ~(step.level | left_rose)
    step.deltas.falls = left_rose & step.level
    return (step.from_above >> 63) * RISE | (below_above >> 63) * FALL


cdef inline Step* _step_at(BandedDistance table, Py_ssize_t strip, Py_ssize_t word) noexcept nogil:
    return table.steps + (table.strips[strip].first_step + word - table.strips[strip].first_word)


cdef inline Py_ssize_t _width(BandedDistance table, Py_ssize_t strip) noexcept nogil:
    return min(table.reference_length - STRIP * strip, STRIP)
