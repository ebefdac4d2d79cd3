"""One input file, read a block at a time into columns of segments."""

import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import islice
from typing import IO, Any

from rapidgram.cli._errors import UserError, no_system

STANDARD_INPUT = "-"

# A segment for each row. In a column of references from JSON, a list of them for each row.
Column = Sequence[Any]


class Lines:
    """A file's lines. Only a line feed ends one: U+2028 and the like are text."""

    def __init__(self, path: str, encoding: str, files: ExitStack) -> None:
        self.name = "standard input" if path == STANDARD_INPUT else path
        self.count = 0
        self._encoding = encoding
        self._failures: tuple[type[Exception], ...] = (OSError, EOFError)
        try:
            binary = self._file = _open(path, files)
        except OSError as error:
            raise UserError(f"cannot read {self.name}: {error.strerror}") from None
        if path.lower().endswith(".gz"):
            import gzip
            import zlib

            binary = files.enter_context(io.BufferedReader(gzip.GzipFile(fileobj=binary)))
            self._failures += (zlib.error,)
        codec = "utf-8-sig" if encoding == "utf-8" else encoding
        self._text = io.TextIOWrapper(binary, codec, newline="\n")
        files.callback(self._text.detach)  # Standard input is not ours to close.

    def read(self, count: int) -> list[str]:
        try:
            lines = list(islice(self._text, count))
        except UnicodeError:
            raise self._wrong_encoding() from None
        except self._failures as error:
            raise UserError(f"cannot read {self.name}: {error}") from None
        if lines and not self.count:
            self._check_first(lines[0])
        self.count += len(lines)
        return lines

    def share_read(self) -> float | None:
        """Return how much of the file has been read, from 0 to 1. A pipe cannot tell."""
        size = os.fstat(self._file.fileno()).st_size if self._file.seekable() else 0
        return self._file.tell() / size if size else None

    def _check_first(self, line: str) -> None:
        """Refuse the two kinds of file that would be misread without any error."""
        if "\0" in line[:2]:  # UTF-16 with no byte order mark can pass for UTF-8.
            raise self._wrong_encoding()
        if "\r" in line.rstrip() and not line.endswith("\n"):
            raise UserError(
                f"{self.name} ends its lines with carriage returns alone: "
                "save it with LF or CRLF line endings"
            )

    def _wrong_encoding(self) -> UserError:
        return UserError(
            f"{self.name} is not {self._encoding} text: give its encoding with -e, "
            "as in -e cp1252, -e gb18030 or -e utf-16"
        )


class Source:
    """A file of rows. Its columns are the references, if it has any, then each system's output."""

    unit = "line"

    def __init__(self, lines: Lines, has_references: bool, systems: Sequence[str]) -> None:
        self.name = lines.name
        self.has_references = has_references
        self.systems = systems
        self.rows = 0  # read so far
        self.filled = 0  # the same, less the blank lines at the end
        self.lines = lines

    def read(self, count: int) -> Sequence[Column]:
        """Return the columns of the next ``count`` rows, or of all that are left."""
        raise NotImplementedError


class TextSource(Source):
    """A segment a line."""

    def read(self, count: int) -> Sequence[Column]:
        segments = list(map(str.rstrip, self._next_lines(count)))
        if any(segments):
            blanks = next(index for index, segment in enumerate(reversed(segments)) if segment)
            self.filled = self.rows + len(segments) - blanks
        self.rows += len(segments)
        return [segments]

    def _next_lines(self, count: int) -> list[str]:
        return self.lines.read(count)


class TabbedSource(TextSource):
    """Systems side by side, as ``paste`` writes them. The first line says how many."""

    def __init__(self, lines: Lines) -> None:
        self._ahead = lines.read(1)
        if not self._ahead:
            raise no_system()
        width = self._ahead[0].count("\t") + 1
        names = [f"System {number + 1}" for number in range(width)] if width > 1 else [lines.name]
        super().__init__(lines, False, names)

    def read(self, count: int) -> Sequence[Column]:
        first_number, width = self.rows + 1, len(self.systems)
        rows = [line.split("\t") for line in super().read(count)[0]]
        for number, row in enumerate(rows, first_number):
            if len(row) > width:
                raise self._ragged(number)
            row += [""] * (width - len(row))  # The last outputs were empty, and so stripped.
        return [[row[index] for row in rows] for index in range(width)]

    def _next_lines(self, count: int) -> list[str]:
        lines, self._ahead = self._ahead + self.lines.read(count - len(self._ahead)), []
        for number, line in enumerate(lines, self.rows + 1):
            if line.count("\t") < len(self.systems) - 1 and not line.isspace():
                raise self._ragged(number)
        return lines

    def _ragged(self, number: int) -> UserError:
        return UserError(
            f"{self.name}, line {number}: tabs separate systems here, but line 1 has another "
            "number of them; to read a tab as a space, pass -i -"
        )


class JsonSource(Source):
    """A JSON object a line, from which either field or both are taken. A blank line is no row."""

    unit = "record"

    def __init__(
        self, lines: Lines, references_field: str | None, prediction_field: str | None
    ) -> None:
        systems = [] if prediction_field is None else [lines.name]
        super().__init__(lines, references_field is not None, systems)
        fields = {"references": references_field, "prediction": prediction_field}
        self._fields = {role: name for role, name in fields.items() if name is not None}
        self._records = self._parse()

    def read(self, count: int) -> Sequence[Column]:
        rows = list(islice(self._records, count))
        self.filled = self.rows = self.rows + len(rows)
        return [[row[index] for row in rows] for index in range(len(self._fields))]

    def _parse(self) -> Iterator[list[Any]]:
        import json

        while lines := self.lines.read(256):
            for number, line in enumerate(lines, self.lines.count - len(lines) + 1):
                if line.isspace():
                    continue
                try:
                    record = json.loads(line.rstrip())
                    yield [self._take(record, role) for role in self._fields]
                except json.JSONDecodeError as error:
                    raise UserError(
                        f"{self.name}, line {number}, column {error.colno}: not JSON "
                        f"({error.msg}); JSON Lines has one whole object on each line"
                    ) from None
                except (ValueError, RecursionError) as error:
                    raise UserError(f"{self.name}, line {number}: {error}") from None

    def _take(self, record: Any, role: str) -> Any:
        name = self._fields[role]
        if not isinstance(record, dict):
            raise ValueError(f"expected an object with the field {name!r}, not {_shown(record)}")
        if name not in record:
            raise ValueError(
                f"no field {name!r} among {_shown(list(record))}: name it with --{role}-field"
            )
        value = record[name]
        if isinstance(value, str):
            return [value] if role == "references" else value
        if role == "prediction":
            raise ValueError(f"{name!r} must be a string, not {_shown(value)}")
        if not (isinstance(value, list) and value and all(isinstance(x, str) for x in value)):
            raise ValueError(f"{name!r} must be a string or a list of them, not {_shown(value)}")
        return value


def _open(path: str, files: ExitStack) -> IO[bytes]:
    if path != STANDARD_INPUT:
        return files.enter_context(open(path, "rb"))
    if sys.stdin is None:
        raise UserError("standard input is closed: name the system's file with -i")
    return sys.stdin.buffer


def _shown(value: object, most: int = 80) -> str:
    import json

    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= most else text[:most] + "..."
