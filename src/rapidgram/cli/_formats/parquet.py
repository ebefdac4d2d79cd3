"""Parquet, through pyarrow."""

from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from rapidgram.cli._errors import UserError
from rapidgram.cli._formats.fields import Fields, records_of, source_of
from rapidgram.cli._formats.files import InputFile
from rapidgram.cli._formats.sources import Request, Source

ROWS_PER_BATCH = 4096
BUFFER_SIZE = 1 << 20  # Without one, pyarrow reads each column of a row group whole.


def read(file: InputFile, request: Request) -> list[Source]:
    if find_spec("pyarrow") is None:
        raise UserError(f"{file.name} needs pyarrow: install it, or the extra rapidgram[parquet]")
    rows = enumerate(_rows(file, request, file.made_rereadable().open_bytes()), 1)
    return source_of(file, request, records_of(file, request, "row", rows))


def _rows(file: InputFile, request: Request, stream: Any) -> Iterator[dict[str, Any]]:
    arrow, parquet = import_module("pyarrow"), import_module("pyarrow.parquet")
    try:
        table = parquet.ParquetFile(stream, buffer_size=BUFFER_SIZE, pre_buffer=False)
        nested = table.schema_arrow.empty_table().flatten().column_names
        names = table.schema_arrow.names
        columns = Fields(names + [x for x in nested if x not in names], request).names
        for batch in table.iter_batches(ROWS_PER_BATCH, columns=columns, use_threads=False):
            yield from batch.to_pylist()
    except (ValueError, arrow.ArrowException) as error:
        raise UserError(f"{file.name}: {error}") from None
