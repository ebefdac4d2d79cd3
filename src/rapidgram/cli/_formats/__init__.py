"""A module for each format, whose ``read`` makes sources of a file.

files           a path -> bytes or lines
sources         what is asked of a file, and the rows that come back
fields          named fields -> a row, for the formats that have them
misplaced       what must not be taken for prose
"""

from collections.abc import Sequence
from importlib import import_module

from rapidgram.cli._formats.files import InputFile
from rapidgram.cli._formats.sources import Request, Source

MODULES = {
    "text": "text",
    "jsonl": "json_records",
    "json": "json_records",
    "csv": "tables",
    "tsv": "tables",
    "parquet": "parquet",
    "xml": "test_sets",
}
_OTHER_SUFFIXES = {"ndjson": "jsonl", "jl": "jsonl", "pq": "parquet", "sgm": "xml", "sgml": "xml"}


def format_named(path: str) -> str | None:
    """Return the format that a file's name shows, unless that is text."""
    _, dot, suffix = path.lower().removesuffix(".gz").rpartition(".")
    suffix = _OTHER_SUFFIXES.get(suffix, suffix)
    return suffix if dot and suffix in MODULES and suffix != "text" else None


def read(file: InputFile, request: Request) -> Sequence[Source]:
    module = import_module(f"{__name__}.{MODULES[request.format or 'text']}")
    sources: Sequence[Source] = module.read(file, request)
    return sources
