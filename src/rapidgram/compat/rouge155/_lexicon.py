"""The word lists in ``data``, which are read only when they are asked for."""

from functools import cache
from pathlib import Path

from rapidgram._kernels.words.stemmer import Stemmer

_LONGEST_UNSTEMMED = 3


@cache
def script_stemmer(stems: bool, exceptions: bool, drops_stop_words: bool) -> Stemmer | None:
    table = replacements("exceptions") if stems and exceptions else {}
    if drops_stop_words:
        table |= dict.fromkeys(_lines("stop_words"), "")
    return Stemmer("revised" if stems else None, table) if stems or table else None


def replacements(name: str) -> dict[str, str]:
    """Return what stands in for the stem of each listed word that is long enough to have one."""
    pairs = map(str.split, _lines(name))
    return {word: base for word, base in pairs if len(word) > _LONGEST_UNSTEMMED}


def _lines(name: str) -> list[str]:
    text = Path(__file__).with_name("data").joinpath(f"{name}.txt").read_text(encoding="utf-8")
    return [line for line in text.splitlines() if not line.startswith("#")]
