"""The named fields of a JSON object, or of a table's row, as a record."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from rapidgram.cli._errors import UserError
from rapidgram.cli._formats.files import InputFile
from rapidgram.cli._formats.sources import Record, Request, Source

LONGEST_QUOTE = 200


class Fields:
    """The fields that a request needs, spelled as they are among those `present`.

    Raises ValueError if one is missing.
    """

    def __init__(self, present: Collection[str], request: Request) -> None:
        self._present, self._request, options = present, request, request.options
        self.references, self.predictions = [], []
        if request.wants_references:
            for given in options.references_field:
                names = [given] if given in present else given.split(",")
                self.references += [self._spelled(name, "references") for name in names]
        if request.wants_predictions:
            self.predictions = [self._spelled(options.prediction_field, "prediction")]
        self.ids = [self._spelled(options.id_field, "id")] if options.id_field else []
        # Unless they are asked for, ids only serve to notice rows in another order.
        self._spare_ids = [] if self.ids else [x for x in present if _plain(x) == "id"][:1]
        self.names = list(
            dict.fromkeys([*self.ids, *self._spare_ids, *self.references, *self.predictions])
        )

    def record(self, values: Mapping[str, Any]) -> Record:
        references = [text for name in self.references for text in _references(name, values[name])]
        if self.references and all(values[name] is None for name in self.references):
            raise ValueError(f"{self.references[0]!r} must hold a reference, not null")
        key = str(values[self._spare_ids[0]]) if self._spare_ids else ""
        return (
            _id(self.ids[0], values[self.ids[0]]) if self.ids else key,
            references,
            [_prediction(name, values[name]) for name in self.predictions],
        )

    def _spelled(self, name: str, role: str) -> str:
        found = [each for each in self._present if each == name]
        found = found or [each for each in self._present if _plain(each) == _plain(name)]
        if len(found) > 1:
            raise ValueError(f"more than one field is named {name!r}")
        if not found:
            advice = f"name it with --{role}-field"
            if role == "prediction" and not self._request.options.input:
                advice += ", or the system's file with -i"
            raise ValueError(f"no field {name!r} among {shown(list(self._present))}: {advice}")
        return found[0]


def source_of(file: InputFile, request: Request, records: Iterable[Record]) -> list[Source]:
    systems = [file.name] if request.wants_predictions else []
    return [Source(file, request.wants_references, systems, records)]


def records_of(
    file: InputFile, request: Request, unit: str, objects: Iterable[tuple[int, Any]]
) -> Iterator[Record]:
    """Yield the record of each numbered mapping. `unit` is what the numbers count."""
    fields = None
    for number, values in objects:
        try:
            if not isinstance(values, dict):
                raise ValueError(f"expected an object with named fields, not {shown(values)}")
            if fields is None or not all(map(values.__contains__, fields.names)):
                values = values | _nested_fields(values)
            if fields is None or not all(map(values.__contains__, fields.names)):
                fields = Fields(values, request)
            yield fields.record(values)
        except ValueError as error:
            raise UserError(f"{file.name}, {unit} {number}: {error}") from None


def _nested_fields(values: dict[str, Any]) -> dict[str, Any]:
    return {
        f"{outer}.{inner}": value
        for outer, holder in values.items()
        if isinstance(holder, dict)
        for inner, value in holder.items()
    }


def shown(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, default=repr)
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "..."


def _plain(name: str) -> str:
    return name.strip().casefold()


def _prediction(name: str, value: Any) -> str:
    text = value[0] if isinstance(value, list) and len(value) == 1 else value
    if not isinstance(text, str):
        raise ValueError(f"{name!r} must be a string, not {shown(value)}")
    return text


def _references(name: str, value: Any) -> Sequence[str]:
    texts = value if isinstance(value, list) and value else [value]
    if not {*map(type, texts)} <= {str, type(None)}:
        raise ValueError(f"{name!r} must be a string or a list of them, not {shown(value)}")
    return [text or "" for text in texts]


def _id(name: str, value: Any) -> str:
    """An id is compared as text, so that JSON's 42 finds a table's."""
    number = int(value) if isinstance(value, float) and value.is_integer() else value
    if not isinstance(number, (str, int)) or not str(number).strip():
        raise ValueError(f"{name!r} must be a string or a whole number, not {shown(value)}")
    return str(number).strip()
