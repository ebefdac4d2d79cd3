"""Where sentences end: at a line break, and after a closing mark unless its context says not.

A quick scan finds the few characters that may end one, and only there do the rules run.
"""

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from rapidgram._kernels.base.bits cimport bit_plane, lowest_bit
from rapidgram._kernels.base.scratch cimport beat
from rapidgram._kernels.base.segments cimport LATIN1, UCS2
from rapidgram._kernels.words.canonical cimport KEEP_CASE, canonical, char_at, view_text
from rapidgram._kernels.words.unicode cimport (
    TRAIT_CLOSER,
    TRAIT_CONTINUER,
    TRAIT_DIGIT,
    TRAIT_DOUBTFUL_MARK,
    TRAIT_END_MARK,
    TRAIT_LINE_BREAK,
    TRAIT_LOWER_CASE,
    TRAIT_NUMBER,
    TRAIT_STARTS_WORD,
    TRAIT_UNMARKED_SCRIPT,
    TRAIT_UNSPACED,
    TRAIT_UPPER_CASE,
    TRAIT_WHITESPACE,
    Char,
    traits,
)

from rapidgram._unicode import abbreviations

cdef enum:
    BLOCK = 64
    NEARBY = 8  # How far the rules look for a sentence's first letter, and into a word.
    LONGER_THAN_TWO_WORDS = 20
    STEPS_PER_MARK = 32
    CANDIDATES = TRAIT_LINE_BREAK | TRAIT_END_MARK | TRAIT_UNMARKED_SCRIPT

    ELLIPSIS = 0x2026
    APOSTROPHE = 0x2019
    FIRST_GREEK = 0x370
    LAST_GREEK = 0x3FF
    FIRST_CJK = 0x2E80
    WORD_SLOTS = 509  # a prime, some three times the number of known words

cdef enum WordKind:
    ORDINARY, TITLE, OPENER, ABBREVIATION, BEFORE_NUMBER

ctypedef struct KnownWord:
    uint64_t letters  # one a byte, the first highest; 0 in a vacant slot
    WordKind kind

ctypedef struct Ending:
    # Positions in a text, in this order.
    Py_ssize_t sentence   # the start of the sentence that may end here
    Py_ssize_t marks      # a run of closing marks
    Py_ssize_t closers    # what still belongs to the sentence after them
    Py_ssize_t stop
    Py_ssize_t following  # the next character that is not whitespace

cdef KnownWord[WORD_SLOTS] KNOWN_WORDS
for _kind, _words in [
    (TITLE, abbreviations.TITLES),
    (OPENER, abbreviations.OPENERS),
    (ABBREVIATION, abbreviations.ABBREVIATIONS),
    (BEFORE_NUMBER, abbreviations.BEFORE_NUMBERS),
]:
    for _word in _words.split():
        _letters = int.from_bytes(_word.encode("ascii"), "big")
        _slot_of(_letters)[0] = KnownWord(_letters, _kind)


def sentences_in(str text not None, bint normalize):
    return split_sentences(canonical(text, normalize, KEEP_CASE))


cdef list split_sentences(str text):
    cdef Pulse pulse = Pulse()
    cdef Span sentence = Span(0, 0)
    cdef Segment view
    cdef list sentences = []
    view_text(text, &view)
    while find_sentence(&view, sentence.stop, &sentence, pulse):
        sentences.append(text[sentence.start:sentence.stop].rstrip())
    return sentences


cdef int find_sentence(const Segment* text, Py_ssize_t cursor, Span* sentence, Pulse pulse) \
        except -1 nogil:
    cdef Ending ending
    cdef unsigned found
    cursor = sentence.start = ending.sentence = _skip(text, cursor, TRAIT_WHITESPACE)
    while True:
        ending.marks = _next_candidate(text, cursor)
        beat(pulse, ending.marks - cursor + STEPS_PER_MARK)
        found = _traits_at(text, ending.marks)
        if found & TRAIT_END_MARK:
            cursor = ending.marks + 1
            if cursor == text.length or char_at(text, cursor) == c"\n":
                break
            _measure(text, &ending)
            cursor = ending.stop
            if _marks_end_sentence(text, &ending):
                break
        elif found & TRAIT_UNMARKED_SCRIPT:
            cursor = _skip(text, ending.marks, TRAIT_UNMARKED_SCRIPT)
            if _space_ends_sentence(text, cursor, cursor - ending.marks):
                break
        elif found & TRAIT_LINE_BREAK or ending.marks == text.length:
            cursor = ending.marks
            break
        else:
            cursor = ending.marks + 1
    sentence.stop = cursor
    return sentence.start < cursor


cdef inline Py_ssize_t _next_candidate(const Segment* text, Py_ssize_t at) noexcept nogil:
    if text.form <= LATIN1:
        return _next_in_bytes(<const uint8_t*>text.start, at, text.length)
    if text.form == UCS2:
        return _next_in_chars(<const uint16_t*>text.start, at, text.length)
    return _next_in_chars(<const uint32_t*>text.start, at, text.length)


