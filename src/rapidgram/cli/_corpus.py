"""All the input files, read side by side in chunks, so that memory does not grow with them."""

from __future__ import annotations

import re
from argparse import Namespace
from collections import namedtuple
from collections.abc import Iterator, Sequence
from itertools import count

from rapidgram._typing import TYPE_CHECKING
from rapidgram.cli._errors import UserError
from rapidgram.cli._formats.sources import Column, Source

if TYPE_CHECKING:
    from typing import Any

ROWS_PER_CHUNK = 4096


class Chunk(namedtuple("Chunk", "start references predictions")):
    start: int  # the number of rows before it
    references: Column
    predictions: Sequence[Column]  # a column for each system

    @property
    def stop(self) -> int:
        return self.start + len(self.references)


class Corpus:
    """The systems' names and, once through, their rows."""

    def __init__(self, sources: Sequence[Source], options: Namespace) -> None:
        self._sources = sources
        self._references_repeat = not options.references and len({x.name for x in sources}) > 1
        self._markers = sorted(options.sentence_markers, key=len, reverse=True)
        self._reference_counts: set[int] = set()
        self.systems = [name for source in self._sources for name in source.systems]
        if len(set(self.systems)) < len(self.systems):
            raise UserError(f"two systems are named {max(self.systems, key=self.systems.count)}")

    @property
    def references_per_row(self) -> str:
        """How many references each row had, for the signature."""
        return "varied" if len(self._reference_counts) > 1 else str(*self._reference_counts)

    def has_pipe(self) -> bool:
        return any(source.file.is_pipe() for source in self._sources)

    def share_read(self) -> float | None:
        """Return how much of the input has been read, from 0 to 1, if any file can tell."""
        shares = (source.file.share_read() for source in self._sources)
        return next((share for share in shares if share is not None), None)

    def disordered(self) -> tuple[str, str] | None:
        """Name two files whose first rows have some of the same ids, but in another order."""
        first, *others = [source for source in self._sources if source.first_ids] or self._sources
        for other in others:
            shared = {*first.first_ids} & {*other.first_ids}
            ours, theirs = (
                [*dict.fromkeys(x for x in each.first_ids if x in shared)]
                for each in (first, other)
            )
            if ours != theirs:
                return first.name, other.name
        return None

    def chunks(self) -> Iterator[Chunk]:
        """Yield the rows up to the last that is not blank in every file."""
        done = 0
        for start in count(0, ROWS_PER_CHUNK):
            blocks = [source.read(ROWS_PER_CHUNK) for source in self._sources]
            if all(source.rows <= start for source in self._sources):
                break
            filled = max(source.filled for source in self._sources)
            if any(source.rows < filled for source in self._sources):
                raise self._unequal_lengths()
            if filled > start:
                # The blank rows that were held back have turned out not to be the last.
                for held in range(done, start, ROWS_PER_CHUNK):
                    blanks = [""] * min(ROWS_PER_CHUNK, start - held)
                    yield self._chunk(held, [[blanks] * len(block) for block in blocks])
                size = filled - start
                yield self._chunk(start, [[column[:size] for column in each] for each in blocks])
                done = filled
        if not done:
            names = " and ".join(source.name for source in self._sources)
            raise UserError(f"nothing to score: there is no text in {names}")

    def _chunk(self, start: int, blocks: Sequence[Sequence[Column]]) -> Chunk:
        references: list[Column] = []
        predictions: list[Column] = []
        for source, block in zip(self._sources, blocks, strict=True):
            if self._markers:
                block = _with_line_breaks(
                    block, re.compile("|".join(map(re.escape, self._markers)))
                )
            references += block[: source.has_references]
            predictions += block[source.has_references :]
        if self._references_repeat:
            self._check_same_references(start, references)
            del references[1:]
        return Chunk(start, self._join(references), predictions)

    def _join(self, columns: Sequence[Column]) -> Column:
        """Gather each row's references from all the files."""
        if len(columns) == 1 and isinstance(columns[0][0], str):
            self._reference_counts.add(1)
            return columns[0]
        if all(isinstance(column[0], str) and all(column) for column in columns):
            self._reference_counts.add(len(columns))
            return list(zip(*columns, strict=True))
        rows = [_real_references(cells) for cells in zip(*columns, strict=True)]
        self._reference_counts.update(map(len, rows))
        return rows

    def _check_same_references(self, start: int, columns: Sequence[Column]) -> None:
        holders = [source for source in self._sources if source.has_references]
        for source, column in zip(holders[1:], columns[1:], strict=True):
            for number, (ours, theirs) in enumerate(
                zip(columns[0], column, strict=True), start + 1
            ):
                if ours != theirs:
                    raise UserError(
                        f"record {number} has other references in {source.name} than in "
                        f"{self._sources[0].name}: put the records in the same order, or name "
                        "the file with the right references before -i"
                    )

    def _unequal_lengths(self) -> UserError:
        for source in self._sources:
            while source.read(ROWS_PER_CHUNK)[0]:
                pass
        short = min(self._sources, key=lambda source: source.rows)
        long = max(self._sources, key=lambda source: source.filled)
        advice = ", or else --id-field" if short.unit == long.unit == "record" else ""
        return UserError(
            f"{_length(short, short.rows)} but {_length(long, long.filled)}: "
            f"each file needs one for every segment{advice}"
        )


def _with_line_breaks(texts: Any, markers: re.Pattern[str]) -> Any:
    """The space keeps the 13a tokenizer from joining two words at a dash before the break."""
    if isinstance(texts, str):
        return markers.sub(" \n", texts).strip()
    return [_with_line_breaks(each, markers) for each in texts]


def _real_references(cells: Sequence[str | list[str]]) -> list[str]:
    """The metrics pass over blank references anyway, but the signature must not count them."""
    texts = (text for cell in cells for text in ([cell] if isinstance(cell, str) else cell))
    return [text for text in texts if text.strip()] or [""]


def _length(source: Source, rows: int) -> str:
    return f"{source.name} has {rows} {source.unit}{'' if rows == 1 else 's'}"
