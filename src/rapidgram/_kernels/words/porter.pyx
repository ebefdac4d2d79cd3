"""Porter's stemmer (1980), in the three variants on which published ROUGE figures rest.

The steps keep the paper's numbers. Within a step, the first suffix that matches decides, even
if its condition then fails. Every byte that is not a lower-case vowel counts as a consonant.
"""

from libc.stdint cimport uint64_t
from libc.string cimport memcmp, memcpy, strlen

ctypedef struct Word:
    uint8_t* letters
    Py_ssize_t length
    Variant variant

ctypedef struct Rule:
    uint64_t suffix  # its bytes, the last lowest
    uint64_t mask    # ones over those bytes; 0 ends a list of rules
    int removed
    char[8] ending

cdef Rule[20] STEP_2
cdef Rule[8] STEP_3
cdef Rule[17] STEP_4
_compile_rules(STEP_2, """
    ational:ate tional:tion enci:ence anci:ance izer:ize alli:al entli:ent eli:e ousli:ous
    ization:ize ation:ate ator:ate alism:al iveness:ive fulness:ful ousness:ous aliti:al
    iviti:ive biliti:ble
""")
_compile_rules(STEP_3, "icate:ic ative: alize:al iciti:ic ical:ic ful: ness:")
_compile_rules(STEP_4, """
    al: ance: ence: er: ic: able: ible: ant: ement: ou: ism: ate: iti: ous: ive: ize:
""")


cdef int _compile_rules(Rule* rules, str listing) except -1:
    for rule in listing.encode().split():
        suffix, ending = rule.split(b":")
        rules.suffix = int.from_bytes(suffix, "big")
        rules.mask = int.from_bytes(b"\xff" * len(suffix), "big")
        rules.removed = len(suffix)
        memcpy(rules.ending, <const char*>ending, len(ending))
        rules += 1
    return 0


cdef Py_ssize_t porter_stem(uint8_t* letters, Py_ssize_t length, Variant variant) noexcept nogil:
    cdef Word word = Word(letters, length, variant)
    if not (variant == EXTENDED and _stem_irregular(&word)):
        _step_1a(&word)
        _step_1b(&word)
        _step_1c(&word)
        _step_2(&word)
        _step_3(&word)
        _step_4(&word)
        _step_5(&word)
    return word.length


cdef bint _stem_irregular(Word* word) noexcept nogil:
    if _equals(word, b"dying") or _equals(word, b"lying") or _equals(word, b"tying"):
        return _rewrite(word, 4, b"ie")
    if _equals(word, b"skies"):
        return _rewrite(word, 3, b"y")
    if _equals(word, b"innings") or _equals(word, b"outings") or _equals(word, b"cannings"):
        return _rewrite(word, 1, b"")
    return (
        _equals(word, b"inning") or _equals(word, b"outing") or _equals(word, b"canning")
        or _equals(word, b"proceed") or _equals(word, b"exceed") or _equals(word, b"succeed")
        or _equals(word, b"news") or _equals(word, b"howe")
    )


cdef void _step_1a(Word* word) noexcept nogil:
    """Plurals."""
    cdef bint keeps_e = word.variant == EXTENDED and word.length == 4
    if _ends(word, b"sses") or _ends(word, b"ies") and not keeps_e:
        word.length -= 2
    elif _ends(word, b"s") and not _ends(word, b"ss"):
        word.length -= 1


cdef void _step_1b(Word* word) noexcept nogil:
    """Past tenses and participles."""
    if word.variant == EXTENDED and _ends(word, b"ied"):
        word.length -= 1 if word.length == 4 else 2
        return
    if _ends(word, b"eed"):
        _replace(word, 3, b"ee", 1)
        return
    cdef Py_ssize_t suffix = 2 if _ends(word, b"ed") else 3 if _ends(word, b"ing") else 0
    if not suffix or not _has_vowel(word, word.length - suffix):
        return

    word.length -= suffix
    if _ends(word, b"at") or _ends(word, b"bl") or _ends(word, b"iz"):
        _rewrite(word, 0, b"e")
    elif _ends_in_double_consonant(word):
        if word.variant != REVISED or word.letters[word.length - 1] != c"y":
            word.length -= word.letters[word.length - 1] not in b"lsz"
    elif _measure(word, word.length) == 1 and _ends_short(word, word.length):
        _rewrite(word, 0, b"e")


cdef void _step_1c(Word* word) noexcept nogil:
    if not _ends(word, b"y"):
        return
    if word.variant != EXTENDED:
        if _has_vowel(word, word.length - 1):
            _rewrite(word, 1, b"i")
    elif word.length > 2 and not _is_vowel(word, word.length - 2):
        _rewrite(word, 1, b"i")