cdef inline Py_ssize_t _next_in_chars(const Char* text, Py_ssize_t at, Py_ssize_t length) \
        noexcept nogil:
    while at < length and not traits(text[at]) & CANDIDATES:
        at += 1
    return at


cdef inline Py_ssize_t _next_in_bytes(const uint8_t* text, Py_ssize_t at, Py_ssize_t length) \
        noexcept nogil:
    cdef uint8_t[BLOCK] padded
    cdef uint64_t candidates
    cdef Py_ssize_t block
    while at < length:
        if length < BLOCK:
            memset(padded, c" ", BLOCK)
            memcpy(padded, text, length)
        block = max(min(at, length - BLOCK), 0)  # The last block overlaps the one before.
        candidates = _candidates_in(text + block if length >= BLOCK else padded) >> (at - block)
        if candidates:
            return at + lowest_bit(candidates)
        at = block + BLOCK
    return length


cdef inline uint64_t _candidates_in(const uint8_t* block) noexcept nogil:
    """A bit for each of Latin-1's marks and line breaks, and for a few other control codes."""
    cdef uint8_t[BLOCK] flags
    cdef uint8_t byte
    cdef int index
    for index in range(BLOCK):
        byte = block[index]
        # Spelt as six comparisons, this would become a bit test, which does not vectorise.
        flags[index] = (
            _flag(byte <= c"\r") | _flag(byte == 0x85) | _flag(byte == c".") | _flag(byte == c"!")
            | _flag(byte | 4 == c"?")  # or a semicolon
        )
    return bit_plane(flags, 7)


cdef inline uint8_t _flag(bint condition) noexcept nogil:
    return 0xFF if condition else 0


cdef inline void _measure(const Segment* text, Ending* ending) noexcept nogil:
    """Fill in what comes after `marks`, with the closers that tokenised text sets apart."""
    ending.closers = _skip(text, ending.marks + 1, TRAIT_END_MARK)
    ending.stop = _end_of_trailer(text, ending.closers)
    cdef Py_ssize_t apart
    while _point_at(text, ending.stop) == c" ":
        apart = _skip(text, ending.stop + 1, TRAIT_CLOSER)
        if apart == ending.stop + 1 or not _is_word_end(text, apart):
            break
        ending.stop = apart
    ending.following = _skip(text, ending.stop, TRAIT_WHITESPACE)


cdef inline Py_ssize_t _end_of_trailer(const Segment* text, Py_ssize_t start) noexcept nogil:
    """Take the rest of the word if it is such as `**`, `[1]` or an emoji, and else the closers."""
    cdef Py_ssize_t stop = start
    while not (_is_word_end(text, stop) or _is_letter_or_end_mark(_traits_at(text, stop))):
        stop += 1
    if (
        _is_word_end(text, stop)
        and not _traits_at(text, start) & TRAIT_DIGIT
        and not (stop > start and _traits_at(text, stop - 1) & TRAIT_CONTINUER)
    ):
        return stop
    return _skip(text, start, TRAIT_CLOSER)


cdef bint _space_ends_sentence(const Segment* text, Py_ssize_t at, Py_ssize_t run) noexcept nogil:
    """In Thai and Lao it does, unless the runs beside it are so short that they may be words."""
    if _point_at(text, at) != c" ":
        return False
    cdef Py_ssize_t next_run = _skip(text, at + 1, TRAIT_UNMARKED_SCRIPT) - (at + 1)
    return next_run > 0 and run + next_run >= LONGER_THAN_TWO_WORDS


cdef inline bint _marks_end_sentence(const Segment* text, const Ending* ending) noexcept nogil:
    if ending.marks == ending.sentence or ending.following == text.length:
        return False
    if _traits_at(text, ending.following) & (TRAIT_END_MARK | TRAIT_CONTINUER):
        return False
    if _skip(text, ending.marks, TRAIT_DOUBTFUL_MARK) < ending.closers:
        return True

    cdef uint32_t before = char_at(text, ending.marks - 1), last = char_at(text, ending.closers - 1)
    cdef bint is_ellipsis = last == ELLIPSIS or last == char_at(text, ending.closers - 2) == c"."
    if last == c";" and not FIRST_GREEK <= before <= LAST_GREEK:
        return False
    if ending.following == ending.stop:
        return not is_ellipsis and _is_cjk(before) and (
            _is_cjk(char_at(text, ending.stop)) or _traits_at(text, ending.stop) & TRAIT_UPPER_CASE
        )

    cdef Py_ssize_t first = _first_letter(text, ending.following)
    if is_ellipsis:
        return _traits_at(text, first) & TRAIT_UPPER_CASE
    if (
        not traits(before) & TRAIT_WHITESPACE
        and _traits_at(text, _first_letter(text, ending.sentence)) & TRAIT_UPPER_CASE
        and _is_small_word(text, first)
    ):
        return False  # This writer starts sentences with a capital.
    if last == c"." and ending.stop == ending.marks + 1:
        return _full_stop_ends_sentence(text, ending, first)
    return True


