"""CSV and TSV. The header is the first row that has the fields asked for. Every cell is text."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from rapidgram.cli._errors import UserError
from rapidgram.cli._formats.fields import Fields, records_of, shown, source_of
from rapidgram.cli._formats.files import InputFile
from rapidgram.cli._formats.sources import Request, Source

DELIMITERS = ",;\t|"
NO_DELIMITER = "\x1f"  # For a table of one column, whose commas are text.
LINES_ABOVE_HEADER = 30
LONGEST_CELL = 2**31 - 1

_WRITTEN_LIST = re.compile(r"""\[(['"]).*['"]\]""", re.DOTALL)


class Header(NamedTuple):
    cells: list[str]
    last_line: int
    delimiter: str


def read(file: InputFile, request: Request) -> list[Source]:
    csv.field_size_limit(LONGEST_CELL)
    with file.made_rereadable().naming_failures():
        header, fields = _find_header(file, request)
        dialect: dict[str, Any] = {"delimiter": header.delimiter, "skipinitialspace": True}
        if header.delimiter == "\t" and not _uses_quoting(file, header):
            dialect["quoting"] = csv.QUOTE_NONE
    rows = _named_cells(file, request, header, fields, dialect)
    return source_of(file, request, records_of(file, request, "line", rows))


def _find_header(file: InputFile, request: Request) -> tuple[Header, Fields]:
    top = list(islice(file.open_text(newline=""), LINES_ABOVE_HEADER))
    candidates = []
    for delimiter in DELIMITERS:
        reader = csv.reader(top, delimiter=delimiter, skipinitialspace=True)
        with suppress(csv.Error):
            for cells in filter(any, reader):
                while not cells[-1]:
                    cells.pop()
                candidates.append(Header(cells, reader.line_num, delimiter))
    if not candidates:
        raise UserError(f"nothing to score: there is no text in {file.name}")

    # Failing that, the error lists the first row that has several cells.
    candidates.sort(key=lambda each: (len(each.cells) == 1, each.last_line, -len(each.cells)))
    errors = []
    for header in candidates:
        try:
            fields = Fields(header.cells, request)
        except ValueError as error:
            errors.append(f"{file.name}, line {header.last_line}: {error}")
        else:
            is_one_column = header.delimiter not in top[header.last_line - 1]
            return header._replace(delimiter=NO_DELIMITER) if is_one_column else header, fields
    raise UserError(f"{errors[0]}; if the file is no table with a header, pass --read-as text")


def _uses_quoting(file: InputFile, header: Header) -> bool:
    """Some programs quote a TSV's cells, and others write quotes as they come.

    It is the second kind if each line is a row, but following the quotes fails or joins lines.
    """
    tabs = {line.count("\t") for line in _body(file, header) if line.strip()}
    if len(tabs) > 1 or min(tabs, default=0) < len(header.cells) - 1:
        return True
    reader = csv.reader(_body(file, header), delimiter="\t", strict=True)
    try:
        return all(number == reader.line_num for number, _ in enumerate(reader, 1))
    except csv.Error:
        return False


def _body(file: InputFile, header: Header) -> Iterable[str]:
    return islice(file.open_text(newline=""), header.last_line, None)


def _named_cells(
    file: InputFile, request: Request, header: Header, fields: Fields, dialect: dict[str, Any]
) -> Iterator[tuple[int, dict[str, str]]]:
    reader = csv.reader(_body(file, header), strict=True, **dialect)
    columns = {name: header.cells.index(name) for name in fields.names}
    width, line = len(header.cells), header.last_line + 1
    may_hold_lists = not request.options.force
    try:
        for cells in reader:
            if cells[:width] == header.cells:
                request.note(f"{file.name}, line {line} repeats the header, and is passed over")
            # In a table of one column, an empty cell is written "", unlike an empty row.
            elif "".join(cells).strip() or (cells == [""] and width == 1):
                if len(cells) < width or "".join(cells[width:]).strip():
                    raise csv.Error(f"the header has {width} cells, but this row has {len(cells)}")
                values = {name: cells[column] for name, column in columns.items()}
                if may_hold_lists:
                    _refuse_lists(f"{file.name}, line {line}", values)
                    may_hold_lists = False
                yield line, values
            line = header.last_line + reader.line_num + 1
    except csv.Error as error:
        raise UserError(
            f"{file.name}, line {line}: {error}; a cell that holds a delimiter, a quote or a line "
            "break must be in quotes, with its own quotes doubled"
        ) from None


def _refuse_lists(place: str, first_row: dict[str, str]) -> None:
    """That is how pandas writes a column of lists."""
    for name, cell in first_row.items():
        if _WRITTEN_LIST.fullmatch(cell):
            raise UserError(
                f"{place}: {name!r} holds a list written as text, {shown(cell)}: save the table as "
                "JSON Lines or Parquet, or pass --force to score the brackets and quotes too"
            )
