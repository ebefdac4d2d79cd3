"""Turns two files with a summary on each line into the rows that files2rouge has scored."""

import io
import os

from rapidgram.compat.pyrouge._markup import see_page
from rapidgram.compat.rouge155._script.formats import from_see
from rapidgram.compat.rouge155._script.rows import Row, Summary, decoded, read_summary

Path = str | os.PathLike[str]


def read_rows(
    summary_path: Path,
    reference_path: Path,
    eos: str,
    ignore_empty_summary: bool,
    ignore_empty_reference: bool,
) -> tuple[list[Row], int]:
    """Return the rows, and the number of lines that were left out."""
    summaries, references = _lines(summary_path), _lines(reference_path)
    if len(summaries) != len(references):
        raise ValueError(
            f"{summary_path} has {len(summaries)} lines, but {reference_path} has {len(references)}"
        )
    kept = []
    for index, (summary, reference) in enumerate(zip(summaries, references, strict=True)):
        if summary and reference:
            kept.append(index)
        elif not reference and not ignore_empty_reference:
            raise _blank_line(reference_path, index, "ignore_empty_reference")
        elif reference and not ignore_empty_summary:
            raise _blank_line(summary_path, index, "ignore_empty_summary")
    if not kept:
        raise ValueError(f"{summary_path} and {reference_path} have no pair of lines to score")

    def as_scored(path: Path, lines: list[str], index: int) -> Summary:
        page = see_page(lines[index].replace(f" {eos}", f" {eos}\n"))
        return from_see(Summary(f"line {index + 1} of {path}", page.encode()))

    # The original names a file after each line's index, and pyrouge sorts the names as strings.
    rows = [
        Row(
            str(number),
            as_scored(summary_path, summaries, index),
            [as_scored(reference_path, references, index)],
        )
        for number, index in enumerate(sorted(kept, key=str), 1)
    ]
    return rows, len(summaries) - len(kept)


def _lines(path: Path) -> list[str]:
    return [line.strip() for line in io.StringIO(decoded(read_summary(path)), newline=None)]


def _blank_line(path: Path, index: int, option: str) -> ValueError:
    return ValueError(f"line {index + 1} of {path} is blank: --{option} leaves such lines out")
