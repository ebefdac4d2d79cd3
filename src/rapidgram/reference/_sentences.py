"""Where sentences end: at a line break, and after a closing mark unless its context says not."""

import re
import unicodedata
from itertools import pairwise, takewhile

from rapidgram._unicode import abbreviations, properties, scripts
from rapidgram.reference._tokenizers import UNSPACED


def _characters(*tables: str) -> str:
    return "".join(map(chr, scripts.code_points(" ".join(tables))))


_LINE_BREAKS = _characters(scripts.LINE_BREAKS)
_DOUBTFUL_MARKS = _characters(scripts.DOUBTFUL_MARKS)
_MARKS = _characters(properties.SENTENCE_MARKS) + _DOUBTFUL_MARKS
_CONTINUERS = _characters(scripts.CONTINUERS)
_CLOSERS = _characters(properties.CLOSERS)
_UNMARKED = _characters(scripts.UNMARKED_SCRIPTS)
_CJK = {point for point in UNSPACED if point >= 0x2E80}

_CANDIDATE = re.compile(
    f"[{_LINE_BREAKS}]|(?<=[{_UNMARKED}]) (?=[{_UNMARKED}])|(?P<marks>[{re.escape(_MARKS)}]+)"
)
_CLOSERS_SET_APART = re.compile(rf"(?: [{re.escape(_CLOSERS)}]+(?!\S))*")
_REST_OF_WORD = re.compile(rf"[^\s{re.escape(_MARKS)}]*")
_SPACES = re.compile(r"\s*")

_NEARBY = 8  # How far the rules look for a sentence's first letter, and into a word.
_LONGER_THAN_TWO_WORDS = 20


def find_sentences(text: str) -> list[str]:
    ends = [0]
    for found in _CANDIDATE.finditer(text):
        stop = found.end()
        if found["marks"]:
            stop = _skip(_CLOSERS_SET_APART, text, _end_of_trailer(text, stop))
            is_end = _marks_end_sentence(text, _skip(_SPACES, text, ends[-1]), found, stop)
        else:
            is_end = found[0] != " " or _space_ends_sentence(text, found.start())
        if is_end:
            ends.append(stop)
    pieces = (text[start:stop].strip() for start, stop in pairwise([*ends, len(text)]))
    return [piece for piece in pieces if piece]


def _end_of_trailer(text: str, start: int) -> int:
    """Take the rest of the word if it is such as `**`, `[1]` or an emoji, and else the closers."""
    stop = _skip(_REST_OF_WORD, text, start)
    rest = text[start:stop]
    has_letter = any(unicodedata.category(character)[0] == "L" for character in rest)
    goes_on = text[stop : stop + 1].strip() or rest.endswith(tuple(_CONTINUERS))
    if has_letter or goes_on or rest[:1].isdecimal():
        return stop - len(rest.lstrip(_CLOSERS))
    return stop


def _space_ends_sentence(text: str, space: int) -> bool:
    """In Thai and Lao it does, unless the runs beside it are so short that they may be words."""
    before = text[max(space - _LONGER_THAN_TWO_WORDS, 0) : space]
    after = text[space + 1 : space + 1 + _LONGER_THAN_TWO_WORDS]
    outside = len(before.rstrip(_UNMARKED)) + len(after.lstrip(_UNMARKED))
    return len(before) + len(after) - outside >= _LONGER_THAN_TWO_WORDS


def _marks_end_sentence(text: str, start: int, found: re.Match[str], stop: int) -> bool:
    marks, at, following = found[0], found.start(), _skip(_SPACES, text, stop)
    if at == start or following == len(text) or text[following] in _MARKS + _CONTINUERS:
        return False
    if marks.strip(_DOUBTFUL_MARKS):
        return True
    before, is_ellipsis = text[at - 1], marks.endswith(("…", ".."))
    if marks[-1] == ";" and not "\u0370" <= before <= "\u03ff":
        return False
    if following == stop:
        starts_anew = ord(text[stop]) in _CJK or text[stop].isupper()
        return not is_ellipsis and ord(before) in _CJK and starts_anew

    first = _first_letter(text, following)
    if is_ellipsis:
        return text[first : first + 1].isupper()
    opening = _first_letter(text, start)
    goes_on = (
        _is_small(_word(text[first : first + _NEARBY + 1]))
        and text[opening : opening + 1].isupper()
    )
    if goes_on and not before.isspace():  # This writer starts sentences with a capital.
        return False
    return text[at:stop] != "." or _full_stop_ends_sentence(text, start, at, first)


def _full_stop_ends_sentence(text: str, start: int, at: int, first: int) -> bool:
    is_apart = text[at - 1].isspace()
    stop = at - is_apart
    word = _word(text[max(stop - _NEARBY - 1, 0) : stop][::-1])[::-1]
    word_start, letter = stop - len(word), text[first : first + 1]
    if word_start == start and word.isdecimal() and len(word) <= 2:  # It numbers a list's item.
        return False
    if word_start > 1 and text[word_start - 1] in "'’" and _is_in_word(text[word_start - 2]):
        return True  # The last letter of "isn't" is no initial.
    is_initial = len(word) == 1 and (word.isupper() or (word.islower() and not is_apart))
    if is_initial or _is_among(word, abbreviations.TITLES):
        opener = _word(text[first : first + _NEARBY + 1])
        is_opener = _is_among(opener, abbreviations.OPENERS)
        return letter.isupper() and is_opener and not text.startswith(".", first + len(opener))
    if is_apart:  # A tokenizer leaves an abbreviation its full stop.
        return True
    if _is_among(word, abbreviations.ABBREVIATIONS):
        return letter.isupper()
    return not (_is_among(word, abbreviations.BEFORE_NUMBERS) and letter.isdecimal())


def _is_small(word: str) -> bool:
    """Names such as iPhone and p53 are not, since they keep their small letter anywhere."""
    return word[:1].islower() and not any(each.isupper() or each.isdecimal() for each in word)


def _skip(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    assert found is not None
    return found.end()


def _first_letter(text: str, at: int) -> int:
    """Return the position of the first letter or number nearby, or else the text's end."""
    nearby = enumerate(text[at : at + _NEARBY], at)
    return next((index for index, character in nearby if _is_in_word(character)), len(text))


def _word(text: str) -> str:
    return "".join(takewhile(_is_in_word, text))


def _is_in_word(character: str) -> bool:
    return unicodedata.category(character)[0] in "LN"


def _is_among(word: str, words: str) -> bool:
    return word.isascii() and word.lower() in words.split()
