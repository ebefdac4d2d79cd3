"""One input file's lines, read a block at a time into columns of segments."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from rapidgram.cli._errors import UserError, no_system
from rapidgram.cli._lines import Lines

# A segment for each row. In a column of references from JSON, a list of them for each row.
Column = Sequence[Any]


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
                except RecursionError:
                    raise UserError(f"{self.name}, line {number}: nested too deeply") from None
                except ValueError as error:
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
        if not (isinstance(value, list) and value and {*map(type, value)} <= {str, type(None)}):
            raise ValueError(f"{name!r} must be a string or a list of them, not {_shown(value)}")
        return [text or "" for text in value]


def _shown(value: object, most: int = 80) -> str:
    import json

    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= most else text[:most] + "..."
