"""The named tokenizers, and the first half of their work: spelling a text as bytes.

Spelling settles everything that needs Unicode tables. It writes UTF-8, so that a token's bytes
do not depend on the width of its str, and leaves the splitter only ASCII rules to apply.
"""

cimport cython
from libc.stdint cimport uint16_t
from libc.string cimport memcpy

from rapidgram._kernels.base.bits cimport store_word
from rapidgram._kernels.base.scratch cimport STRIDE, beat, grown
from rapidgram._kernels.base.segments cimport ASCII, LATIN1, UCS2
from rapidgram._kernels.words.ascii cimport in_range
from rapidgram._kernels.words.quirks cimport (
    DELETES_ASIAN_MARKS,
    DELETES_MARKS,
    DETACHES_EDGES,
    DETACHES_POSSESSIVES,
    DROPS_SKIPPED,
    JOINS_AT_FIRST_DASH,
    JOINS_AT_LAST_DASH,
    KNOWS_SEPARATORS,
    STRIPS,
    UNESCAPES,
)
from rapidgram._kernels.words.unicode cimport (
    RUN,
    TRAIT_CONTINUES_WORD,
    TRAIT_FULL_WIDTH,
    TRAIT_INVISIBLE,
    TRAIT_NUMBER,
    TRAIT_PUNCTUATION,
    TRAIT_STARTS_WORD,
    TRAIT_SYMBOL,
    TRAIT_TERCOM_ASIAN,
    TRAIT_TERCOM_ASIAN_MARK,
    TRAIT_UNSPACED,
    TRAIT_WHITESPACE,
    TRAIT_WMT_CHINESE,
    TRAIT_WORD_SEPARATOR,
    Char,
    is_ascii_run,
    traits,
)


cdef extern from "Python.h":
    Py_UCS4 Py_UNICODE_TOLOWER(Py_UCS4 point) noexcept nogil

# A spelling is one word: up to six bytes, then their number, then these flags.
cdef enum:
    SIZE_SHIFT = 48
    FLAG_SHIFT = 56
    # A FOLLOWER straight after a LEADER is the only case in which context matters: a mark with
    # no word to continue (WORDS_ONLY), or a number after punctuation (ISOLATE_BY_CATEGORY).
    FOLLOWER = 1
    LEADER = 2
    ISOLATED = 4

    LONGEST_COPY = 1 << 22  # A longer text takes the loop that Ctrl-C can interrupt.
    TABULATED = 0x10000  # Rarer characters are spelled as they come.
    FULL_WIDTH_OFFSET = 0xFEE0  # from ASCII

cdef enum:
    # What a character rule puts between tokens. Some ASCII rules treat a real space differently.
    GAP = 0x09

    MTEVAL = UNESCAPES | DROPS_SKIPPED
    TERCOM = UNESCAPES | JOINS_AT_FIRST_DASH | DETACHES_POSSESSIVES
    DELETES_ALL_MARKS = DELETES_MARKS | DELETES_ASIAN_MARKS

# name: (character rule, ASCII rule, the trait to isolate, quirks)
cdef dict RULES = {
    "13a": (AS_THEY_ARE, ISOLATE_PUNCTUATION, 0, MTEVAL | JOINS_AT_LAST_DASH),
    "13a-unspaced": (ISOLATE_TRAIT, ISOLATE_PUNCTUATION, TRAIT_UNSPACED, MTEVAL | KNOWS_SEPARATORS),
    "zh": (ISOLATE_TRAIT, ISOLATE_PUNCTUATION, TRAIT_WMT_CHINESE, STRIPS),
    "intl": (ISOLATE_BY_CATEGORY, SPLIT_AT_SPACES, 0, 0),
    "char": (ISOLATE_ALL, SPLIT_AT_SPACES, 0, 0),
    "whitespace": (AS_THEY_ARE, SPLIT_AT_SPACES, 0, 0),
    "whitespace-unspaced": (ISOLATE_TRAIT, SPLIT_AT_SPACES, TRAIT_UNSPACED, KNOWS_SEPARATORS),
    "words": (WORDS_ONLY, KEEP_ALPHANUMERICS, TRAIT_UNSPACED, 0),
    "ascii": (ASCII_ONLY, KEEP_ALPHANUMERICS, 0, 0),
    # The rest are not offered by name.
    "chrf-words": (AS_THEY_ARE, SPLIT_AT_SPACES, 0, DETACHES_EDGES),
    "each-space": (AS_THEY_ARE, SPLIT_AT_EACH_SPACE, 0, 0),
    "tercom": (AS_THEY_ARE, ISOLATE_PUNCTUATION, 0, TERCOM),
    "tercom-asian": (ISOLATE_TRAIT, ISOLATE_PUNCTUATION, TRAIT_TERCOM_ASIAN, TERCOM),
    "tercom-unmarked": (AS_THEY_ARE, ISOLATE_PUNCTUATION, 0, TERCOM | DELETES_MARKS),
    "tercom-asian-unmarked": (
        ISOLATE_TRAIT, ISOLATE_PUNCTUATION, TRAIT_TERCOM_ASIAN, TERCOM | DELETES_ALL_MARKS
    ),
    "whitespace-unmarked": (AS_THEY_ARE, SPLIT_AT_SPACES, 0, DELETES_MARKS),
    "whitespace-asian-unmarked": (AS_THEY_ARE, SPLIT_AT_SPACES, 0, DELETES_ALL_MARKS),
}
cdef dict _built = {}


