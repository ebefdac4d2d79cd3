"""What evaluate's metrics share: collecting rows, then computing once."""

import sys
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from typing import Any

from rapidgram._rules.errors import Place
from rapidgram._rules.inputs import paired_rows, text_references
from rapidgram.compat._not_text import not_text
from rapidgram.compat._originals import hand_over

Row = list[str | None]

__getattr__ = hand_over(__name__)


class EvaluationModule:
    """A metric that keeps its rows in memory. ``references[i]`` is a str or a list of them."""

    name: str
    module_type = "metric"

    def __init__(self, seed: int | None = None) -> None:
        self.seed = seed
        self._predictions: list[str] = []
        self._references: list[Row] = []

    def __len__(self) -> int:
        return len(self._predictions)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """Pass ``isinstance`` for evaluate's own base classes too, if a program has loaded them."""
        original: type = getattr(sys.modules.get("evaluate.module"), "Metric", type(self))
        return original

    def __reduce__(self) -> tuple[Any, ...]:
        rows = {"_predictions": self._predictions[:], "_references": self._references[:]}
        # The default would go by __class__, and a copy would share the lists.
        return object.__new__, (type(self),), vars(self) | rows

    def add(self, *, prediction: Any = None, reference: Any = None, **inputs: Any) -> None:
        """Keep one row for ``compute``. The plural keywords work too."""
        prediction = inputs.pop("predictions", prediction)
        reference = inputs.pop("references", reference)
        self.add_batch(predictions=[prediction], references=[reference], **inputs)

    def add_batch(self, *, predictions: Any = None, references: Any = None, **inputs: Any) -> None:
        """Keep these rows for ``compute``."""
        if inputs:
            raise ValueError(f"the inputs are predictions and references, not {', '.join(inputs)}")
        try:
            predictions, references = paired_rows(predictions, references)
            texts = [_text(text, "predictions", row) for row, text in enumerate(predictions)]
            rows = [_row(several, row) for row, several in enumerate(references)]
        except TypeError as error:
            raise ValueError(str(error)) from error  # The type that evaluate's callers catch.
        self._predictions += texts
        self._references += rows

    def compute(
        self, *, predictions: Any = None, references: Any = None, **options: Any
    ) -> dict[str, Any]:
        """Score the rows given here and those added since the last call, then forget them."""
        given = predictions is not None or references is not None
        if given:
            self.add_batch(predictions=predictions, references=references)
        if not self._predictions:
            raise (IndexError if given else ValueError)("there are no predictions to score")
        predictions, self._predictions = self._predictions, []
        references, self._references = self._references, []
        return self._compute(predictions, references, **options)

    def _compute(self, predictions: list[str], references: list[Any]) -> dict[str, Any]:
        raise NotImplementedError

    def _module(self, name: str) -> Any:
        """Return the module, named as in its own package, with which the metric scores."""
        return _drop_in(name)

    def _feature_names(self) -> list[str]:
        """Tell ``evaluate.combine`` which inputs to pass."""
        return ["predictions", "references"]


@cache
def _drop_in(name: str) -> Any:
    return import_module(f"rapidgram.compat.{name}")


def _text(text: Any, name: str, row: int) -> str:
    if not isinstance(text, str):
        raise not_text(text, name, row)
    return text


def _row(references: str | Iterable[Any], row: int) -> Row:
    if isinstance(references, str):
        return [references]
    if type(references) is not list or not references:
        references = text_references(references, Place("references", row))
    return [
        text if text is None else _text(text, "an item of references", row) for text in references
    ]
