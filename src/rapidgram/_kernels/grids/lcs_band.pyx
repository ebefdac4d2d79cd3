"""Hyyrö's LCS of a band of texts, the rows, with many others, the columns.

The rows are the patterns, and lie side by side in the lanes of vectors, a strip of 64 tokens at a
time. Their masks are few enough to stay in the cache while every column passes by. The columns come
as a tree of prefixes, so each goes on from the state in which it leaves the others.
"""

cimport cython
from libc.string cimport memset

from rapidgram._kernels.base.bits cimport bit_at, count_bits, wide
from rapidgram._kernels.base.scratch cimport Pulse, aligned_words, beat, grown
from rapidgram._kernels.counting.masks cimport next_word
from rapidgram._kernels.grids.prefix_tree cimport LONGEST_BRANCH
from rapidgram._kernels.reading.encoder cimport length_of

import numpy

cdef enum:
    LANES = ROWS_PER_BAND  # A line fills half of AVX2's registers.
    LINE_BYTES = LANES * 8
    STRIP = LONGEST_BRANCH  # A strip's masks fill a word, and so do a branch's carries.
    # A step takes one token of a column across a strip of the band. What else costs as much:
    SKIPS_PER_STEP = 4    # sifting a token out
    STEPS_PER_SQUARE = 7  # a strip of one row against a strip of one column, on their own
    NANOSECONDS_PER_STEP = 4
    ITEMS_PER_TOKEN = 8
    # The rows' lengths lie an odd multiple of this apart, and so in different sets of the cache.
    STAGGER = 16
    UNROLLED = LANES // 8  # The compiler writes out a loop this short.

ctypedef struct Walk:
    const Id* step
    Id end  # follows each branch's steps
    const uint32_t* targets
    const uint32_t* line_of
    const uint64_t* masks
    uint64_t* states
    uint64_t* carries
    Py_ssize_t stride  # between the rows' lengths
    bint adds          # to the lengths in the strips before


