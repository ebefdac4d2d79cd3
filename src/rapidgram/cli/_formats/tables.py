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

# Python's spelling of a list, a tuple or a dict of strings.
_WRITTEN_LIST = re.compile(
    r"""\[(['"{]|None,).*(['"}]|None)\]|\(['"].*(['"], ['"].*['"]|['"],)\)|\{'\w+': .*\}""",
    re.DOTALL,
)
_QUOTING_RULE = (
    "a cell that holds a delimiter, a quote or a line break must be in quotes, "
    "with its own quotes doubled"
)


class Header(NamedTuple):
    cells: list[str]
    last_line: int
    delimiter: str
    is_quoted: bool = False


def read(file: InputFile, request: Request) -> list[Source]:
    csv.field_size_limit(LONGEST_CELL)
    with file.made_rereadable().naming_failures():
        header, fields = _find_header(file, request)
        dialect: dict[str, Any] = {"delimiter": header.delimiter, "skipinitialspace": True}
        is_tsv = header.delimiter == "\t" or (request.format == "tsv" and len(header.cells) == 1)
        if is_tsv and not header.is_quoted and not _uses_quoting(file, header):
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
            line = top[header.last_line - 1]
            delimiter = header.delimiter if header.delimiter in line else NO_DELIMITER
            return header._replace(delimiter=delimiter, is_quoted=line.startswith('"')), fields
    raise UserError(f"{errors[0]}; if the file is no table with a header, pass --read-as text")


def _uses_quoting(file: InputFile, header: Header) -> bool:
    """Some programs quote a TSV's cells, and others write quotes as they come.

    It is the second kind if each line is a row, but following the quotes fails, joins lines or
    leaves a quote that the first kind would have doubled.
    """
    tabs = {line.count(header.delimiter) for line in _body(file, header) if line.strip()}
    if len(tabs) > 1 or min(tabs, default=0) < len(header.cells) - 1:
        return True
    reader = csv.reader(_body(file, header), delimiter=header.delimiter, strict=True)
    try:
        joins_lines = any(number != reader.line_num for number, _ in enumerate(reader, 1))
    except csv.Error:
        return False
    if joins_lines:
        return len(header.cells) == 1  # There, any line looks like a row.
    cells = (cell for line in _body(file, header) for cell in line.split(header.delimiter))
    return not any('"' in cell and not cell.lstrip().startswith('"') for cell in cells)


def _body(file: InputFile, header: Header) -> Iterable[str]:
    return islice(file.open_text(newline=""), header.last_line, None)


def _named_cells(
    file: InputFile, request: Request, header: Header, fields: Fields, dialect: dict[str, Any]
) -> Iterator[tuple[int, dict[str, str]]]:
    reader = csv.reader(_body(file, header), strict=True, **dialect)
    columns = {name: header.cells.index(name) for name in fields.names}
    width, line = len(header.cells), header.last_line + 1
    # A model may well write a list, so only its first output is looked at.
    may_hold_lists = [] if request.options.force else [*fields.references, *fields.predictions]
    empty_line = 0
    try:
        for cells in reader:
            if cells and [cells[0].removeprefix("\ufeff"), *cells[1:width]] == header.cells:
                request.note(f"{file.name}, line {line} repeats the header, and is passed over")
            elif "".join(cells).strip() or (cells and width == 1):
                if empty_line:
                    raise UserError(
                        f"{file.name}, line {empty_line} is empty, which in a table of one column "
                        'may be a row or none: write "" for an empty cell, or delete the line'
                    )
                if len(cells) < width or "".join(cells[width:]).strip():
                    raise csv.Error(f"the header has {width} cells, but this row has {len(cells)}")
                values = {name: cells[column] for name, column in columns.items()}
                for name in may_hold_lists:
                    if _WRITTEN_LIST.fullmatch(values[name]):
                        raise _written_list(f"{file.name}, line {line}", name, values[name])
                may_hold_lists = may_hold_lists and fields.references
                yield line, values
            elif width == 1:
                empty_line = empty_line or line
            line = header.last_line + reader.line_num + 1
    except csv.Error as error:
        cause = "text follows a closing quote" if "expected after" in str(error) else error
        raise UserError(f"{file.name}, line {line}: {cause}; {_QUOTING_RULE}") from None


def _written_list(place: str, name: str, cell: str) -> UserError:
    """That is how pandas writes a column of lists."""
    return UserError(
        f"{place}: {name!r} holds a list written as text, {shown(cell)}: save the table as "
        "JSON Lines or Parquet, or pass --force to score the brackets and quotes too"
    )
