"""ROUGE-1.5.5 without Perl: the script's figures and its printed output, to the last digit.

    report = rouge155.report(predictions, references, "-n 2 -m")

``python -m rapidgram.compat.rouge155`` takes the place of the script itself.
"""

from collections.abc import Sequence
from typing import Any

from rapidgram._kernels.reading.reader import Reader
from rapidgram._rules import inputs
from rapidgram._rules.errors import InputError, InputTypeError, Place
from rapidgram._rules.rouge import RougeType
from rapidgram.compat import _dropped_text
from rapidgram.compat.rouge155._counter import ScriptCounter
from rapidgram.compat.rouge155._flags import Flags, parse_flags
from rapidgram.compat.rouge155._lexicon import has_exceptions, script_stemmer
from rapidgram.compat.rouge155._limits import first_bytes, first_words
from rapidgram.compat.rouge155._report import Report

__all__ = ["Report", "report"]


def report(
    predictions: Any,
    references: Any,
    flags: str | Sequence[str] = "",
    *,
    exceptions: bool = True,
    system: str = "1",
    ids: Sequence[str] | None = None,
) -> Report:
    """Score one system as the script does.

    Args:
        predictions: A text for each row, as ``str`` or ``bytes``, with one sentence a line.
        references: A text, or a list of texts, for each row.
        flags: The script's own, such as ``"-n 2 -m"``.
        exceptions: Whether ``-m`` has WordNet's irregular forms. Some installations lack them.
            A table in the folder that ``-e`` names overrides this.
        system: The system's name in the output.
        ids: The rows' names, by default their numbers from 1. Their order as strings decides the
            bootstrap's draws.
    """
    settings = parse_flags(flags or "")
    if isinstance(predictions, (str, bytes)) or isinstance(references, (str, bytes)):
        raise TypeError("predictions and references are lists, with an item for each row")
    predictions, references = inputs.paired_rows(predictions, references)
    if not len(predictions):
        raise ValueError("the corpus is empty: a report needs at least one row")
    names = list(map(str, range(1, len(predictions) + 1) if ids is None else ids))
    if len(set(names)) != len(predictions) or len(names) != len(predictions):
        raise ValueError(f"ids must give each of the {len(predictions)} rows a name of its own")

    ours = _as_bytes(predictions, "predictions")
    theirs = _as_bytes(references, "references")
    overlaps = _count(ours, theirs, settings, exceptions)
    return Report(overlaps.reshape(len(ours), len(settings.measures), 3), settings, system, names)


def _as_bytes(rows: Any, argument: str) -> list[Any]:
    """Give each text a character for each of its bytes, which is how the script sees it."""
    convert = _text if argument == "predictions" else _references
    return [
        text if type(text) is str and text.isascii() else convert(text, argument, row)
        for row, text in enumerate(rows)
    ]


def _references(references: Any, argument: str, row: int) -> Any:
    if isinstance(references, (str, bytes)):
        return _text(references, argument, row)
    if type(references) is not list or not references:
        references = inputs.text_references(references, Place(argument, row))
    return [
        text if type(text) is str and text.isascii() else _text(text, argument, row, index)
        for index, text in enumerate(references)
    ]


def _text(text: Any, argument: str, row: int, index: int | None = None) -> str:
    if isinstance(text, (list, tuple)):
        problem = "is a list, but one text belongs here: join its sentences with '\\n'"
        raise InputTypeError(Place(argument, row, index), problem)
    if not isinstance(text, bytes):
        text = inputs.as_text(text, Place(argument, row, index)).encode(errors="surrogatepass")
    _dropped_text.warn_if_dropped(text.decode(errors="replace"))
    return str(text, "latin-1")


def _count(predictions: list[str], references: list[Any], flags: Flags, exceptions: bool) -> Any:
    exceptions = has_exceptions(flags.data_folder, bool(exceptions))
    stemmer = script_stemmer(flags.stems, exceptions, flags.drops_stop_words)
    limit = min((RougeType(*measure).token_limit for measure in flags.measures), default=None)
    counter = ScriptCounter(
        Reader("ascii", limit or inputs.MAX_CHARACTERS, stem=stemmer),
        flags.measures,
        flags.weight,
        "best as printed" if flags.takes_best else "pooled",
        lines_apart=bool(flags.byte_limit),
    )
    if flags.word_limit or flags.byte_limit:
        rows = [_cut(*row, flags) for row in zip(predictions, references, strict=True)]
        predictions, references = [row[0] for row in rows], [row[1:] for row in rows]
    try:
        return counter.statistics(predictions, references)
    except InputError as error:
        if flags.byte_limit:  # The texts for L and W have no place among the caller's references.
            raise type(error)(error.place.replace(reference=None), error.problem) from None
        raise


def _cut(prediction: str, references: str | list[str], flags: Flags) -> list[str]:
    texts = [prediction, references] if isinstance(references, str) else [prediction, *references]
    if flags.word_limit:
        return [first_words(text, flags.word_limit) for text in texts]
    return [
        first_bytes(text, flags.byte_limit, in_each_line=in_each_line)
        for in_each_line in (False, True)
        for text in texts
    ]
