"""The script's command line."""

import getopt
import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from rapidgram._rules.options import MAX_ORDER

# As getopt takes them. -e, -a and -z say where the script's data and texts are.
_LETTERS = "2:ab:c:de:f:hl:mn:p:r:st:uUw:xz:"
_NOT_FOR_SCORING = {"h", "z"}
_MOST_RESAMPLES = 10_000_000

Measure = tuple[str, str, int | None]


class Flags(NamedTuple):
    measures: list[Measure]  # Each one's label, family and size, in the order printed.
    weight: float
    stems: bool
    data_folder: str | None
    drops_stop_words: bool
    word_limit: int  # 0 for none
    byte_limit: int
    takes_best: bool
    alpha: float
    counting_unit: int
    confidence: str  # It is printed as it was written.
    resamples: int
    shows_rows: bool


def split_arguments(words: Sequence[str]) -> tuple[dict[str, str], list[str]]:
    """Return the value of each flag by its letter, and the words that follow the flags."""
    try:
        pairs, rest = getopt.getopt(list(map(str, words)), _LETTERS)
    except getopt.GetoptError as error:
        if error.opt and f"{error.opt}:" in _LETTERS:
            raise ValueError(f"-{error.opt} needs a value") from None
        dashes = "-" if len(error.opt) == 1 else "--"
        raise ValueError(
            f"{dashes}{error.opt} is no flag that rapidgram's ROUGE-1.5.5 knows"
        ) from None
    return {flag[1:]: value for flag, value in pairs}, rest


def parse_flags(flags: str | Sequence[str]) -> Flags:
    given, rest = split_arguments(flags.split() if isinstance(flags, str) else flags)
    if rest:
        raise ValueError(f"{rest[0]} is no flag: write them as in '-n 2 -m'")
    if others := sorted(given.keys() & _NOT_FOR_SCORING):
        raise ValueError(f"-{others[0]} is no flag for scoring: leave it out")
    if "l" in given and "b" in given:
        raise ValueError("-l and -b exclude each other: limit either the words or the bytes")
    if given.get("f", "A") not in ("A", "B"):
        raise ValueError(f"-f must be A or B, not {given['f']!r}")
    _number(given, "c", 0, 100, default=95)
    return Flags(
        measures=_measures(given),
        weight=_number(given, "w", math.ulp(0), math.inf, default=1),
        stems="m" in given,
        data_folder=given.get("e"),
        drops_stop_words="s" in given,
        word_limit=_whole(given, "l", 0, math.inf, default=0),
        byte_limit=_whole(given, "b", 0, math.inf, default=0),
        takes_best=given.get("f") == "B",
        alpha=_number(given, "p", 0, 1, default=0.5),
        counting_unit=_whole(given, "t", 0, 2, default=0),
        confidence=given.get("c", "95"),
        resamples=_whole(given, "r", 1, _MOST_RESAMPLES, default=1000),
        shows_rows="d" in given,
    )


def _measures(given: dict[str, str]) -> list[Measure]:
    orders = range(1, _whole(given, "n", 0, MAX_ORDER, default=0) + 1)
    measures: list[Measure] = [(f"ROUGE-{order}", "N", order) for order in orders]
    if "x" not in given:
        measures.append(("ROUGE-L", "Lsum", None))
    if "w" in given:
        measures.append((f"ROUGE-W-{given['w']}", "W", None))
    if "2" in given:
        gap = _whole(given, "2", -math.inf, math.inf, default=0)
        label, size = (given["2"], gap) if gap >= 0 else ("*", None)
        families = ["SU"] if "u" in given else ["S", "SU"] if "U" in given else ["S"]
        measures += [(f"ROUGE-{family}{label}", family, size) for family in families]
    return measures


def _number(given: dict[str, str], letter: str, low: float, high: float, default: float) -> float:
    text = given.get(letter, str(default))
    if not re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,2})?", text, re.ASCII):
        raise ValueError(f"-{letter} must be a number, not {text!r}")
    if not low <= float(text) <= high:
        raise ValueError(f"-{letter} is out of range at {text}")
    return float(text)


def _whole(given: dict[str, str], letter: str, low: float, high: float, default: int) -> int:
    number = _number(given, letter, low, high, default)
    if not number.is_integer():
        raise ValueError(f"-{letter} must be a whole number, not {given[letter]}")
    return int(number)
