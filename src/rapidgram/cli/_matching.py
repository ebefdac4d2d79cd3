"""Puts the rows of all the sources in the first system's order, by their ids."""

from collections.abc import Callable, Sequence

from rapidgram.cli._errors import UserError
from rapidgram.cli._formats.sources import Record, Source


def matched_by_id(sources: Sequence[Source], note: Callable[[str], None]) -> list[Source]:
    tables = {source: _by_id(source) for source in sources}
    first, *others = (source for source in sources if source.systems)
    for other in others:
        for holder, lacker in ((first, other), (other, first)):
            if key := next((key for key in tables[holder] if key not in tables[lacker]), None):
                raise UserError(f"{holder.name} has the id {key!r}, but {lacker.name} does not")

    referenced = {key for source in sources if source.has_references for key in tables[source]}
    if key := next((key for key in tables[first] if key not in referenced), None):
        raise UserError(f"{first.name}: the prediction with the id {key!r} has no reference")
    if unused := len(referenced) - len(tables[first]):
        note(f"{unused} of {len(referenced)} ids have references but no prediction: left out")

    for source, table in tables.items():
        source.records = iter([table.get(key) or (key, [""], []) for key in tables[first]])
    return list(sources)


def _by_id(source: Source) -> dict[str, Record]:
    table: dict[str, Record] = {}
    with source.file.naming_failures():
        for record in source.records:
            key, references, predictions = record
            if key not in table:
                table[key] = record
            elif predictions:
                raise UserError(f"{source.name} has more than one prediction with the id {key!r}")
            else:
                table[key][1].extend(references)
    return table
