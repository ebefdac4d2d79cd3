"""Confidence intervals and paired tests, by resampling each row's statistics.

The texts are scored once. A resample is then a sum of the drawn rows' statistics, and the
resamples are drawn a small block at a time, so memory never grows with samples times rows.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple, overload

import numpy
import numpy.random  # Left to load on first use, it could swallow a Ctrl-C in the middle of a call.

from rapidgram._kernels.running.resample import draw_below, sum_resamples
from rapidgram._rules import checks, inputs
from rapidgram._rules.errors import InputError
from rapidgram._rules.kinds import COUNT, MEAN
from rapidgram.metrics.base import Metric
from rapidgram.results import Interval

if TYPE_CHECKING:
    from numpy.random import BitGenerator
    from numpy.typing import NDArray

    Floats = NDArray[numpy.float64]
    Integers = NDArray[numpy.int64]
    Picks = NDArray[numpy.uint32]
    Draw = Callable[[BitGenerator, int, tuple[int, int]], Picks]
    AnyMetric = Metric[Any, Any, Any]

METHODS = ("bootstrap", "randomization")

# Rows drawn at a time. Each block has a generator of its own, so this decides the draws.
_BLOCK_SIZE = 1 << 15


class Comparison(NamedTuple):
    """Two corpus scores, the candidate's minus the other, and how easily chance gives that gap."""

    baseline: float
    candidate: float
    difference: float
    p_value: float


@overload
def confidence_interval(
    metric: Metric[Any, Any, Floats],
    predictions: Any,
    references: Any,
    *,
    confidence: float = ...,
    samples: int = ...,
    seed: int | None = ...,
    workers: int = ...,
) -> Interval: ...
@overload
def confidence_interval(
    metric: Metric[Any, Any, dict[str, Floats]],
    predictions: Any,
    references: Any,
    *,
    confidence: float = ...,
    samples: int = ...,
    seed: int | None = ...,
    workers: int = ...,
) -> dict[str, Interval]: ...
def confidence_interval(
    metric: AnyMetric,
    predictions: Any,
    references: Any,
    *,
    confidence: float = 0.95,
    samples: int = 1000,
    seed: int | None = 0,
    workers: int = 1,
) -> Interval | dict[str, Interval]:
    """Return the corpus score and its percentile bootstrap interval; for ROUGE, each type's F.

    The same ``seed`` gives the same interval for any ``workers``. ``None`` draws afresh.
    """
    tail = (1 - checks.real("confidence", confidence, 0, 1)) / 2
    resampler = _Resampler(samples, seed, workers)
    systems = Systems(metric, references, workers, predictions=predictions)
    (table,) = systems.tables
    scores = systems.rate(resampler.sums(table, _draw_with_replacement, len(table)))
    lows, highs = numpy.quantile(scores, [tail, 1 - tail], axis=1).tolist()
    intervals: Interval = metric._arrange(
        list(map(Interval, systems.scores[0], lows, highs, strict=True))
    )
    return intervals


@overload
def paired_test(
    metric: Metric[Any, Any, Floats],
    baseline: Any,
    candidate: Any,
    references: Any,
    *,
    method: str = ...,
    samples: int = ...,
    seed: int | None = ...,
    workers: int = ...,
) -> Comparison: ...
@overload
def paired_test(
    metric: Metric[Any, Any, dict[str, Floats]],
    baseline: Any,
    candidate: Any,
    references: Any,
    *,
    method: str = ...,
    samples: int = ...,
    seed: int | None = ...,
    workers: int = ...,
) -> dict[str, Comparison]: ...
def paired_test(
    metric: AnyMetric,
    baseline: Any,
    candidate: Any,
    references: Any,
    *,
    method: str = "bootstrap",
    samples: int = 1000,
    seed: int | None = 0,
    workers: int = 1,
) -> Comparison | dict[str, Comparison]:
    """Test whether two systems' corpus scores differ; for ROUGE, each type's F.

    Both methods are two-sided. They swap the two systems' outputs in a random half of the rows,
    and ``"bootstrap"`` also draws the rows with replacement. A resample that ties with the real
    difference counts against it, so identical systems give 1.

    The same ``seed`` gives the same p-value for any ``workers``. ``None`` draws afresh.
    """
    method = checks.choice("method", method, METHODS)
    resampler = _Resampler(samples, seed, workers)
    systems = Systems(metric, references, workers, baseline=baseline, candidate=candidate)

    chance_sums = _bootstrap_sums if method == "bootstrap" else _randomization_sums
    old, new = systems.tables
    gaps = systems.gaps(*chance_sums(old, new, resampler))
    real_gap = systems.gaps(old.sum(axis=0, keepdims=True), new.sum(axis=0, keepdims=True))
    # The margin keeps a tie from being lost to rounding.
    margin = 2 * systems.unit * numpy.abs(systems.scores).max(initial=1)
    p_values = (1 + (gaps >= real_gap - margin).sum(axis=1)) / (1 + resampler.samples)
    before, after = systems.scores
    columns = before, after, numpy.subtract(after, before).tolist(), p_values.tolist()
    comparisons: Comparison = metric._arrange(list(map(Comparison, *columns, strict=True)))
    return comparisons


