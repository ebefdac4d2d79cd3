"""Sorts a command line into the flags that score and those that say what to score."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from rapidgram.compat.rouge155._flags import split_arguments
from rapidgram.compat.rouge155._lexicon import has_exceptions


class Options(NamedTuple):
    scoring_flags: list[str]
    exceptions: bool
    data_folder: str | None
    all_systems: bool
    list_format: str | None
    wants_help: bool
    operands: list[str]


def parse(words: Sequence[str], *, exceptions: bool, data_folder: str | None = None) -> Options:
    """`exceptions` holds unless -e, or else `data_folder`, has a table that says otherwise."""
    flags, operands = split_arguments(list(words))
    data_folder = flags.get("e") or data_folder
    exceptions = has_exceptions(data_folder, exceptions)
    scoring_flags = []
    for letter, value in flags.items():
        if letter not in "aehz":
            scoring_flags += [f"-{letter}", value] if value else [f"-{letter}"]
    return Options(
        scoring_flags, exceptions, data_folder, "a" in flags, flags.get("z"), "h" in flags, operands
    )


def parse_as_script(words: Sequence[str]) -> Options:
    """The same with the script's default for the data folder."""
    return parse(words, exceptions=True, data_folder=os.environ.get("ROUGE_EVAL_HOME"))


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