def named_tokenizer(str name not None, bint lowercase=False, bint rstrip=True):
    """Return the shared, immutable tokenizer. `rstrip=False` lets trailing whitespace count."""
    key = (name, lowercase, rstrip)
    if key not in _built:
        _built[key] = Tokenizer(*key)
    return _built[key]


@cython.final
cdef class Tokenizer:
    def __cinit__(self, str name not None, bint lowercase, bint rstrip):
        self.char_rule, self.ascii_rule, self.isolated_trait, self.quirks = RULES[name]
        self.spacing_traits = TRAIT_WHITESPACE if self.ascii_rule != SPLIT_AT_EACH_SPACE else 0
        if self.quirks & KNOWS_SEPARATORS:
            self.spacing_traits |= TRAIT_WORD_SEPARATOR
        self.folds_case = lowercase or self.ascii_rule == KEEP_ALPHANUMERICS
        self.copies_ascii = self.char_rule not in (ISOLATE_ALL, ISOLATE_BY_CATEGORY)
        self.cuts_at_marks = self.ascii_rule == KEEP_ALPHANUMERICS or self.char_rule == ISOLATE_ALL
        self.heeds_ends = (
            self.quirks & (JOINS_AT_LAST_DASH | JOINS_AT_FIRST_DASH | STRIPS)
            or self.char_rule == ISOLATE_BY_CATEGORY
        )
        self.strips_end = self.quirks & STRIPS or rstrip and self.heeds_ends

        cdef int point
        self.spellings = grown(self.spellings, TABULATED)
        for point in range(TABULATED):
            self.spellings[point] = self._spelling(point)

    cdef Py_ssize_t spell(self, const Segment* text, uint8_t* target, Pulse pulse) except -1 nogil:
        if text.form == ASCII and self.copies_ascii and RUN <= text.length <= LONGEST_COPY:
            _copy_ascii(<const uint8_t*>text.start, text.length, self.folds_case, target)
            return text.length
        if text.form <= LATIN1:
            return _spell_chars(self, <const uint8_t*>text.start, text.length, target, pulse)
        if text.form == UCS2:
            return _spell_chars(self, <const uint16_t*>text.start, text.length, target, pulse)
        return _spell_chars(self, <const uint32_t*>text.start, text.length, target, pulse)

    cdef uint64_t _spelling(self, uint32_t point) noexcept nogil:
        if self.folds_case:
            point = Py_UNICODE_TOLOWER(point)
        cdef unsigned found = traits(point)

        if self.char_rule == WORDS_ONLY:
            if found & TRAIT_FULL_WIDTH:
                return _utf8(point - FULL_WIDTH_OFFSET)
            if found & TRAIT_INVISIBLE:
                return _flags(FOLLOWER)
            if found & TRAIT_CONTINUES_WORD:
                return _utf8(point) | _flags(FOLLOWER)
            if not found & TRAIT_STARTS_WORD:
                return _utf8(GAP) | _flags(LEADER)
            if found & self.isolated_trait:
                return _isolated(point) | _flags(LEADER)
        elif point >= 128 and (found & self.spacing_traits or self.char_rule == ASCII_ONLY):
            return _utf8(GAP)
        elif self.quirks & DELETES_ASIAN_MARKS and found & TRAIT_TERCOM_ASIAN_MARK:
            return _utf8(GAP) if found & self.isolated_trait else 0
        elif self.char_rule == ISOLATE_BY_CATEGORY:
            if found & TRAIT_NUMBER:
                return _utf8(point) | _flags(FOLLOWER)
            if found & TRAIT_PUNCTUATION:
                return _isolated(point) | _flags(LEADER)
            if found & TRAIT_SYMBOL:
                return _isolated(point)
        elif self.char_rule == ISOLATE_ALL or found & self.isolated_trait:
            return _isolated(point)
        return _utf8(point)


cdef inline void _copy_ascii(
    const uint8_t* text, Py_ssize_t length, bint fold_case, uint8_t* target
) noexcept nogil:
    """Copy at least RUN characters. The last run overlaps the one before, to spare a slow tail."""
    cdef Py_ssize_t start = 0
    while start < length:
        start = min(start, length - RUN)
        _copy_run(text + start, fold_case, target + start)
        start += RUN


cdef inline void _copy_run(const Char* text, bint fold_case, uint8_t* target) noexcept nogil:
    cdef uint8_t[RUN] run  # A local cannot overlap the text, so the loop vectorises.
    cdef uint8_t byte, case_bit = 0x20 * fold_case
    cdef int index
    for index in range(RUN):
        byte = <uint8_t>text[index]
        run[index] = byte | (case_bit if in_range(byte, c"A", c"Z") else 0)
    memcpy(target, run, RUN)


