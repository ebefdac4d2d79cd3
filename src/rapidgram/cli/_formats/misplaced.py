"""Stops records and markup from being scored as prose, when a file's name does not tell."""

import re
from collections.abc import Sequence

from rapidgram.cli._errors import UserError
from rapidgram.cli._formats.sources import Request

_XML_STARTS = (
    *("<?xml", "<!DOCTYPE mteval", "<mteval>", "<dataset id=", "<dataset>"),
    *("<refset", "<tstset", "<srcset", "<seg id=", "<doc docid=", "<doc sysid=", "<DOC "),
)


def refuse_other_formats(name: str, head: Sequence[str], request: Request) -> None:
    if any(line[1:2] == "-" and re.match(r"[STHD]-\d+\t", line) for line in head):
        outputs = "D" if any(line.startswith("D-") for line in head) else "H"
        raise UserError(
            f"{name} is a fairseq log: take the outputs from it with grep ^{outputs}- | sort -V | "
            "cut -f3, and the references with grep ^T- | sort -V | cut -f2"
        )
    options = request.options
    fields = {options.prediction_field, *",".join(options.references_field).split(",")}
    if found := _format_of(head, {each for field in fields for each in _names(field)}):
        flag = f"{found},auto" if request.wants_references else f"auto,{found}"
        raise UserError(
            f"{name} holds {found.upper()}, not a segment a line: pass --read-as {flag}, "
            "or --read-as text to score it as it stands"
        )


def _names(field: str) -> tuple[str, str]:
    """Return the field's name, and that of the object which it may be nested in."""
    return field.casefold(), field.casefold().partition(".")[0]


def _format_of(head: Sequence[str], fields: set[str]) -> str | None:
    first = next(filter(None, map(str.strip, head)), "")
    if first.startswith(_XML_STARTS):
        return "xml"
    if first.startswith(("{", "[")):
        return _json_format(first, "".join(head), fields | {"annotations"})
    for delimiter, found in ((",", "csv"), (";", "csv"), ("\t", "tsv")):
        cells = [cell.strip('"').casefold() for cell in first.split(delimiter)]
        is_header = len(cells) > 1 and all(cell == cell.lstrip() for cell in cells)
        if is_header and not fields.isdisjoint(cells):
            return found
    return None


def _json_format(first_line: str, text: str, fields: set[str]) -> str | None:
    """A model's output may well be JSON, so only objects with the fields in use count."""
    import json

    try:
        value = json.loads(first_line)
    except ValueError, RecursionError:
        text = text.casefold()
        has_field = any(f"{json.dumps(field, ensure_ascii=False)}:" in text for field in fields)
        return "json" if has_field and first_line in ("[", "{", "[{") else None
    record = value[0] if isinstance(value, list) and value else value
    if isinstance(record, dict) and not fields.isdisjoint(map(str.casefold, record)):
        return "jsonl" if record is value else "json"
    return None
