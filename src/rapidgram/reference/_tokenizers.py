"""The named tokenizers. Each takes text that is already normalised and lower-cased as asked."""

import re
import string
import unicodedata
from collections.abc import Callable

from rapidgram._unicode import properties, scripts

UNSPACED = scripts.code_points(f"{properties.UNSPACED_SCRIPTS} {scripts.SHARED_BY_UNSPACED}")
_SPACE_FOR_SEPARATOR = dict.fromkeys(scripts.code_points(properties.WORD_SEPARATORS), " ")
_ASCII_FOR_FULL_WIDTH = {
    point: unicodedata.normalize("NFKC", chr(point))
    for point in scripts.code_points(scripts.FULL_WIDTH)
}
_WMT_CHINESE = scripts.code_points(scripts.WMT_CHINESE)
_INVISIBLE = scripts.code_points(scripts.INVISIBLE)
_JOINERS = scripts.code_points(scripts.JOINERS)
_PUNCTUATION = scripts.code_points(properties.PUNCTUATION)
_SYMBOLS = scripts.code_points(properties.SYMBOLS)
_NUMBERS = scripts.code_points(properties.NUMBERS)

_DIGITS = frozenset(b"0123456789")
_SEPARATORS = frozenset(b".,")
_ASCII_SYMBOLS = frozenset(string.punctuation.encode()) - frozenset(b"'-.,")

# In this order: "&amp;lt;" is unescaped twice, "&amp;quot;" once.
_MARKUP = {"<skipped>": "", "-\n": "", "&quot;": '"', "&amp;": "&", "&lt;": "<", "&gt;": ">"}


def mteval_13a(text: str) -> list[str]:
    text = text.rstrip()
    for markup, plain in _MARKUP.items():
        text = text.replace(markup, plain)
    return _split_ascii_punctuation(f" {text} ")


def mteval_13a_unspaced(text: str) -> list[str]:
    text = text.replace("\n", " ").translate(_SPACE_FOR_SEPARATOR)
    return _isolate(" ".join(mteval_13a(text)), UNSPACED).split()


def whitespace_unspaced(text: str) -> list[str]:
    return _isolate(text.translate(_SPACE_FOR_SEPARATOR), UNSPACED).split()


def wmt_chinese(text: str) -> list[str]:
    return _split_ascii_punctuation(_isolate(text.strip(), _WMT_CHINESE))


def international(text: str) -> list[str]:
    text = _isolate_outside_numbers(text.rstrip(), _PUNCTUATION, _NUMBERS)
    return _isolate(text, _SYMBOLS).split()


def characters(text: str) -> list[str]:
    return [character for character in text if not character.isspace()]


def ascii_words(text: str) -> list[str]:
    return re.findall("[a-z0-9]+", text)


def words(text: str) -> list[str]:
    tokens: list[list[str]] = []
    takes_marks = takes_letters = False
    for character in text.replace("i\N{COMBINING DOT ABOVE}", "i").translate(_ASCII_FOR_FULL_WIDTH):
        point, kind = ord(character), unicodedata.category(character)[0]
        if point in _INVISIBLE:
            continue
        if kind in "LN":
            if point in UNSPACED or not takes_letters:
                tokens.append([])
            tokens[-1].append(character)
            takes_marks, takes_letters = True, point not in UNSPACED
        elif takes_marks and (kind == "M" or point in _JOINERS):
            tokens[-1].append(character)
        else:
            takes_marks = takes_letters = False
    return ["".join(token) for token in tokens]


def chrf_words(text: str) -> list[str]:
    """Split on whitespace, and take one punctuation mark off each word's end, or else its start."""
    tokens: list[str] = []
    for word in text.split():
        if len(word) > 1 and word[-1] in string.punctuation:
            tokens += word[:-1], word[-1]
        elif len(word) > 1 and word[0] in string.punctuation:
            tokens += word[0], word[1:]
        else:
            tokens.append(word)
    return tokens


BY_NAME: dict[str, Callable[[str], list[str]]] = {
    "13a-unspaced": mteval_13a_unspaced,
    "words": words,
    "whitespace-unspaced": whitespace_unspaced,
    "13a": mteval_13a,
    "intl": international,
    "zh": wmt_chinese,
    "char": characters,
    "whitespace": str.split,
    "ascii": ascii_words,
}
ALWAYS_LOWERCASE = ("words", "ascii")


def _split_ascii_punctuation(text: str) -> list[str]:
    text = _isolate_outside_numbers(_isolate(text, _ASCII_SYMBOLS), _SEPARATORS, _DIGITS)
    return re.sub("(?<=[0-9])-", " - ", text).split()


def _isolate(text: str, points: frozenset[int]) -> str:
    return "".join(f" {each} " if ord(each) in points else each for each in text)


def _isolate_outside_numbers(text: str, marks: frozenset[int], digits: frozenset[int]) -> str:
    """Isolate the marks that follow something other than a digit, then those that precede it."""
    text = _rewrite_pairs(text, lambda a, b: b in marks and a not in digits, "{} {} ")
    return _rewrite_pairs(text, lambda a, b: a in marks and b not in digits, " {} {}")


def _rewrite_pairs(text: str, applies: Callable[[int, int], bool], layout: str) -> str:
    """Lay out pairs of neighbours anew, from the left. A character joins at most one pair."""
    pieces = []
    at = 0
    while at < len(text):
        if at + 1 < len(text) and applies(ord(text[at]), ord(text[at + 1])):
            pieces.append(layout.format(text[at], text[at + 1]))
            at += 2
        else:
            pieces.append(text[at])
            at += 1
    return "".join(pieces)