@cython.final
cdef class LcsBand(Scratch):
    def __cinit__(self, Pulse pulse not None):
        self.lcs = Lcs(pulse)

    cdef Py_ssize_t capacity(self) noexcept:
        cdef Py_ssize_t items = self.states.shape[0] + self.carries.shape[0] + self.lengths.shape[0]
        return max((items + self.sifted.shape[0]) // ITEMS_PER_TOKEN, self.lcs.capacity())

    cdef int reserve(self, PrefixTree tree) except -1:
        self.stride = ((tree.texts // STAGGER + 1) | 1) * STAGGER
        self.lengths = grown(self.lengths, self.stride * LANES)
        self.sifted = grown(self.sifted, tree.token_count)
        self.line_of = grown(self.line_of, tree.end + 1)
        self.is_shared = grown(self.is_shared, tree.end + 1)
        cdef Py_ssize_t tokens = min(<Py_ssize_t>tree.end + 1, LANES * STRIP)
        self.masks = aligned_words(self.masks, (tokens + 1) * LANES)
        self.states = aligned_words(self.states, tree.nodes * LANES)
        return 0

    cdef int measure(self, Encoder texts, Py_ssize_t origin, const Band* band, PrefixTree tree) \
            except -1 nogil:
        cdef Py_ssize_t lane, text, column, strip, lines, first = band.first
        cdef const Py_ssize_t* bounds = &texts.bounds[0]
        cdef const Id* ids = &texts.ids[0]
        memset(self.rows, 0, sizeof(self.rows))
        for lane in range(band.size):
            text = origin + band.rows[lane]
            self.rows[lane] = Span(bounds[text], bounds[text + 1])

        cdef Py_ssize_t strips = self._strips_worth_sweeping(texts, tree)
        cdef uint64_t* carries = self._no_carries(tree.branch_ends[first]) if strips > 1 else NULL
        cdef const Id* steps = self._steps(ids, tree, first, strips)
        for strip in range(strips):
            lines = self._mark(ids, strip, tree.end)
            self._sweep(tree, first, steps, carries, strip > 0)
            self._unmark(ids, strip, tree.end)
            memset(&self.masks[0], 0, lines * LINE_BYTES)
            beat(self.pulse, lines * NANOSECONDS_PER_STEP + LANES * STRIP)

        for lane in range(band.size):
            if _strips_in(self.rows[lane]) > strips:
                for column in range(first, tree.texts):
                    lengths_of(self, lane)[column] = <uint32_t>self.lcs.length(
                        texts.ids[self.rows[lane].start:self.rows[lane].stop],
                        texts.ids[bounds[column]:bounds[column + 1]],
                        texts.vocabulary.size,
                    )
        return 0

    cdef Py_ssize_t _strips_worth_sweeping(self, Encoder texts, PrefixTree tree) noexcept nogil:
        """A row that has more is measured pair by pair."""
        cdef Py_ssize_t column_strips = tree.texts + texts.bounds[tree.texts] // STRIP
        cdef double rows_per_sweep = tree.token_count / <double>(STEPS_PER_SQUARE * column_strips)
        cdef double saving, best_saving = 0
        cdef Py_ssize_t strips, best = 1
        cdef Span row, other
        for row in self.rows:
            strips = _strips_in(row)
            if 1 < strips != best:
                saving = -rows_per_sweep * strips
                for other in self.rows:
                    saving += _strips_in(other) if 1 < _strips_in(other) <= strips else 0
                if saving > best_saving:
                    best, best_saving = strips, saving
        return best

    cdef const Id* _steps(
        self, const Id* ids, PrefixTree tree, Py_ssize_t first, Py_ssize_t strips
    ) except NULL nogil:
        """Return the tree's tokens, without those that no row has if they are many."""
        cdef Py_ssize_t unshared = tree.token_count - tree.branch_count
        cdef const Py_ssize_t* counts = &tree.counts[0]
        cdef uint8_t* is_shared = &self.is_shared[0]
        cdef Id* next_sifted = &self.sifted[0]
        cdef Id token, end = tree.end
        cdef Span row
        is_shared[end] = True
        for row in self.rows:
            for token in ids[row.start:row.stop]:
                unshared -= counts[min(token, end)] * (not is_shared[min(token, end)])
                is_shared[min(token, end)] = True
            beat(self.pulse, 2 * (row.stop - row.start))
        cdef bint sifts = unshared * strips * SKIPS_PER_STEP > tree.token_count
        for token in (&tree.tokens[0])[:tree.token_ends[first] if sifts else 0]:
            next_sifted[0] = token
            next_sifted += is_shared[token]
        memset(is_shared, 0, end + 1)
        beat(self.pulse, tree.token_ends[first])
        return &self.sifted[0] if sifts else &tree.tokens[0]

    cdef Py_ssize_t _mark(self, const Id* ids, Py_ssize_t strip, Id end) noexcept nogil:
        """Return the number of lines used. Line 0 stays empty."""
        cdef uint32_t* line_of = &self.line_of[0]
        cdef uint64_t* masks = &self.masks[0]
        cdef uint32_t is_new, lines = 1
        cdef Py_ssize_t lane, position
        for lane in range(LANES):
            span = _strip_of(self.rows[lane], strip)
            for position in range(span.start, span.stop):
                token = min(ids[position], end)
                is_new = line_of[token] == 0
                line_of[token] += lines * is_new
                lines += is_new
                masks[line_of[token] * LANES + lane] |= bit_at(position - span.start)
        return lines

    cdef void _unmark(self, const Id* ids, Py_ssize_t strip, Id end) noexcept nogil:
        cdef uint32_t* line_of = &self.line_of[0]
        cdef Py_ssize_t lane, position
        for lane in range(LANES):
            span = _strip_of(self.rows[lane], strip)
            for position in range(span.start, span.stop):
                line_of[min(ids[position], end)] = 0

    cdef int _sweep(
        self, PrefixTree tree, Py_ssize_t first, const Id* steps, uint64_t* carries, bint adds
    ) except -1 nogil:
        cdef Walk walk = Walk(
            steps,
            tree.end,
            &tree.targets[0],
            &self.line_of[0],
            &self.masks[0],
            &self.states[0],
            carries,
            self.stride,
            adds,
        )
        cdef Py_ssize_t column
        for column in reversed(range(first, tree.texts)):
            branches = Span(tree.branch_ends[column + 1], tree.branch_ends[column])
            start = walk.step
            if carries == NULL:
                _follow_only_strip(&walk, tree.sources[column], branches, &self.lengths[column])
            else:
                _follow_strip(&walk, tree.sources[column], branches, &self.lengths[column])
            beat(self.pulse, (walk.step - start) * NANOSECONDS_PER_STEP)
        return 0

    cdef uint64_t* _no_carries(self, Py_ssize_t branches) except NULL with gil:
        self.carries = aligned_words(self.carries, branches * LANES)
        return <uint64_t*>memset(&self.carries[0], 0, branches * LINE_BYTES)


cdef Py_ssize_t[::1] order_for_bands(Encoder texts, Span rows):
    # The longest come first, so that no thread is left with them at the end.
    cdef Py_ssize_t text
    for text in range(rows.start, rows.stop):
        if length_of(texts, text) > STRIP:
            lengths = numpy.diff(texts.bounds[rows.start:rows.stop + 1])
            return numpy.argsort(-lengths // STRIP, kind="stable")
    return numpy.empty(0, numpy.intp)


cdef inline Py_ssize_t _strips_in(Span row) noexcept nogil:
    return (row.stop - row.start + STRIP - 1) // STRIP


cdef inline Span _strip_of(Span row, Py_ssize_t strip) noexcept nogil:
    return Span(row.start + strip * STRIP, min(row.start + (strip + 1) * STRIP, row.stop))


cdef wide _follow_only_strip(Walk* walk, size_t node, Span branches, uint32_t* lengths) \
        noexcept nogil:
    _count_matches(_follow(walk, node, branches, False), lengths, walk.stride, False)


cdef wide _follow_strip(Walk* walk, size_t node, Span branches, uint32_t* lengths) noexcept nogil:
    _count_matches(_follow(walk, node, branches, True), lengths, walk.stride, walk.adds)


cdef inline const uint64_t* _follow(Walk* shared, size_t node, Span branches, bint has_carries) \
        noexcept nogil:
    """Take a column's branches from this node, and return the state in which they end.

    A lane's old carries leave at its top as the new enter at its foot. States are stored inverted:
    plain copies would become memcpy, and keep the rows from registers.
    """
    cdef Walk walk = shared[0]
    cdef uint64_t[LANES] rows
    cdef uint64_t* state = walk.states + node * LANES
    cdef uint64_t carry
    cdef Py_ssize_t branch, lane, count
    for lane in range(LANES):
        rows[lane] = ~state[lane]
    for branch in range(branches.start, branches.stop):
        carries = walk.carries + (branch * LANES if has_carries else 0)
        count = 0
        while walk.step[count] != walk.end:
            masks = walk.masks + <size_t>walk.line_of[walk.step[count]] * LANES
            for lane in range(LANES):
                carry = carries[lane] >> 63 if has_carries else 0
                rows[lane] = next_word(rows[lane], masks[lane], &carry)
                if has_carries:
                    carries[lane] = carries[lane] << 1 | carry
            count += 1
        walk.step += count + 1
        state = walk.states + <size_t>walk.targets[branch] * LANES
        for lane in range(LANES):
            state[lane] = ~rows[lane]
        for lane in range(LANES if has_carries else 0):
            carries[lane] <<= (STRIP - count) % STRIP
    shared.step = walk.step
    return state


cdef inline void _count_matches(
    const uint64_t* state, uint32_t* lengths, Py_ssize_t stride, bint adds
) noexcept nogil:
    cdef Py_ssize_t _group, lane
    cdef uint32_t before
    for _group in range(LANES // UNROLLED):
        for lane in range(UNROLLED):
            before = lengths[lane * stride] if adds else 0
            lengths[lane * stride] = before + count_bits(state[lane])
        state += UNROLLED
        lengths += UNROLLED * stride
