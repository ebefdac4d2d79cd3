"""Summaries that know where they came from, so that an error can say so."""

import codecs
import os
from collections.abc import Sequence
from typing import NamedTuple

from rapidgram._rules.errors import InputError
from rapidgram.compat.rouge155 import Report, report
from rapidgram.compat.rouge155._script.options import Options


class Summary(NamedTuple):
    source: str
    text: bytes


class Row(NamedTuple):
    id: str
    prediction: Summary
    references: Sequence[Summary]


def read_summary(path: str | os.PathLike[str]) -> Summary:
    with open(path, "rb") as file:
        text = file.read()
    if text.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # Each letter would be a word.
        raise ValueError(f"{path} is UTF-16, which ROUGE-1.5.5 cannot read: save it as UTF-8")
    return Summary(os.fspath(path), text)


def decoded(summary: Summary) -> str:
    try:
        return summary.text.decode("utf-8")
    except UnicodeDecodeError as error:
        line = summary.text.count(b"\n", 0, error.start) + 1
        raise ValueError(f"line {line} of {summary.source} is not UTF-8") from None


def score_rows(rows: Sequence[Row], options: Options, system: str) -> Report:
    try:
        return report(
            [row.prediction.text for row in rows],
            [[reference.text for reference in row.references] for row in rows],
            options.scoring_flags,
            exceptions=options.exceptions,
            system=system,
            ids=[row.id for row in rows],
        )
    except InputError as error:
        if error.row is None:
            raise
        _, culprit, references = rows[error.row]
        if error.argument == "references":
            culprit = references[error.place.reference or 0]
        raise ValueError(f"{culprit.source} {error.problem}") from None
