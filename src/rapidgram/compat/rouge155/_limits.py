"""Cuts a text as the script's -l and -b do. Each character of a text here stands for a byte."""

import re

_WHITESPACE = re.compile(r"\s+", re.ASCII)


def first_words(text: str, limit: int) -> str:
    """Punctuation on its own is a word, and so is the nothing before a line's leading space."""
    lines = []
    for line in text.split("\n"):
        words = _WHITESPACE.split(line)
        while words and not words[-1]:
            words.pop()
        lines.append(" ".join(words[:limit]))
        limit -= len(words)
        if limit <= 0:
            break
    return "\n".join(lines)


def first_bytes(text: str, limit: int, *, in_each_line: bool = False) -> str:
    """For L and W the script never adds up the lines: only one that is too long ends the text."""
    lines = []
    for line in text.split("\n"):
        lines.append(line[:limit])
        if len(line) >= limit:
            break
        limit -= 0 if in_each_line else len(line)
    return "\n".join(lines)
