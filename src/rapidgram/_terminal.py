"""Showing other people's text on a terminal."""

import unicodedata

BOLD = "1"
BOLD_GREEN = "1;32"

_UNSHOWABLE = ("Cc", "Cs", "Zl", "Zp")  # Controls, lone surrogates, line and paragraph separators
_REORDERING = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


def printable(text: str) -> str:
    """Spell out, as ``\\x1b``, each character that would steer the display instead of showing."""
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if _steers(char) else char for char in text)


def styled(text: str, style: str) -> str:
    return f"\x1b[{style}m{text}\x1b[0m"


def columns_taken(text: str) -> int:
    """Return the width on screen: two columns for a Chinese character, none for an accent."""
    spacing = (char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(char) in ("W", "F") else 1 for char in spacing)


def _steers(char: str) -> bool:
    return (
        unicodedata.category(char) in _UNSHOWABLE or unicodedata.bidirectional(char) in _REORDERING
    )
