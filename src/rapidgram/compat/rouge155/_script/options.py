"""Sorts a command line into the flags that score and those that say what to score."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from rapidgram.compat.rouge155._flags import split_arguments

_TABLE = "WordNet-2.0.exc.db"
_IRREGULAR_FORMS = (b"children", b"geese", b"written")
_LARGEST_EMPTY_TABLE = 1 << 16  # A few pages. The full table's words alone take more.


class Options(NamedTuple):
    scoring_flags: list[str]
    exceptions: bool
    all_systems: bool
    list_format: str | None
    wants_help: bool
    operands: list[str]


def parse(words: Sequence[str], *, exceptions: bool, data_folder: str | None = None) -> Options:
    """`exceptions` holds unless -e, or else `data_folder`, has a table that says otherwise."""
    flags, operands = split_arguments(list(words))
    data_folder = flags.get("e") or data_folder
    if data_folder:
        exceptions = _has_exceptions(data_folder, exceptions)
    scoring_flags = []
    for letter, value in flags.items():
        if letter not in "aehz":
            scoring_flags += [f"-{letter}", value] if value else [f"-{letter}"]
    return Options(scoring_flags, exceptions, "a" in flags, flags.get("z"), "h" in flags, operands)


def parse_for_wrapper(
    words: Sequence[str], *, exceptions: bool, data_folder: str | None = None
) -> Options:
    """The same for a wrapper, which names the summaries itself."""
    options = parse(words, exceptions=exceptions, data_folder=data_folder)
    if options.operands:
        raise ValueError(f"{options.operands[0]!r} among the ROUGE arguments is not a flag")
    if options.list_format or options.wants_help:
        raise ValueError("-z and -h are for the command, and cannot be given to a wrapper")
    return options


def _has_exceptions(data_folder: str, default: bool) -> bool:
    """Every format of Berkeley DB stores its keys as they are, so no library is needed to look."""
    try:
        with open(os.path.join(data_folder, _TABLE), "rb") as file:
            table = file.read()
    except OSError:
        return default
    found = [word in table for word in _IRREGULAR_FORMS]
    if not any(found) and len(table) <= _LARGEST_EMPTY_TABLE:
        return False
    return all(found) or default
