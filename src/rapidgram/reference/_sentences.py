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
_CLOSERS = re.escape(_characters(properties.CLOSERS))
_ANY_CLOSERS = _CLOSERS + re.escape(_characters(scripts.DOUBTFUL_CLOSERS))
_UNMARKED = _characters(scripts.UNMARKED_SCRIPTS)
_CJK = {point for point in UNSPACED if point >= 0x2E80}

# A run of marks with its closers, including those that tokenised text sets apart.
_ENDING = re.compile(
    rf"(?P<marks>[{re.escape(_MARKS)}]+)(?:[{_ANY_CLOSERS}]+(?!\S)|[{_CLOSERS}]*)"
    rf"(?: [{_CLOSERS}]+(?!\S))*"
)
_CANDIDATE = re.compile(f"[{_LINE_BREAKS}]|(?<=[{_UNMARKED}]) (?=[{_UNMARKED}])|{_ENDING.pattern}")
_SPACES = re.compile(r"\s*")

_NEARBY = 8  # How far the rules look for a sentence's first letter, and into a word.
_LONGER_THAN_TWO_WORDS = 20


def find_sentences(text: str) -> list[str]:
    ends = [0]
    for found in _CANDIDATE.finditer(text):
        if found["marks"]:
            is_end = _marks_end_sentence(text, _skip_spaces(text, ends[-1]), found)
        else:
            is_end = found[0] != " " or _space_ends_sentence(text, found.start())
        if is_end:
            ends.append(found.end())
    pieces = (text[start:stop].strip() for start, stop in pairwise([*ends, len(text)]))
    return [piece for piece in pieces if piece]


def _space_ends_sentence(text: str, space: int) -> bool:
    """In Thai and Lao it does, unless the runs beside it are so short that they may be words."""
    before = text[max(space - _LONGER_THAN_TWO_WORDS, 0) : space]
    after = text[space + 1 : space + 1 + _LONGER_THAN_TWO_WORDS]
    outside = len(before.rstrip(_UNMARKED)) + len(after.lstrip(_UNMARKED))
    return len(before) + len(after) - outside >= _LONGER_THAN_TWO_WORDS


def _marks_end_sentence(text: str, start: int, ending: re.Match[str]) -> bool:
    marks, at, following = ending["marks"], ending.start(), _skip_spaces(text, ending.end())
    if at == start or following == len(text) or text[following] in _MARKS + _CONTINUERS:
        return False
    if marks.strip(_DOUBTFUL_MARKS):
        return True
    before, is_ellipsis = text[at - 1], marks.endswith(("…", ".."))
    if marks[-1] == ";" and not "\u0370" <= before <= "\u03ff":
        return False
    if following == ending.end():
        return not is_ellipsis and ord(before) in _CJK and ord(text[following]) in _CJK

    first = _first_letter(text, following)
    if is_ellipsis:
        return text[first : first + 1].isupper()
    opening = _first_letter(text, start)
    goes_on = text[first : first + 1].islower() and text[opening : opening + 1].isupper()
    if goes_on and not before.isspace():  # This writer starts sentences with a capital.
        return False
    return ending[0] != "." or _full_stop_ends_sentence(text, start, at, first)


def _full_stop_ends_sentence(text: str, start: int, at: int, first: int) -> bool:
    is_apart = text[at - 1].isspace()
    stop = at - is_apart
    word = _word(text[max(stop - _NEARBY - 1, 0) : stop][::-1])[::-1]
    word_start, letter = stop - len(word), text[first : first + 1]
    if word_start == start and word.isdecimal() and len(word) <= 2:  # It numbers a list's item.
        return False
    if text.endswith(("'", "’"), 0, word_start):
        return True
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


def _skip_spaces(text: str, at: int) -> int:
    spaces = _SPACES.match(text, at)
    assert spaces is not None
    return spaces.end()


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
