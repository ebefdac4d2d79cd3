"""The word lists in ``data``, which are read only when they are asked for."""

from functools import cache
from pathlib import Path

from rapidgram._kernels.words.stemmer import Stemmer

TABLE = "WordNet-2.0.exc.db"  # The exceptions, in one of the script's data folders.
_IRREGULAR_FORMS = (b"children", b"geese", b"written")
_LARGEST_EMPTY_TABLE = 1 << 16  # A few pages. The full table's words alone take more.
_LONGEST_UNSTEMMED = 3


@cache
def script_stemmer(stems: bool, exceptions: bool, drops_stop_words: bool) -> Stemmer | None:
    table = replacements("exceptions") if stems and exceptions else {}
    if drops_stop_words:
        table |= dict.fromkeys(stop_words(), "")
    return Stemmer("revised" if stems else None, table) if stems or table else None


def replacements(name: str) -> dict[str, str]:
    """Return what stands in for the stem of each listed word that is long enough to have one."""
    pairs = map(str.split, _lines(name))
    return {word: base for word, base in pairs if len(word) > _LONGEST_UNSTEMMED}


def stop_words() -> list[str]:
    return _lines("stop_words")


def has_exceptions(data_folder: str | None, default: bool) -> bool:
    """Every format of Berkeley DB stores its keys as they are, so no library is needed to look."""
    if not data_folder:
        return default
    try:
        table = Path(data_folder, TABLE).read_bytes()
    except OSError:
        return default
    found = [word in table for word in _IRREGULAR_FORMS]
    if not any(found) and len(table) <= _LARGEST_EMPTY_TABLE:
        return False
    return all(found) or default


def _lines(name: str) -> list[str]:
    text = Path(__file__).with_name("data").joinpath(f"{name}.txt").read_text(encoding="utf-8")
    return [line for line in text.splitlines() if not line.startswith("#")]
