"""The second half of tokenizing: token edges in spelled text, 64 bytes at a time.

A branch-free loop, which compilers vectorise, classifies each byte. Each class then becomes a
64-bit mask, and the tokenizer's rules are shifts and ANDs of those masks.
"""

cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memset

from rapidgram._kernels.base.bits cimport bit_at, bit_plane, bits_below, lowest_bit, wide
from rapidgram._kernels.base.scratch cimport STRIDE, beat, grown
from rapidgram._kernels.base.segments cimport ASCII
from rapidgram._kernels.words.ascii cimport (
    is_digit,
    is_point,
    is_punctuation,
    is_space,
    is_word_byte,
)
from rapidgram._kernels.words.canonical cimport char_at, text_slice
from rapidgram._kernels.words.quirks cimport (
    DELETES_MARKS,
    DETACHES_EDGES,
    DETACHES_POSSESSIVES,
    STRIPS,
    UNESCAPES,
    Tokens,
    delete_marks,
    detach,
    unescape,
)
from rapidgram._kernels.words.tokenizer cimport (
    BYTES_PER_CHAR,
    ISOLATE_PUNCTUATION,
    KEEP_ALPHANUMERICS,
    SPLIT_AT_EACH_SPACE,
    AsciiRule,
    stays_with_number,
)
from rapidgram._kernels.words.unicode cimport TRAIT_WHITESPACE, traits

cdef enum:
    BLOCK = 64
    PADDING = 2 * BLOCK

cdef enum ClassBit:
    SPACE_BIT = 7
    PUNCTUATION_BIT = 6
    DIGIT_BIT = 5
    POINT_BIT = 4
    DASH_BIT = 3

ctypedef struct Block:
    uint64_t visible   # bytes that belong to some token
    uint64_t isolated  # of those, the ones that are a token by themselves

ctypedef struct Scan:
    Tokens tokens
    Py_ssize_t size
    Py_ssize_t offset  # of the next block
    Py_ssize_t started, stopped
    Block previous

# For each value of a byte: where its set bits are, and how many.
cdef uint32_t[256][8] POSITIONS
cdef uint8_t[256] BIT_COUNTS


cdef void _tabulate_bytes() noexcept:
    cdef int byte, bit
    for byte in range(256):
        for bit in range(8):
            POSITIONS[byte][BIT_COUNTS[byte]] = bit
            BIT_COUNTS[byte] += byte >> bit & 1


_tabulate_bytes()


@cython.final
cdef class Splitter:
    def __cinit__(self, Pulse pulse not None):
        self.pulse = pulse
        self.spelled = grown(self.spelled, PADDING)

    cdef Py_ssize_t split(
        self, Tokenizer tokenizer, const Segment* text, Py_ssize_t limit
    ) except -1 nogil:
        cdef Segment stripped = _stripped(tokenizer, text)
        cdef int widening = 1 if text.form == ASCII and tokenizer.copies_ascii else BYTES_PER_CHAR
        cdef Py_ssize_t room = self.used + stripped.length * widening + PADDING
        # Each token may be cut in two, and the limit is checked once a stride. Writes overshoot.
        cdef Py_ssize_t most_tokens = min(stripped.length, 2 * limit + STRIDE) + PADDING
        if room > self.spelled.shape[0] or most_tokens > self.stops.shape[0]:
            self._grow(room, most_tokens)

        cdef uint8_t* spelled = &self.spelled[self.used]
        cdef Py_ssize_t size = tokenizer.spell(&stripped, spelled, self.pulse)
        if tokenizer.quirks & UNESCAPES:
            size = unescape(spelled, size, tokenizer.quirks)
        memset(spelled + size, c" ", BLOCK)
        self.origin = self.used
        self.used += size

        cdef Tokens tokens = Tokens(spelled, &self.starts[0], &self.stops[0])
        cdef Scan scan = Scan(tokens, size, 0, 0, 0, Block(0, 0))
        while True:
            _find_edges(&scan, tokenizer.ascii_rule, tokenizer.quirks & UNESCAPES)
            if scan.offset > size or scan.started > limit:
                break
            beat(self.pulse, 2 * STRIDE)

        cdef Py_ssize_t count = scan.started
        if tokenizer.quirks & (DETACHES_EDGES | DETACHES_POSSESSIVES) and count <= limit:
            count = detach(tokens, count, tokenizer.quirks)
        if tokenizer.quirks & DELETES_MARKS and count <= limit:
            count = delete_marks(tokens, count)
        return count

    cdef int _grow(self, Py_ssize_t size, Py_ssize_t tokens) except -1 with gil:
        if size > self.spelled.shape[0]:
            self.spelled = grown(self.spelled[:self.used], size)  # The rest was never touched.
        self.starts = grown(self.starts, tokens)
        self.stops = grown(self.stops, tokens)
        return 0


