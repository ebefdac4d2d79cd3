"""All the input files, read side by side in chunks, so that memory does not grow with them."""

import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import count
from typing import NamedTuple

from rapidgram.cli._errors import UserError, no_system
from rapidgram.cli._lines import STANDARD_INPUT, Lines
from rapidgram.cli._sources import Column, JsonSource, Source, TabbedSource, TextSource

ROWS_PER_CHUNK = 4096
JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")


class Chunk(NamedTuple):
    start: int  # the number of rows before it
    references: Column
    predictions: Sequence[Column]  # a column for each system

    @property
    def stop(self) -> int:
        return self.start + len(self.references)


class Corpus:
    """The systems' names and, once through, their rows."""

    def __init__(self, options: Namespace, files: ExitStack) -> None:
        self._sources = _open_sources(options, files)
        self._references_repeat = not options.references
        self._reference_counts: set[int] = set()
        self.systems = [name for source in self._sources for name in source.systems]

    @property
    def references_per_row(self) -> str:
        """How many references each row had, for the signature."""
        return "varied" if len(self._reference_counts) > 1 else str(*self._reference_counts)

    def share_read(self) -> float | None:
        """Return how much of the input has been read, from 0 to 1, if any file can tell."""
        shares = (source.lines.share_read() for source in self._sources)
        return next((share for share in shares if share is not None), None)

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
        for source, column in zip(self._sources[1:], columns[1:], strict=True):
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
        return UserError(
            f"{_length(short, short.rows)} but {_length(long, long.filled)}: "
            "each file needs one for every segment"
        )


def _real_references(cells: Sequence[str | list[str]]) -> list[str]:
    """The metrics pass over blank references anyway, but the signature must not count them."""
    texts = (text for cell in cells for text in ([cell] if isinstance(cell, str) else cell))
    return [text for text in texts if text.strip()] or [""]


def _length(source: Source, rows: int) -> str:
    return f"{source.name} has {rows} {source.unit}{'' if rows == 1 else 's'}"


def _open_sources(options: Namespace, files: ExitStack) -> list[Source]:
    references, systems = options.references, options.input or []
    fields = options.references_field, options.prediction_field

    def lines(path: str) -> Lines:
        return Lines(path, options.encoding, files)

    def is_json(path: str) -> bool:
        return options.jsonl or path.lower().removesuffix(".gz").endswith(JSON_SUFFIXES)

    if not systems and len(references) == 1 and is_json(references[0]):
        return [JsonSource(lines(references[0]), *fields)]
    piped = not systems
    systems = systems or [STANDARD_INPUT]
    if [*references, *systems].count(STANDARD_INPUT) > 1:
        raise UserError("standard input can be read only once: name the other files")
    if len(set(systems)) < len(systems):
        raise UserError(f"-i names {max(systems, key=systems.count)} more than once")
    if piped and sys.stdin is not None and sys.stdin.isatty():
        raise no_system()

    if not references:
        if not all(is_json(path) or path == STANDARD_INPUT for path in systems):
            raise UserError("no reference file: name it before -i, as in rapidgram REF -i SYSTEM")
        return [JsonSource(lines(path), *fields) for path in systems]

    sources: list[Source] = [
        JsonSource(lines(path), fields[0], None)
        if is_json(path)
        else TextSource(lines(path), True, [])
        for path in references
    ]
    for path in systems:
        system = lines(path)
        if is_json(path):
            sources.append(JsonSource(system, None, fields[1]))
        else:
            sources.append(
                TabbedSource(system) if piped else TextSource(system, False, [system.name])
            )
    return sources
