"""JSON objects: one a line, in an array, or under COCO's "annotations". Any name may hold any."""

import json
from collections.abc import Iterator, Sized
from itertools import chain, islice
from typing import Any

from rapidgram.cli._errors import UserError
from rapidgram.cli._formats.fields import records_of, source_of
from rapidgram.cli._formats.files import InputFile
from rapidgram.cli._formats.sources import Record, Request, Source


def read(file: InputFile, request: Request) -> list[Source]:
    return source_of(file, request, _records(file, request, file.open_text(newline="")))


def _records(file: InputFile, request: Request, text: Iterator[str]) -> Iterator[Record]:
    lines = ((number, line) for number, line in enumerate(text, 1) if not line.isspace())
    head = list(islice(lines, 2))
    is_one_a_line = len(head) > 1 and head[0][1].rstrip()[-1] + head[1][1].lstrip()[0] == "}{"
    if is_one_a_line or not head:
        objects = ((number, _parsed(file, line, number)) for number, line in chain(head, lines))
        yield from records_of(file, request, "line", objects)
        return

    # Blank lines are put back, for the sake of the line numbers in errors.
    (start, first), (last_read, _) = head[0], head[-1]
    pieces = [first, *("\n" * (last_read - start - 1) + line for _, line in head[1:]), *text]
    document = _parsed(file, "".join(pieces), start)
    if isinstance(document, dict):
        nested = document.get("annotations")
        is_record = not document.keys().isdisjoint(
            [request.options.prediction_field, *request.options.references_field]
        )
        if isinstance(column := document.get(request.options.prediction_field), (dict, list)):
            _refuse_columns(file, column)
        document = nested if isinstance(nested, list) and not is_record else document
    if isinstance(document, list):
        yield from records_of(file, request, "record", enumerate(document, 1))
    else:
        yield from records_of(file, request, "line", [(start, document)])


def _refuse_columns(file: InputFile, column: Sized) -> None:
    if len(column) > 1:
        raise UserError(
            f"{file.name} has a column under each name: save an object for each row, "
            'as pandas does with orient="records"'
        )


def _parsed(file: InputFile, text: str, first_line: int) -> Any:
    try:
        return json.loads(text.rstrip())
    except json.JSONDecodeError as error:
        raise UserError(
            f"{file.name}, line {first_line + error.lineno - 1}, column {error.colno}: not JSON "
            f"({error.msg}); it should be an array of objects, or have one whole object a line"
        ) from None
    except RecursionError:
        raise UserError(f"{file.name}, line {first_line}: nested too deeply") from None
    except ValueError as error:
        raise UserError(f"{file.name}, line {first_line}: {error}") from None
