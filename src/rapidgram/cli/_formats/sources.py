"""What is asked of a file, and the rows that every format gives in return."""

from __future__ import annotations

from argparse import Namespace
from collections import namedtuple
from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from rapidgram._typing import TYPE_CHECKING
from rapidgram.cli._formats.files import InputFile

if TYPE_CHECKING:
    from typing import Any

# A segment for each row. In a column of references, it may be a list of them for each row.
Column = Sequence["Any"]
# A row's id, if one was asked for or the format has its own; its references; each system's output.
Record = tuple[str, list[str], list[str]]


class Request(namedtuple("Request", "format wants_references wants_predictions options note")):
    format: str | None  # None is text that nobody has vouched for.
    wants_references: bool
    wants_predictions: bool
    options: Namespace
    note: Callable[[str], None]


class Source:
    """Rows of a file. Their columns are the references, if wanted, then each system's output."""

    unit = "record"
    # Set if the rows have ids of their own: equal for sources that have the same, in one order.
    order: int | None = None

    def __init__(
        self,
        file: InputFile,
        has_references: bool,
        systems: Sequence[str],
        records: Iterable[Record] = (),
    ) -> None:
        self.file, self.name = file, file.name
        self.has_references, self.systems = has_references, systems
        self.records = iter(records)
        self.first_ids: list[str] = []  # of the first rows read, if they have any
        self.rows = 0  # read so far
        self.filled = 0  # the same, less any blank lines at the end

    def read(self, count: int) -> Sequence[Column]:
        """Return the columns of the next ``count`` rows, or of all that are left."""
        with self.file.naming_failures():
            records = list(islice(self.records, count))
        if not self.rows:
            self.first_ids = [record[0] for record in records if record[0]]
        self.filled = self.rows = self.rows + len(records)
        references = [[record[1] for record in records]] if self.has_references else []
        outputs = ([record[2][index] for record in records] for index in range(len(self.systems)))
        return [*references, *outputs]
