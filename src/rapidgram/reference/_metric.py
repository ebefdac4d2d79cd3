"""The verbs, each a plain loop over rows."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import chain
from typing import Any

from rapidgram._rules import checks, errors, inputs
from rapidgram._rules.errors import Place
from rapidgram._rules.options import Options, TokenOptions
from rapidgram.reference._segments import Reader, Tokens
from rapidgram.results import Total


class Metric[Segment, Result](Options, ABC):
    """A metric says how to read a segment, count a row and turn summed counts into a result.

    ``workers`` is checked and otherwise unused: the reference runs on one thread.
    """

    _reader: Reader

    def score(self, prediction: Any, references: Any) -> Result:
        """Score one prediction against its reference or references."""
        return self._score(*self._read_row(prediction, references, None))

    def batch(self, predictions: Any, references: Any, workers: int = 1) -> Any:
        """Score each row on its own."""
        rows = self._read_rows(predictions, references, workers)
        return self._columns([self._score(*row) for row in rows])

    def columns(self, predictions: Any, references: Any, workers: int = 1) -> dict[str, Any]:
        """Return ``batch`` as flat, named columns."""
        batch = self.batch(predictions, references, workers)
        arrays = chain(*batch.values()) if isinstance(batch, dict) else [batch]
        return dict(zip(self._column_names(), arrays, strict=True))

    def corpus(self, predictions: Any, references: Any, workers: int = 1) -> Result:
        """Score all the rows as one corpus."""
        return self.stats(predictions, references, workers).result()

    def stats(self, predictions: Any, references: Any, workers: int = 1) -> Total[Result]:
        """Sum the rows' statistics into a total that merges with others."""
        counts = [self._count(*row) for row in self._read_rows(predictions, references, workers)]
        sums = [sum(row[column] for row in counts) for column in range(self._width())]
        return Total(self.signature, len(counts), sums, self._formula)

    def pairwise(self, predictions: Any, references: Any, workers: int = 1) -> Any:
        """Score every prediction, one a row, against every reference, one a column."""
        checks.worker_count(workers)
        predictions, references = self._checked(*inputs.crossed_rows(predictions, references))
        rows = [self._read(each, Place("predictions", i)) for i, each in enumerate(predictions)]
        columns = [self._read(each, Place("references", j)) for j, each in enumerate(references)]
        results = [self._score(row, [column]) for row in rows for column in columns]
        return self._matrix(results, (len(rows), len(columns)))

    @abstractmethod
    def _read(self, segment: Any, place: Place) -> Segment:
        """Check and tokenise one segment."""

    @abstractmethod
    def _count(self, prediction: Segment, references: Sequence[Segment]) -> list[int]:
        """Return one row's statistics, laid out as ``Total.sums``."""

    @abstractmethod
    def _width(self) -> int:
        """Return the number of statistics."""

    @abstractmethod
    def _formula(self, sums: Sequence[int], rows: int) -> Result:
        """Turn the statistics of some rows into their result."""

    def _score(self, prediction: Segment, references: Sequence[Segment]) -> Result:
        return self._formula(self._count(prediction, references), 1)

    def _columns(self, results: Sequence[Any]) -> Any:
        return float_array([result.score for result in results])

    def _matrix(self, results: Sequence[Result], shape: tuple[int, int]) -> Any:
        return self._columns(results).reshape(shape)

    def _check_length(self, length: int, place: Place) -> None:
        if length > self.token_limit:
            raise errors.too_long(place, self.token_limit)

    def _read_rows(
        self, predictions: Any, references: Any, workers: int
    ) -> list[tuple[Segment, list[Segment]]]:
        checks.worker_count(workers)
        pairs = zip(*self._checked(*inputs.paired_rows(predictions, references)), strict=True)
        return [self._read_row(ours, theirs, row) for row, (ours, theirs) in enumerate(pairs)]

    def _read_row(
        self, prediction: Any, references: Any, row: int | None
    ) -> tuple[Segment, list[Segment]]:
        segment = self._read(prediction, Place("prediction" if row is None else "predictions", row))
        return segment, self._read_references(references, row)

    def _read_references(self, references: Any, row: int | None) -> list[Segment]:
        placed = self._reader.references(references, Place("references", row))
        read = [(reference, self._read(reference, place)) for reference, place in placed]
        real = [
            each for given, each in read if not self._reader.is_blank(given, self._tokens(each))
        ]
        return real or [read[0][1]]

    def _tokens(self, segment: Any) -> Any:
        """Return the tokens of what ``_read`` returned."""
        return segment

    def _checked(self, predictions: Any, references: Any) -> tuple[Any, Any]:
        self._reader.check_rows(predictions, Place("predictions"))
        self._reader.check_rows(references, Place("references"))
        return predictions, references


class TokenMetric[Result](TokenOptions, Metric[Tokens, Result]):
    """A metric on the tokens of whole segments."""

    lowercase: bool

    def _prepare(self) -> None:
        self._reader = Reader(self.tokenizer, lowercase=self.lowercase, **self._reading())

    def _read(self, segment: Any, place: Place) -> Tokens:
        tokens = self._reader.tokens(segment, place)
        self._check_length(len(tokens), place)
        return tokens


def float_array(values: Sequence[float]) -> Any:
    import numpy

    return numpy.array(values, dtype=numpy.float64)