cdef bint _full_stop_ends_sentence(const Segment* text, const Ending* ending, Py_ssize_t first) \
        noexcept nogil:
    cdef bint is_apart = traits(char_at(text, ending.marks - 1)) & TRAIT_WHITESPACE != 0
    cdef Py_ssize_t stop = ending.marks - is_apart, start = stop
    while stop - start <= NEARBY and _traits_at(text, start - 1) & TRAIT_STARTS_WORD:
        start -= 1
    if start == ending.sentence and stop - start <= 2 and _skip(text, start, TRAIT_DIGIT) == stop:
        return False  # It numbers a list's item.
    if _point_at(text, start - 1) in (c"'", APOSTROPHE):
        if _traits_at(text, start - 2) & TRAIT_STARTS_WORD:
            return True  # The last letter of "isn't" is no initial.

    cdef WordKind kind = _kind_of(text, start, stop)
    cdef unsigned initials = TRAIT_UPPER_CASE if is_apart else TRAIT_UPPER_CASE | TRAIT_LOWER_CASE
    cdef unsigned letter = _traits_at(text, first)
    if kind == TITLE or stop - start == 1 and _traits_at(text, start) & initials:
        return letter & TRAIT_UPPER_CASE and _is_opener(text, first)
    if is_apart:  # A tokenizer leaves an abbreviation its full stop.
        return True
    if kind == ABBREVIATION:
        return letter & TRAIT_UPPER_CASE
    return not (kind == BEFORE_NUMBER and letter & TRAIT_DIGIT)


cdef inline bint _is_opener(const Segment* text, Py_ssize_t start) noexcept nogil:
    cdef Py_ssize_t stop = _end_of_word(text, start)
    return _kind_of(text, start, stop) == OPENER and _point_at(text, stop) != c"."


cdef inline bint _is_small_word(const Segment* text, Py_ssize_t start) noexcept nogil:
    """Names such as iPhone and p53 are not, since they keep their small letter anywhere."""
    cdef Py_ssize_t index
    if not _traits_at(text, start) & TRAIT_LOWER_CASE:
        return False
    for index in range(start, _end_of_word(text, start)):
        if _traits_at(text, index) & (TRAIT_UPPER_CASE | TRAIT_DIGIT):
            return False
    return True


cdef inline Py_ssize_t _end_of_word(const Segment* text, Py_ssize_t start) noexcept nogil:
    cdef Py_ssize_t stop = start
    while stop - start <= NEARBY and _traits_at(text, stop) & TRAIT_STARTS_WORD:
        stop += 1
    return stop


cdef WordKind _kind_of(const Segment* text, Py_ssize_t start, Py_ssize_t stop) noexcept nogil:
    cdef uint64_t letters = 0
    cdef Py_ssize_t index
    for index in range(start, stop):
        if char_at(text, index) >= 0x80 or index - start == NEARBY:
            return ORDINARY
        letters = letters << 8 | char_at(text, index) | 0x20  # That bit makes a letter lower case.
    return _slot_of(letters).kind


cdef inline KnownWord* _slot_of(uint64_t letters) noexcept nogil:
    cdef size_t slot = letters % WORD_SLOTS
    while KNOWN_WORDS[slot].letters not in (0, letters):
        slot = (slot + 1) % WORD_SLOTS
    return &KNOWN_WORDS[slot]


cdef inline Py_ssize_t _first_letter(const Segment* text, Py_ssize_t at) noexcept nogil:
    """Return the position of the first letter or number nearby, or else the text's end."""
    cdef Py_ssize_t index
    for index in range(at, at + NEARBY):
        if _traits_at(text, index) & TRAIT_STARTS_WORD:
            return index
    return text.length


cdef inline Py_ssize_t _skip(const Segment* text, Py_ssize_t at, unsigned skipped) noexcept nogil:
    while _traits_at(text, at) & skipped:
        at += 1
    return at


cdef inline bint _is_word_end(const Segment* text, Py_ssize_t at) noexcept nogil:
    return at == text.length or traits(char_at(text, at)) & TRAIT_WHITESPACE


cdef inline bint _is_letter_or_end_mark(unsigned found) noexcept nogil:
    return found & TRAIT_END_MARK or found & TRAIT_STARTS_WORD and not found & TRAIT_NUMBER


cdef inline bint _is_cjk(uint32_t point) noexcept nogil:
    return point >= FIRST_CJK and traits(point) & TRAIT_UNSPACED


cdef inline unsigned _traits_at(const Segment* text, Py_ssize_t at) noexcept nogil:
    return traits(_point_at(text, at))


cdef inline uint32_t _point_at(const Segment* text, Py_ssize_t at) noexcept nogil:
    """Outside the text, return 0, which has no trait."""
    return char_at(text, at) if <size_t>at < <size_t>text.length else 0
