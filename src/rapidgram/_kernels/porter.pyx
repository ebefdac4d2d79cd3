"""Porter's stemmer (1980), in the widely used variant with his later rules and a few more.

The steps keep the paper's numbers. Within a step, the first suffix that matches decides, even
if its condition then fails. Every byte that is not a lower-case vowel counts as a consonant.
"""

from libc.string cimport memcmp, memcpy, strlen

ctypedef struct Word:
    uint8_t* letters
    Py_ssize_t length


cpdef str stem_word(str token):
    if not token.isascii():
        return token
    cdef bytearray letters = bytearray(token, "ascii")
    return letters[:stem_token(letters, len(letters))].decode("ascii")


cdef Py_ssize_t stem_token(uint8_t* letters, Py_ssize_t length) noexcept nogil:
    cdef Word word = Word(letters, length)
    cdef uint8_t all_bits = 0
    cdef Py_ssize_t index
    for index in range(length):
        all_bits |= letters[index]
    if length > 3 and all_bits < 0x80 and not _stem_irregular(&word):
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
    if _ends(word, b"sses") or word.length > 4 and _ends(word, b"ies"):
        word.length -= 2
    elif _ends(word, b"s") and not _ends(word, b"ss"):
        word.length -= 1


cdef void _step_1b(Word* word) noexcept nogil:
    """Past tenses and participles."""
    if _ends(word, b"ied"):
        word.length -= 1 if word.length == 4 else 2
        return
    if _rule(word, b"eed", b"ee", 1):
        return
    cdef Py_ssize_t suffix = 2 if _ends(word, b"ed") else 3 if _ends(word, b"ing") else 0
    if not suffix or not _has_vowel(word, word.length - suffix):
        return

    word.length -= suffix
    if _ends(word, b"at") or _ends(word, b"bl") or _ends(word, b"iz"):
        _rewrite(word, 0, b"e")
    elif _ends_in_double_consonant(word):
        word.length -= word.letters[word.length - 1] not in b"lsz"
    elif _measure(word, word.length) == 1 and _ends_short(word, word.length):
        _rewrite(word, 0, b"e")


cdef void _step_1c(Word* word) noexcept nogil:
    if word.length > 2 and _ends(word, b"y") and not _is_vowel(word, word.length - 2):
        _rewrite(word, 1, b"i")


cdef bint _step_2(Word* word) noexcept nogil:
    """Double suffixes become single ones."""
    if _ends(word, b"alli") and _measure(word, word.length - 4) > 0:
        word.length -= 2
    if _ends(word, b"logi"):
        return _rule(word, b"ogi", b"og", 1)  # The l counts as part of the stem.
    return (
        _rule(word, b"ational", b"ate", 1) or _rule(word, b"tional", b"tion", 1)
        or _rule(word, b"enci", b"ence", 1) or _rule(word, b"anci", b"ance", 1)
        or _rule(word, b"izer", b"ize", 1) or _rule(word, b"bli", b"ble", 1)
        or _rule(word, b"entli", b"ent", 1) or _rule(word, b"eli", b"e", 1)
        or _rule(word, b"ousli", b"ous", 1) or _rule(word, b"fulli", b"ful", 1)
        or _rule(word, b"ization", b"ize", 1) or _rule(word, b"ation", b"ate", 1)
        or _rule(word, b"ator", b"ate", 1) or _rule(word, b"alism", b"al", 1)
        or _rule(word, b"iveness", b"ive", 1) or _rule(word, b"fulness", b"ful", 1)
        or _rule(word, b"ousness", b"ous", 1) or _rule(word, b"aliti", b"al", 1)
        or _rule(word, b"iviti", b"ive", 1) or _rule(word, b"biliti", b"ble", 1)
    )


cdef bint _step_3(Word* word) noexcept nogil:
    return (
        _rule(word, b"icate", b"ic", 1) or _rule(word, b"ative", b"", 1)
        or _rule(word, b"alize", b"al", 1) or _rule(word, b"iciti", b"ic", 1)
        or _rule(word, b"ical", b"ic", 1) or _rule(word, b"ful", b"", 1)
        or _rule(word, b"ness", b"", 1)
    )


cdef bint _step_4(Word* word) noexcept nogil:
    """Long stems lose their last suffix."""
    if _ends(word, b"sion") or _ends(word, b"tion"):
        return _drop(word, b"ion")
    return (
        _drop(word, b"al") or _drop(word, b"ance") or _drop(word, b"ence") or _drop(word, b"er")
        or _drop(word, b"ic") or _drop(word, b"able") or _drop(word, b"ible")
        or _drop(word, b"ant") or _drop(word, b"ement") or _drop(word, b"ment")
        or _drop(word, b"ent") or _drop(word, b"ou") or _drop(word, b"ism") or _drop(word, b"ate")
        or _drop(word, b"iti") or _drop(word, b"ous") or _drop(word, b"ive") or _drop(word, b"ize")
    )


cdef void _step_5(Word* word) noexcept nogil:
    """A final e, and a final double l."""
    cdef Py_ssize_t measure
    if _ends(word, b"e"):
        measure = _measure(word, word.length - 1)
        word.length -= measure > 1 or measure == 1 and not _ends_short(word, word.length - 1)
    if _ends(word, b"ll") and _measure(word, word.length - 1) > 1:
        word.length -= 1


cdef inline bint _rule(
    Word* word, const char* suffix, const char* replacement, int least_measure
) noexcept nogil:
    """Replace the suffix if the stem is long enough. Return whether the word had the suffix."""
    return _ends(word, suffix) and _replace(word, strlen(suffix), replacement, least_measure)


cdef bint _replace(
    Word* word, Py_ssize_t removed, const char* ending, int least_measure
) noexcept nogil:
    # Kept out of `_rule`, so that it inlines and its comparison has a constant size.
    if _measure(word, word.length - removed) >= least_measure:
        _rewrite(word, removed, ending)
    return True


cdef inline bint _drop(Word* word, const char* suffix) noexcept nogil:
    return _rule(word, suffix, b"", 2)


cdef inline bint _rewrite(Word* word, Py_ssize_t removed, const char* ending) noexcept nogil:
    word.length -= removed
    memcpy(word.letters + word.length, ending, strlen(ending))
    word.length += strlen(ending)
    return True


cdef inline bint _ends(const Word* word, const char* suffix) noexcept nogil:
    cdef Py_ssize_t size = strlen(suffix)
    return (
        size <= word.length
        and word.letters[word.length - 1] == suffix[size - 1]
        and memcmp(word.letters + word.length - size, suffix, size) == 0
    )


cdef inline bint _equals(const Word* word, const char* other) noexcept nogil:
    return word.length == <Py_ssize_t>strlen(other) and _ends(word, other)


cdef inline bint _sounds_as_vowel(uint8_t letter, bint after_consonant) noexcept nogil:
    return letter in b"aeiou" or letter == c"y" and after_consonant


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
    """Porter's *o: consonant, vowel, then a consonant but w, x or y; or just vowel, consonant."""
    if stem < 2 or _is_vowel(word, stem - 1) or not _is_vowel(word, stem - 2):
        return False
    return stem == 2 or not _is_vowel(word, stem - 3) and word.letters[stem - 1] not in b"wxy"
