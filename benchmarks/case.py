"""What a comparison is made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from benchmarks.data import Data, Rows

Call = Callable[[], Any]
#: The names of the sides that are no other package.
OURSELVES = (
    "rapidgram",
    "one worker",
    "a tenth of the texts",
    "a metric built once",
    "a batch for each text",
)


@dataclass(frozen=True)
class Side:
    """One package's way to do a job."""

    package: str
    #: Does the untimed work, imports included, and returns the call to time.
    prepare: Callable[[Rows], Call]
    #: Turns the call's result into numbers that are comparable between the sides.
    scores: Callable[[Any], Any] = np.asarray
    #: A slow package gets only this many rows, and is compared by its time for one item.
    rows: int | None = None
    #: Whether it can run, for what pip does not list. `package` then includes the version.
    is_installed: bool | None = None

    def run(self, rows: Rows) -> np.ndarray:
        return np.asarray(self.scores(self.prepare(rows)()), dtype=float)


@dataclass(frozen=True)
class Case:
    name: str
    #: How many times faster than the fastest other side we mean to be.
    target: float | None
    workload: Callable[[Data], Rows]
    ours: Side
    peers: Sequence[Side] = ()
    original: Side | None = None
    unit: str = "pair"
    items: Callable[[Rows], int] = len
    #: Picks the texts on which the sides must agree, where they differ by design on others.
    comparable: Callable[[Any], bool] = lambda text: True
    #: What our scores are checked against, where the other sides compute another variant.
    oracle: Side | None = None
    tolerance: float = 1e-12
    #: "wall" rules out CPU time; with "own" the call returns its seconds as its first item.
    clock: Literal["any", "wall", "own"] = "any"
    #: The case's label in the README and the chart, if it appears there.
    headline: str | None = None

    @property
    def others(self) -> list[Side]:
        return [*self.peers, self.original] if self.original else list(self.peers)

    def check(self, other: Side, rows: Rows) -> None:
        rows = rows.where(self.comparable).head(other.rows)
        assert len(rows), "no rows are left to compare"
        np.testing.assert_allclose(
            self.ours.run(rows), other.run(rows), rtol=0, atol=self.tolerance, err_msg=other.package
        )


def pairs(kind: str) -> Callable[[Data], Rows]:
    return lambda data: data.pairs(kind)


def each(call: Callable[[Any, Any], Any], firsts: list[Any], seconds: list[Any]) -> Call:
    """A call for each row. The results are kept, as a user would keep them."""
    return lambda: list(map(call, firsts, seconds, strict=True))


def wrapped(references: list[Any]) -> list[list[Any]]:
    return [[reference] for reference in references]
