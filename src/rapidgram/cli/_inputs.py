"""Which files hold the references and which the systems, and in what format."""

import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack

from rapidgram.cli import _formats
from rapidgram.cli._errors import UserError, no_system
from rapidgram.cli._formats.files import STANDARD_INPUT, InputFile
from rapidgram.cli._formats.sources import Request, Source


def open_sources(options: Namespace, note: Callable[[str], None], files: ExitStack) -> list[Source]:
    """Return the sources, with their rows in one order."""
    sources: list[Source] = []
    for path, found, has_references, has_predictions in _roles(options):
        request = Request(found, has_references, has_predictions, options, note)
        sources += _formats.read(InputFile(path, options.encoding, files), request)
    orders = {source.order for source in sources}
    if options.id_field or len(orders - {None}) > 1:
        from rapidgram.cli._matching import matched_by_id

        if None in orders and not options.id_field:
            plain = next(source for source in sources if source.order is None)
            raise UserError(
                f"the XML has its segments in more than one order, and {plain.name} has no ids "
                "to match them by: score it against one set of references"
            )
        return matched_by_id(sources, note)
    return sources


def _roles(options: Namespace) -> list[tuple[str, str | None, bool, bool]]:
    """Return each path and its format, and whether it gives references and predictions."""
    reference_format, system_format = options.read_as
    if options.num_refs > 1:
        reference_format = reference_format or "text"
    references = [(x, reference_format or _formats.format_named(x)) for x in options.references]
    if not options.input and len(references) == 1:
        (path, found), is_piped = references[0], system_format not in (None, reference_format)
        if found not in (None, "text") and not is_piped:
            return [(path, found, True, True)]

    paths = options.input or [STANDARD_INPUT]
    if options.test:  # As in -i baseline.txt *.txt
        paths = [paths[0], *(path for path in paths if path != paths[0])]
    if [*options.references, *paths].count(STANDARD_INPUT) > 1:
        raise UserError("standard input can be read only once: name the other files")
    if len(set(paths)) < len(paths):
        raise UserError(f"-i names {max(paths, key=paths.count)} more than once")
    if not options.input and sys.stdin is not None and sys.stdin.isatty():
        raise no_system()
    systems = [(path, system_format or _formats.format_named(path)) for path in paths]
    if references:
        return [(*x, True, False) for x in references] + [(*x, False, True) for x in systems]

    systems = [(path, x or ("jsonl" if path == STANDARD_INPUT else None)) for path, x in systems]
    if any(found in (None, "text") for _, found in systems):
        raise UserError("no reference file: name it before -i, as in rapidgram REF -i SYSTEM")
    return [(*x, True, True) for x in systems]
