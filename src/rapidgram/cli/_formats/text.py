"""Text: a segment a line. Tabs may separate a line's references, or the systems of a pipe."""

from collections.abc import Iterator, Sequence
from io import TextIOWrapper
from itertools import chain, islice

from rapidgram.cli._errors import UserError, no_system
from rapidgram.cli._formats.files import InputFile
from rapidgram.cli._formats.misplaced import refuse_other_formats
from rapidgram.cli._formats.sources import Column, Request, Source

LINES_EXAMINED = 200
BLOCK_SIZE = 1 << 16


def read(file: InputFile, request: Request) -> list[Source]:
    source = TextSource(file, request)
    head, options = source.head, request.options
    if head and "\r" in head[0].rstrip() and not head[0].endswith("\n"):
        raise UserError(
            f"{file.name} ends its lines with carriage returns alone: "
            "save it with LF or CRLF line endings"
        )
    if request.format is None:
        refuse_other_formats(file.name, head, request)
    if options.id_field:
        raise UserError(f"{file.name} is text, which has no ids for --id-field")

    tabs = {line.count("\t") for line in head}
    if request.wants_references and options.num_refs > 1:
        source.split_at_tabs(
            options.num_refs, f"-nr asks for {options.num_refs} references between tabs"
        )
    elif request.wants_predictions and not options.input:
        if not head:
            raise no_system()
        width = head[0].count("\t") + 1
        source.split_at_tabs(
            width,
            "tabs separate systems here, but line 1 has another number of them; "
            "to read a tab as a space, pass -i -",
        )
        if width > 1:
            source.systems = [f"System {number + 1}" for number in range(width)]
    elif len(head) > 1 and len(tabs) == 1 and 0 not in tabs and request.format is None:
        request.note(
            f"{file.name} has tabs on every line, which are read as spaces: "
            "for several references pass -nr, and for a table --read-as"
        )
    return [source]


class TextSource(Source):
    """It reads whole columns: making a record of each line would cost more than scoring it."""

    unit = "line"

    def __init__(self, file: InputFile, request: Request) -> None:
        super().__init__(file, request.wants_references, [file.name] * request.wants_predictions)
        lines = file.open_text()
        with file.naming_failures():
            self.head = list(islice(lines, LINES_EXAMINED))
        self._lines = chain(self.head, chain.from_iterable(_blocks_of_lines(lines)))
        self._width, self._if_ragged = 0, ""

    def split_at_tabs(self, width: int, if_ragged: str) -> None:
        self._width, self._if_ragged = width, if_ragged

    def read(self, count: int) -> Sequence[Column]:
        with self.file.naming_failures():
            lines = list(islice(self._lines, count))
        segments, first_number = list(map(str.rstrip, lines)), self.rows + 1
        if any(segments):
            blanks = next(index for index, segment in enumerate(reversed(segments)) if segment)
            self.filled = self.rows + len(segments) - blanks
        self.rows += len(segments)
        if self._width < 2 and not (self._width and "\t" in "".join(segments)):
            return [segments]
        rows = [self._cells(line, number) for number, line in enumerate(lines, first_number)]
        if self.has_references:
            return [rows]
        return [[row[index] for row in rows] for index in range(self._width)]

    def _cells(self, line: str, number: int) -> list[str]:
        cells = [""] * self._width if not line.strip() else [x.rstrip() for x in line.split("\t")]
        if len(cells) < self._width or any(cells[self._width :]):
            raise UserError(f"{self.name}, line {number}: {self._if_ragged}")
        return cells[: self._width]


def _blocks_of_lines(text: TextIOWrapper) -> Iterator[list[str]]:
    """Splitting a block takes half as long as reading its lines one by one."""
    while block := text.read(BLOCK_SIZE) + text.readline():
        yield block.removesuffix("\n").split("\n")