cdef bint _step_2(Word* word) noexcept nogil:
    """Double suffixes become single ones."""
    if word.variant == EXTENDED:
        if _ends(word, b"alli") and _measure(word, word.length - 4) > 0:
            word.length -= 2
        if _ends(word, b"fulli"):
            return _replace(word, 5, b"ful", 1)
        if _ends(word, b"logi"):
            return _replace(word, 3, b"og", 1)  # The l counts as part of the stem.
    if word.variant == PAPER:
        if _ends(word, b"abli"):
            return _replace(word, 4, b"able", 1)
    elif _ends(word, b"logi"):
        return _replace(word, 4, b"log", 1)
    elif _ends(word, b"bli"):
        return _replace(word, 3, b"ble", 1)
    return _first_rule(word, STEP_2, 1)


cdef bint _step_3(Word* word) noexcept nogil:
    return _first_rule(word, STEP_3, 1)


cdef void _step_4(Word* word) noexcept nogil:
    """Long stems lose their last suffix or, in the revised variant, up to three in this order."""
    cdef bint goes_on = word.variant == REVISED
    if _first_rule(word, STEP_4, 2) and not goes_on:
        return
    if _ends(word, b"ment") and _replace(word, 4, b"", 2) and not goes_on:
        return
    if _ends(word, b"ent") or _ends(word, b"sion") or _ends(word, b"tion"):
        _replace(word, 3, b"", 2)


cdef void _step_5(Word* word) noexcept nogil:
    """A final e, and a final double l."""
    cdef Py_ssize_t measure
    if _ends(word, b"e"):
        measure = _measure(word, word.length - 1)
        word.length -= measure > 1 or measure == 1 and not _ends_short(word, word.length - 1)
    if _ends(word, b"ll") and _measure(word, word.length - 1) > 1:
        word.length -= 1


cdef bint _first_rule(Word* word, const Rule* rule, int least_measure) noexcept nogil:
    """Apply the first rule whose suffix the word has, and return whether there was one."""
    cdef uint64_t tail = 0
    cdef Py_ssize_t index
    for index in range(max(word.length - 8, 0), word.length):
        tail = tail << 8 | word.letters[index]
    while tail & rule.mask != rule.suffix:
        rule += 1
    return rule.mask != 0 and _replace(word, rule.removed, rule.ending, least_measure)


cdef bint _replace(
    Word* word, Py_ssize_t removed, const char* ending, int least_measure
) noexcept nogil:
    """Replace the last letters, if the stem before them is long enough."""
    if _measure(word, word.length - removed) >= least_measure:
        _rewrite(word, removed, ending)
    return True


cdef inline bint _rewrite(Word* word, Py_ssize_t removed, const char* ending) noexcept nogil:
    word.length -= removed
    memcpy(word.letters + word.length, ending, strlen(ending))
    word.length += strlen(ending)
    return True


cdef inline bint _ends(const Word* word, const char* suffix) noexcept nogil:
    cdef Py_ssize_t size = strlen(suffix)
    return size <= word.length and memcmp(word.letters + word.length - size, suffix, size) == 0


cdef inline bint _equals(const Word* word, const char* other) noexcept nogil:
    return word.length == <Py_ssize_t>strlen(other) and _ends(word, other)


cdef inline bint _sounds_as_vowel(uint8_t letter, bint after_consonant) noexcept nogil:
    return letter in (c"a", c"e", c"i", c"o", c"u") or letter == c"y" and after_consonant


cdef bint _is_vowel(const Word* word, Py_ssize_t index) noexcept nogil:
    # A run of y alternates between the two, starting from whatever precedes it.
    cdef Py_ssize_t anchor = index
    while anchor > 0 and word.letters[anchor] == c"y":
        anchor -= 1
    return _sounds_as_vowel(word.letters[anchor], False) != (index - anchor) % 2


cdef bint _has_vowel(const Word* word, Py_ssize_t stem) noexcept nogil:
    cdef Py_ssize_t index
    for index in range(stem):
        if _sounds_as_vowel(word.letters[index], index > 0):
            return True
    return False


cdef Py_ssize_t _measure(const Word* word, Py_ssize_t stem) noexcept nogil:
    """Porter's m: how often a consonant follows a vowel in the first `stem` letters."""
    cdef Py_ssize_t index, measure = 0
    cdef bint vowel, after_vowel = False
    for index in range(stem):
        vowel = _sounds_as_vowel(word.letters[index], index > 0 and not after_vowel)
        measure += after_vowel and not vowel
        after_vowel = vowel
    return measure


cdef bint _ends_in_double_consonant(const Word* word) noexcept nogil:
    cdef Py_ssize_t last = word.length - 1
    return last > 0 and word.letters[last] == word.letters[last - 1] and not _is_vowel(word, last)


cdef bint _ends_short(const Word* word, Py_ssize_t stem) noexcept nogil:
    """Porter's *o: consonant, vowel, then a consonant but w, x or y."""
    if stem < 2 or _is_vowel(word, stem - 1) or not _is_vowel(word, stem - 2):
        return False
    if stem == 2:
        return word.variant == EXTENDED
    return not _is_vowel(word, stem - 3) and word.letters[stem - 1] not in b"wxy"
