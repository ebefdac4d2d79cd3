"""The XML of WMT and of NIST. A segment's id is its document's and its own.

WMT's has documents that each hold every reference and system. NIST's has a set of documents for
each, one after another, so each set is a source with a parser of its own.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, iterparse

from rapidgram.cli._errors import UserError
from rapidgram.cli._formats.files import InputFile
from rapidgram.cli._formats.sources import Record, Request, Source

_IS_REFERENCE = {"ref": True, "refset": True, "hyp": False, "tstset": False}
_NAMING_ATTRIBUTES = ("system", "translator", "sysid", "refid", "site")


class Version(NamedTuple):
    """One reference or system."""

    is_reference: bool
    name: str
    set_number: int  # 0 in WMT's format
    is_test_suite: bool  # Such documents go to the systems with the rest, but are not scored.


# The texts of one document or, in NIST's format, of one segment: by id, then by version.
Group = dict[str, dict[Version, str]]


def read(file: InputFile, request: Request) -> list[Source]:
    file.made_rereadable()
    versions: dict[Version, None] = {}
    orders: Counter[Version | None] = Counter()
    present: set[Version] = set()
    skipped = 0
    with file.naming_failures():
        for key, texts in _segments(file):
            present.update(texts)
            if wanted := _wanted(texts, request):
                versions.update(dict.fromkeys(wanted))
                part = _part_of(next(iter(wanted)))
                orders[part] = hash((orders[part], key))
            else:
                skipped += _part_of(next(iter(texts))) is None
    _require_names(file, request, present)
    _require_sides(file, request, versions)
    if skipped:
        request.note(f"{file.name}: {skipped} segment(s) left out: test suites, or one side alone")

    has_several = sum(not version.is_reference for version in versions) > 1
    sources = []
    for part, order in orders.items():
        ours = [version for version in versions if _part_of(version) == part]
        systems = [version for version in ours if not version.is_reference]
        names = [f"{file.name}/{each.name}" if has_several else file.name for each in systems]
        source = Source(
            file, len(systems) < len(ours), names, _records(file, request, part, systems)
        )
        source.order, source.unit = order, "segment"
        sources.append(source)
    return sources


def _part_of(version: Version) -> Version | None:
    """Return what tells the sources of a file apart."""
    return version if version.set_number else None


def _wanted(texts: dict[Version, str], request: Request) -> dict[Version, str]:
    """In WMT's format, a segment counts only if it has each side that is asked for."""
    sides = {True: request.wants_references, False: request.wants_predictions}
    wanted = {
        version: text
        for version, text in texts.items()
        if sides[version.is_reference]
        and not version.is_test_suite
        and _is_chosen(version, request)
    }
    found = {version.is_reference for version in wanted}
    return wanted if len(found) == sum(sides.values()) or _part_of(next(iter(texts))) else {}


def _chosen_names(is_reference: bool, request: Request) -> list[str]:
    """Return the translators or the system that the flags for fields name, if any."""
    if is_reference:
        names = ",".join(request.options.references_field).split(",")
        return [] if names == ["references"] or not request.wants_references else names
    name = request.options.prediction_field
    return [] if name == "prediction" or not request.wants_predictions else [name]


def _is_chosen(version: Version, request: Request) -> bool:
    names = _chosen_names(version.is_reference, request)
    return not names or version.name in names


def _require_names(file: InputFile, request: Request, present: Iterable[Version]) -> None:
    for is_reference, kind in ((True, "reference"), (False, "system")):
        names = sorted({each.name for each in present if each.is_reference == is_reference})
        for name in _chosen_names(is_reference, request):
            if name not in names:
                raise UserError(f"{file.name} has no {kind} {name!r} among {names}")


def _require_sides(file: InputFile, request: Request, versions: Iterable[Version]) -> None:
    found = {version.is_reference for version in versions}
    if request.wants_references and request.wants_predictions and len(found) < 2:
        raise UserError(
            f"{file.name} lacks references or systems: name the systems' files with -i, "
            "or a pipe with -i -"
        )
    if not found:
        tags = "<ref> or <refset>" if request.wants_references else "<hyp> or <tstset>"
        raise UserError(f"{file.name} has no <seg> inside a {tags}")


def _records(
    file: InputFile, request: Request, part: Version | None, systems: list[Version]
) -> Iterator[Record]:
    for key, texts in _segments(file):
        wanted = _wanted(texts, request)
        if wanted and _part_of(next(iter(wanted))) == part:
            for system in systems:
                if system not in wanted:
                    raise UserError(
                        f"{file.name}: system {system.name!r} lacks the segment {key!r}"
                    )
            references = [text for version, text in wanted.items() if version.is_reference]
            yield key, references, [wanted[system] for system in systems]


def _segments(file: InputFile) -> Iterator[tuple[str, dict[Version, str]]]:
    """Yield each segment's id and texts, and forget each element once it is read."""
    open_elements: list[Element] = []
    group: Group = {}
    set_number = position = 0
    try:
        for event, element in iterparse(file.open_bytes(), ("start", "end")):
            if event == "start":
                element.tag = element.tag.lower()
                set_number += element.tag in ("refset", "tstset")
                position *= element.tag not in ("doc", "src", *_IS_REFERENCE)
                open_elements.append(element)
                continue
            open_elements.pop()
            if element.tag == "seg":
                position += 1
                _add(group, element, open_elements, set_number, position)
            if element.tag == "doc" or set_number:
                yield from group.items()
                group = {}
            if open_elements and open_elements[-1].tag != "seg":
                open_elements[-1].remove(element)
    except (ParseError, ValueError, LookupError) as error:
        advice = "; in text, & and < must be &amp; and &lt;" if open_elements else ""
        raise UserError(f"{file.name} cannot be read as XML: {error}{advice}") from None
    yield from group.items()


def _add(
    group: Group, seg: Element, parents: list[Element], set_number: int, position: int
) -> None:
    holder = next((each for each in parents if each.tag in _IS_REFERENCE), None)
    if holder is None:
        return  # It is a source text.
    document = next((each.attrib for each in parents if each.tag == "doc"), {})
    labels = {**holder.attrib, **document}
    name = next(filter(None, map(labels.get, _NAMING_ATTRIBUTES)), f"{holder.tag} {set_number}")
    key = f"{document.get('docid', document.get('id', ''))} {seg.get('id', position)}"
    texts, version = (
        group.setdefault(key, {}),
        Version(_IS_REFERENCE[holder.tag], name, set_number, "testsuite" in document),
    )
    while version in texts:
        if not version.is_reference:
            raise ValueError(f"system {name!r} has the segment {key!r} twice")
        version = version._replace(name=f"{version.name}+")  # A translator need not be named.
    texts[version] = "".join(seg.itertext()).strip()