cdef Py_ssize_t _spell_chars(
    Tokenizer tokenizer, const Char* text, Py_ssize_t length, uint8_t* target, Pulse pulse
) except -1 nogil:
    cdef const uint64_t* spellings = &tokenizer.spellings[0]
    cdef bint words_only = tokenizer.char_rule == WORDS_ONLY
    cdef uint64_t previous = _flags(LEADER) if words_only else 0
    cdef uint64_t spelling
    cdef bint context_free = True  # so far
    cdef uint8_t* end = target
    cdef const Char* last_run = text + max(length - RUN, 0)
    cdef uint32_t point
    cdef Py_ssize_t index, start = 0

    while start < length:
        if start % STRIDE == STRIDE - RUN:
            beat(pulse, 4 * STRIDE)
        if tokenizer.copies_ascii and start + RUN <= length and is_ascii_run(text + start):
            _copy_run(text + start, tokenizer.folds_case, end)
            end += RUN
            start += RUN
            previous = spellings[text[start - 1]]
            continue
        if tokenizer.copies_ascii and RUN <= length < start + RUN and is_ascii_run(last_run):
            end += length - start  # It overlaps characters that took a byte each.
            _copy_run(last_run, tokenizer.folds_case, end - RUN)
            return end - target
        if Char is not uint32_t and context_free and start + RUN <= length:
            context_free = _spell_run(spellings, text + start, &end, &previous)
            if context_free:
                start += RUN
                continue
        for index in range(start, min(start + RUN, length)):
            point = text[index]
            spelling = spellings[point] if point < TABULATED else tokenizer._spelling(point)
            # The shift brings the previous character's LEADER flag onto this one's FOLLOWER.
            if spelling & (previous >> 1) & _flags(FOLLOWER):
                if words_only:
                    if previous & _flags(ISOLATED):
                        end = _write(_write(end - 1, spelling), _utf8(GAP))
                    continue
                end = _rejoin_punctuation(text, index, previous, end)
            end = _write(end, spelling)
            previous = spelling
        start += RUN

    # The international rules do not pad the text, so its end acts like a number.
    if previous & _flags(LEADER) and not words_only:
        end = _rejoin_punctuation(text, length, previous, end)
    return end - target


cdef inline bint _spell_run(
    const uint64_t* spellings, const Char* text, uint8_t** end, uint64_t* last
) noexcept nogil:
    """Spell RUN characters without a branch, and keep them unless one may depend on its context."""
    cdef uint64_t spelling = 0, all_flags = 0
    cdef uint8_t* target = end[0]
    cdef int index
    for index in range(RUN):
        spelling = spellings[text[index]]
        target = _write(target, spelling)
        all_flags |= spelling
    if all_flags & _flags(FOLLOWER):
        return False
    end[0], last[0] = target, spelling
    return True


cdef uint8_t* _rejoin_punctuation(
    const Char* text, Py_ssize_t number, uint64_t mark, uint8_t* end
) noexcept nogil:
    """Take back the gaps around `mark`, just written, if it stays with `text[number]`."""
    cdef Py_ssize_t run_start = number - 1
    while run_start > 0 and traits(text[run_start - 1]) & TRAIT_PUNCTUATION:
        run_start -= 1
    cdef bint after_number = run_start == 0 or traits(text[run_start - 1]) & TRAIT_NUMBER != 0
    if stays_with_number(number - run_start, after_number):
        return _write(end - _size(mark), _utf8(text[number - 1]))
    return end


cdef inline uint8_t* _write(uint8_t* end, uint64_t spelling) noexcept nogil:
    store_word(end, spelling)
    return end + _size(spelling)


cdef inline int _size(uint64_t spelling) noexcept nogil:
    return <uint8_t>(spelling >> SIZE_SHIFT)


cdef inline uint64_t _flags(uint64_t flags) noexcept nogil:
    return flags << FLAG_SHIFT


cdef inline uint64_t _utf8(uint32_t point) noexcept nogil:
    """Spell one code point. A lone surrogate is encoded like any other."""
    cdef uint64_t size = 1 + (point >= 0x80) + (point >= 0x800) + (point >= 0x10000)
    cdef uint64_t encoded = 0
    for _ in range(size - 1):
        encoded = (encoded | 0x80 | point & 0x3F) << 8
        point >>= 6
    if size > 1:
        point |= <uint8_t>(0xFF00 >> size)
    return encoded | point | size << SIZE_SHIFT


cdef inline uint64_t _isolated(uint32_t point) noexcept nogil:
    cdef uint64_t plain = _utf8(point), gap = GAP
    cdef uint64_t size = _size(plain)
    cdef uint64_t padded = gap | <uint64_t><uint32_t>plain << 8 | gap << 8 * (size + 1)
    return padded | (size + 2) << SIZE_SHIFT | _flags(ISOLATED)
