"""The union LCS of summary-level ROUGE-L (Lin, 2004), by walking back through bit rows.

The walk starts at both ends. Equal tokens go diagonally; otherwise the row's bit says which side
to drop. Only the rows of one 64-token strip are ever stored. For a longer sentence, the carries
into its upper half are computed, that half is walked, then the lower one, and so on down: memory
is one byte a row for each level of halving.
"""

cimport cython
from libc.string cimport memcpy, memset

from rapidgram._kernels.base.bits cimport bit_at, highest_bit, lowest_bit
from rapidgram._kernels.base.scratch cimport beat, grown
from rapidgram._kernels.counting.masks cimport Bits64, fill, mark, next_row, unmark

cdef enum:
    STRIP = 64

ctypedef struct Walk:
    const Id* sentence        # the traced sentence: one bit a token
    Py_ssize_t length
    Py_ssize_t* partners      # by position in it, or NULL
    const Id* text            # the other text: one row a token
    Py_ssize_t rows
    const Py_ssize_t* bounds  # of the other text's sentences; bounds[0] is its row 0
    Py_ssize_t sentences


@cython.final
cdef class UnionLcs(Scratch):
    cdef Py_ssize_t capacity(self) noexcept:
        return max(self.masks.shape[0], self.tokens.shape[0], self.turns.shape[0])

    cdef int trace(self, Encoder texts, Span traced, Span other) except -1 nogil:
        cdef const Py_ssize_t* bounds = &texts.sentence_bounds[0]
        cdef Walk walk
        cdef Py_ssize_t index, sentence, strip, strips, position
        cdef uint64_t taken
        walk.sentences = other.stop - other.start
        walk.bounds = bounds + other.start
        walk.text = &texts.ids[walk.bounds[0]]
        walk.rows = walk.bounds[walk.sentences] - walk.bounds[0]
        self.count = self.summed_length = 0
        self._reserve(texts.vocabulary.size, bounds[traced.stop] - bounds[traced.start], walk.rows)
        memset(&self.carries[0], 0, walk.rows)
        beat(self.pulse, walk.rows)

        for index in range(traced.start, traced.stop):
            walk.sentence = &texts.ids[bounds[index]]
            walk.length = bounds[index + 1] - bounds[index]
            walk.partners = &self.partners[bounds[index]] if self.partners.shape[0] else NULL
            for sentence in range(walk.sentences):
                self.cursors[sentence] = walk.bounds[sentence + 1] - walk.bounds[0]
            strips = (walk.length + STRIP - 1) // STRIP
            _walk_strips(self, &walk, 0, strips, &self.carries[0])

            for strip in range(strips):
                taken = self.taken[strip]
                while taken:
                    position = bounds[index] + strip * STRIP + lowest_bit(taken)
                    self.positions[self.count] = position
                    self.tokens[self.count] = texts.ids[position]
                    self.count += 1
                    taken &= taken - 1
        return 0

    cdef int _reserve(self, Py_ssize_t vocabulary, Py_ssize_t size, Py_ssize_t rows) \
            except -1 nogil:
        # A carry into each row, for the first strip and again for each level of halving.
        cdef Py_ssize_t carries = rows * (highest_bit(size // STRIP + 1) + 2)
        if (
            vocabulary >= self.masks.shape[0]
            or size >= self.tokens.shape[0]
            or rows >= self.turns.shape[0]
            or carries >= self.carries.shape[0]
        ):
            self._grow(vocabulary, size, rows, carries)
        return 0

    cdef int _grow(
        self, Py_ssize_t vocabulary, Py_ssize_t size, Py_ssize_t rows, Py_ssize_t carries
    ) except -1 with gil:
        self.masks = grown(self.masks, vocabulary + 1)
        self.tokens = grown(self.tokens, size + 1)
        self.positions = grown(self.positions, self.tokens.shape[0])
        self.taken = grown(self.taken, self.tokens.shape[0] // STRIP + 1)
        self.turns = grown(self.turns, rows + 1)
        self.cursors = grown(self.cursors, self.turns.shape[0])
        self.carries = grown(self.carries, carries + 1)
        return 0


cdef int _walk_strips(
    UnionLcs lcs, const Walk* walk, Py_ssize_t low, Py_ssize_t high, uint8_t* carries
) except -1 nogil:
    """Walk down through the strips from `high - 1` to `low`, given the carries into `low`."""
    if high - low == 1:
        return _walk_strip(lcs, walk, low, carries)
    cdef Py_ssize_t strip, middle = (low + high) // 2
    cdef uint8_t* upper_carries = carries + walk.rows
    memcpy(upper_carries, carries, walk.rows)
    for strip in range(low, middle):
        _carry_through(lcs, walk, strip, upper_carries)
    _walk_strips(lcs, walk, middle, high, upper_carries)
    return _walk_strips(lcs, walk, low, middle, carries)


cdef int _carry_through(UnionLcs lcs, const Walk* walk, Py_ssize_t strip, uint8_t* carries) \
        except -1 nogil:
    """Replace the carries into a full strip by those out of it."""
    cdef Bits64* masks = <Bits64*>&lcs.masks[0]
    cdef const Id* text = walk.text
    cdef Py_ssize_t sentence, index
    cdef Bits64 row
    mark(masks, walk.sentence + strip * STRIP, STRIP)
    for sentence in range(walk.sentences):
        fill(&row, <uint64_t>-1)
        for index in range(walk.bounds[sentence] - walk.bounds[0], lcs.cursors[sentence]):
            carries[index] = next_row(&row, &masks[text[index]], carries[index])
    unmark(masks, walk.sentence + strip * STRIP, STRIP)
    return beat(lcs.pulse, 2 * walk.rows)


cdef int _walk_strip(UnionLcs lcs, const Walk* walk, Py_ssize_t strip, const uint8_t* carries) \
        except -1 nogil:
    cdef Bits64* masks = <Bits64*>&lcs.masks[0]
    cdef Py_ssize_t size = min(walk.length - strip * STRIP, STRIP)
    cdef uint64_t* turns = &lcs.turns[0]
    cdef const Id* text = walk.text
    cdef Py_ssize_t* partners = walk.partners
    cdef Py_ssize_t sentence, first, index, cursor, common = 0
    cdef uint64_t ahead, turn, match, taken = 0
    cdef Bits64 row

    mark(masks, walk.sentence + strip * STRIP, size)
    for sentence in range(walk.sentences):
        first, cursor = walk.bounds[sentence] - walk.bounds[0], lcs.cursors[sentence]
        fill(&row, <uint64_t>-1)
        for index in range(first, cursor):
            next_row(&row, &masks[text[index]], carries[index] if strip else 0)
            turns[index] = ~row.words[0] | masks[text[index]].words[0]

        # In each row, slide down to a match or to where the LCS would shrink, and leave the row.
        ahead = <uint64_t>-1
        while cursor > first and turns[cursor - 1] & ahead:
            cursor -= 1
            turn = bit_at(highest_bit(turns[cursor] & ahead))
            match = turn & masks[text[cursor]].words[0]
            ahead = 2 * turn - 1 - match
            taken |= match
            common += match != 0
            if partners != NULL and match:
                partners[strip * STRIP + lowest_bit(match)] = walk.bounds[0] + cursor
        lcs.cursors[sentence] = cursor
    unmark(masks, walk.sentence + strip * STRIP, size)

    lcs.taken[strip] = taken
    lcs.summed_length += common
    return beat(lcs.pulse, 4 * walk.rows)