class Systems:
    """Each system's corpus scores, and its table of the statistics that they rest on, by row."""

    def __init__(self, metric: AnyMetric, references: Any, workers: int, **outputs: Any) -> None:
        if not isinstance(metric, Metric):
            raise TypeError(f"metric must be a metric object, such as Bleu(), not {metric!r}")
        kernel = self._kernel = metric._kernel
        statistics = list(_statistics(metric, references, workers, outputs))
        self._rows = len(statistics[0])
        pooled = [kernel.pooled(kernel.sums_of(each), self._rows) for each in statistics]
        self.scores = kernel.scores_of(numpy.array(pooled, float))[kernel.headlines].T.tolist()

        # A table counts units, so that its sums are exact and do not depend on their order.
        self.unit = 2.0 ** (self._rows.bit_length() - 52)
        shape = self._rows, len(kernel.headline_statistics)
        self.tables = [numpy.empty(shape, numpy.int64) for _ in statistics]
        self._units = numpy.ones(shape[1])
        for column, statistic in enumerate(kernel.headline_statistics):
            if kernel.kinds[statistic] != COUNT:
                largest = max(abs(each[:, statistic]).max(initial=1) for each in statistics)
                self._units[column] = self.unit * 2.0 ** math.ceil(math.log2(largest))
            for table, each in zip(self.tables, statistics, strict=True):
                table[:, column] = numpy.rint(each[:, statistic] / self._units[column])

    def rate(self, sums: Integers) -> Floats:
        """Turn sums of a table's rows, one a line, into scores of shape (scores, lines)."""
        kernel = self._kernel
        pooled = numpy.zeros((len(sums), kernel.width))
        pooled[:, kernel.headline_statistics] = sums * self._units
        pooled /= [self._rows if kind == MEAN else 1 for kind in kernel.kinds]
        return kernel.scores_of(pooled)[kernel.headlines]

    def gaps(self, old_sums: Integers, new_sums: Integers) -> Floats:
        return abs(self.rate(new_sums) - self.rate(old_sums))


class _Resampler:
    def __init__(self, samples: int, seed: int | None, workers: int) -> None:
        self.samples = checks.integer("samples", samples, 1)
        self._seed = None if seed is None else checks.integer("seed", seed, 0)
        self._workers = checks.worker_count(workers)

    def sums(self, table: Integers, draw: Draw, rows_drawn: int) -> Integers:
        """Return, for each resample, the sum of that many rows of the table, picked by ``draw``."""

        def draw_block(first: int, count: int) -> Picks:
            seed = numpy.random.SeedSequence(self._seed, spawn_key=[first])
            return draw(numpy.random.PCG64(seed), len(table), (count, rows_drawn))

        step = max(1, _BLOCK_SIZE // rows_drawn)
        return sum_resamples(table, draw_block, self.samples, step, self._workers)


def _draw_with_replacement(bits: BitGenerator, rows: int, shape: tuple[int, int]) -> Picks:
    return draw_below(bits, rows, math.prod(shape)).reshape(shape)


def _draw_half(bits: BitGenerator, rows: int, shape: tuple[int, int]) -> Picks:
    """On the toss of a coin for each row, pick it or else row 0."""
    heads = numpy.random.Generator(bits).integers(2, size=shape, dtype=numpy.bool_)
    return numpy.arange(rows, dtype=numpy.uint32) * heads


def _bootstrap_sums(old: Integers, new: Integers, resampler: _Resampler) -> list[Integers]:
    # Resample a world in which the systems do not differ: each row is as likely either way round.
    # Shifting the plain bootstrap's gaps to 0 instead would reject too often on a small corpus.
    either_way = numpy.block([[old, new], [new, old]])
    return numpy.hsplit(resampler.sums(either_way, _draw_with_replacement, len(old)), 2)


def _randomization_sums(old: Integers, new: Integers, resampler: _Resampler) -> list[Integers]:
    # A swap moves a row's difference from one system to the other. Row 0 stands for no swap.
    differences = numpy.insert(new - old, 0, 0, axis=0)
    moved = resampler.sums(differences, _draw_half, len(differences))
    return [old.sum(axis=0) + moved, new.sum(axis=0) - moved]


def _statistics(
    metric: AnyMetric, references: Any, workers: int, systems: dict[str, Any]
) -> Iterator[Floats]:
    # One iterator may be passed as two arguments, and can be read only once.
    rows = {id(references): _rereadable(references, "references")}
    for name, outputs in systems.items():
        if id(outputs) not in rows:
            rows[id(outputs)] = _rereadable(outputs, name)
        paired = inputs.paired_rows(rows[id(outputs)], rows[id(references)], name)
        if not len(paired[0]):
            raise ValueError("the corpus is empty: there are no rows to resample")
        try:
            yield metric._kernel.statistics(*paired, workers)
        except InputError as error:
            error.rename(name)
            raise


def _rereadable(collection: Any, name: str) -> inputs.Rows:
    rows = inputs.as_rows(collection, name)
    if inputs.is_id_array(rows) or set(map(type, rows)) == {str}:
        return rows
    return tuple(map(_without_iterators, rows))


def _without_iterators(row: Any) -> Any:
    """Read out a row that is an iterator, and each of a row's references that is one."""
    if isinstance(row, Iterator):
        row = tuple(row)
    if isinstance(row, (list, tuple)) and row and not isinstance(row[0], (str, int)):
        return tuple(tuple(item) if isinstance(item, Iterator) else item for item in row)
    return row
