"""What the metrics return."""

from __future__ import annotations

from collections import namedtuple

from rapidgram._typing import TYPE_CHECKING, Generic, TypeVar

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

Result = TypeVar("Result")


class Score(namedtuple("Score", "precision recall fmeasure")):
    """One ROUGE type's figures: floats, or from ``batch`` arrays with one item a row."""

    __slots__ = ()


class BleuResult(
    namedtuple(
        "BleuResult",
        "score precisions counts totals brevity_penalty prediction_length reference_length",
    )
):
    """A BLEU score and its parts. Only ``precisions`` and the score are smoothed."""

    __slots__ = ()
    score: float
    precisions: tuple[float, ...]
    counts: tuple[int, ...]
    totals: tuple[int, ...]
    brevity_penalty: float
    prediction_length: int
    reference_length: int


class ChrfResult(namedtuple("ChrfResult", "score precision recall")):
    """A chrF score, with the precision and recall that it combines (means over the orders)."""

    __slots__ = ()
    score: float
    precision: float
    recall: float


class TerResult(namedtuple("TerResult", "score edits reference_length")):
    """A TER score: ``edits`` over ``reference_length``, where a row has its references' mean."""

    __slots__ = ()
    score: float
    edits: int
    reference_length: float


class CiderResult(namedtuple("CiderResult", "score")):
    """A CIDEr-D score, from 0 to 10."""

    __slots__ = ()
    score: float


class Interval(namedtuple("Interval", "score low high")):
    """A corpus score and the ends of its confidence interval."""

    __slots__ = ()
    score: float
    low: float
    high: float


class Total(Generic[Result]):
    """The summed statistics of some rows. Totals merge with ``+`` and ``sum()``, in any order.

    ``sums`` holds integers:

    - BLEU: prediction length, reference length, each order's matches, each order's n-grams;
    - chrF: for each order, characters first, matches, prediction n-grams, reference n-grams;
    - ROUGE: for each type, precision, recall and F in fixed point;
    - TER: edits, and the reference length in fixed point;
    - CIDEr-D: the score in fixed point.
    """

    __slots__ = ("_formula", "rows", "signature", "sums")

    def __init__(
        self,
        signature: str,
        rows: int,
        sums: Sequence[int],
        formula: Callable[[tuple[int, ...], int], Result],
    ) -> None:
        self.signature = signature
        self.rows = rows
        self.sums = tuple(sums)
        self._formula = formula

    def result(self) -> Result:
        """Return what ``corpus`` gives for all the rows in this total."""
        if not self.rows:
            raise ValueError("the corpus is empty: a corpus score needs at least one row")
        return self._formula(self.sums, self.rows)

    def __add__(self, other: Total[Result]) -> Total[Result]:
        if not isinstance(other, Total):
            return NotImplemented
        if other.signature != self.signature:
            raise ValueError(
                f"totals of different metrics do not add: {self.signature} and {other.signature}"
            )
        sums = [ours + theirs for ours, theirs in zip(self.sums, other.sums, strict=True)]
        return Total(self.signature, self.rows + other.rows, sums, self._formula)

    def __radd__(self, other: int) -> Total[Result]:
        # sum() starts from the integer 0.
        return self if isinstance(other, int) and other == 0 else NotImplemented

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Total):
            return NotImplemented
        return (self.signature, self.rows, self.sums) == (other.signature, other.rows, other.sums)

    def __hash__(self) -> int:
        return hash((self.signature, self.rows, self.sums))

    def __reduce__(self) -> tuple[Any, ...]:
        return Total, (self.signature, self.rows, self.sums, self._formula)

    def __repr__(self) -> str:
        return f"<Total of {self.rows} rows, {self.signature}>"