cdef wide _find_edges(Scan* scan, AsciiRule rule, bint padded) noexcept nogil:
    """Go on for a stride, or through the block with the first byte past the text."""
    cdef Tokens tokens = scan.tokens
    cdef Py_ssize_t size = scan.size, started = scan.started, stopped = scan.stopped
    cdef Py_ssize_t offset = scan.offset, stop = min(offset + STRIDE, size + 1)
    cdef uint64_t after_visible, after_isolated, joined, start_bits, stop_bits
    cdef Block block, previous = scan.previous

    while offset < stop:
        if rule == ISOLATE_PUNCTUATION:
            block = _mteval_block(tokens.text, offset, size, padded)
        else:
            block = _plain_block(tokens.text + offset, rule)

        after_visible = block.visible << 1 | previous.visible >> 63
        after_isolated = block.isolated << 1 | previous.isolated >> 63
        joined = block.visible & after_visible & ~(block.isolated | after_isolated)
        start_bits = block.visible & ~joined
        stop_bits = after_visible & ~joined
        if rule == SPLIT_AT_EACH_SPACE:  # Two spaces hold an empty token.
            start_bits = ~after_visible & bits_below(size + 1 - offset)
            stop_bits = ~block.visible & bits_below(size + 1 - offset)
        started += _write_positions(start_bits, offset, tokens.starts + started)
        stopped += _write_positions(stop_bits, offset, tokens.stops + stopped)
        previous = block
        offset += BLOCK
    scan.offset, scan.started, scan.stopped, scan.previous = offset, started, stopped, previous


cdef inline Py_ssize_t _write_positions(uint64_t bits, Py_ssize_t offset, uint32_t* target) \
        noexcept nogil:
    """Write eight positions for each byte, but keep only the real ones: no branch to mispredict."""
    cdef uint32_t* end = target
    cdef int byte
    for byte in range(8):
        end = _write_byte(<uint8_t>(bits >> 8 * byte), <uint32_t>offset + 8 * byte, end)
    return end - target


cdef inline uint32_t* _write_byte(uint8_t value, uint32_t offset, uint32_t* target) noexcept nogil:
    cdef uint32_t[8] positions
    cdef int index
    for index in range(8):
        positions[index] = POSITIONS[value][index] + offset
    for index in range(8):
        target[index] = positions[index]
    return target + BIT_COUNTS[value]


cdef inline Segment _stripped(Tokenizer tokenizer, const Segment* text) noexcept nogil:
    cdef Py_ssize_t start = 0, stop = text.length
    if tokenizer.strips_end:
        while stop > 0 and traits(char_at(text, stop - 1)) & TRAIT_WHITESPACE:
            stop -= 1
    if tokenizer.quirks & STRIPS:
        while start < stop and traits(char_at(text, start)) & TRAIT_WHITESPACE:
            start += 1
    return text_slice(text, start, stop)


cdef inline Block _plain_block(const uint8_t* text, AsciiRule rule) noexcept nogil:
    cdef uint8_t[BLOCK] classes
    cdef int index
    if rule == KEEP_ALPHANUMERICS:
        for index in range(BLOCK):
            classes[index] = ~_flag(is_word_byte(text[index]), SPACE_BIT)
    elif rule == SPLIT_AT_EACH_SPACE:
        for index in range(BLOCK):
            classes[index] = _flag(text[index] == c" ", SPACE_BIT)
    else:
        for index in range(BLOCK):
            classes[index] = _flag(is_space(text[index]), SPACE_BIT)
    return Block(~bit_plane(classes, SPACE_BIT), 0)


cdef inline Block _mteval_block(
    const uint8_t* text, Py_ssize_t offset, Py_ssize_t size, bint padded
) noexcept nogil:
    """Isolate punctuation, but a dash only after a digit, and a point not inside a number."""
    cdef uint8_t[BLOCK] classes
    cdef uint8_t byte
    cdef int index
    for index in range(BLOCK):
        byte = text[offset + index]
        classes[index] = (
            _flag(is_space(byte), SPACE_BIT)
            | _flag(is_punctuation(byte) & (byte != c"'"), PUNCTUATION_BIT)
            | _flag(is_digit(byte), DIGIT_BIT)
            | _flag(is_point(byte), POINT_BIT)
            | _flag(byte == c"-", DASH_BIT)
        )

    cdef uint64_t digits = bit_plane(classes, DIGIT_BIT)
    cdef uint64_t after_digit = digits << 1 | (offset > 0 and is_digit(text[offset - 1]))
    cdef uint64_t before_digit = digits >> 1
    if offset + BLOCK < size:
        before_digit |= <uint64_t>is_digit(text[offset + BLOCK]) << 63
    elif not padded and offset < size:
        before_digit |= bit_at(size - 1)  # Without padding, each end acts like a digit.

    cdef uint64_t isolated = bit_plane(classes, PUNCTUATION_BIT)
    isolated &= ~bit_plane(classes, DASH_BIT) | after_digit
    cdef uint64_t doubtful = bit_plane(classes, POINT_BIT) & before_digit
    while doubtful:
        index = lowest_bit(doubtful)
        if _point_stays(text, offset + index, padded):
            isolated ^= bit_at(index)
        doubtful &= doubtful - 1
    return Block(~bit_plane(classes, SPACE_BIT), isolated)


cdef bint _point_stays(const uint8_t* text, Py_ssize_t point, bint padded) noexcept nogil:
    cdef Py_ssize_t run_start = point
    while run_start > 0 and is_point(text[run_start - 1]):
        run_start -= 1
    cdef bint after_digit = is_digit(text[run_start - 1]) if run_start else not padded
    return stays_with_number(point + 1 - run_start, after_digit)


cdef inline uint8_t _flag(bint condition, ClassBit bit) noexcept nogil:
    return <uint8_t>(1 << bit) if condition else 0
