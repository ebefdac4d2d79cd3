"""Confidence intervals and paired tests, by resampling each row's statistics.

The texts are scored once. A resample is then a sum of the drawn rows' statistics, and the
resamples are drawn a small block at a time, so memory never grows with samples times rows.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, overload

import numpy

from rapidgram import _checks, _inputs
from rapidgram._kernels.resample import sum_resamples
from rapidgram.metrics import Bleu, Chrf, Rouge
from rapidgram.results import FIXED_POINT_BITS, Score

if TYPE_CHECKING:
    from numpy.random import Generator
    from numpy.typing import NDArray

    Floats = NDArray[numpy.float64]
    Picks = NDArray[numpy.uint32]

METHODS = ("bootstrap", "randomization")

# Rows drawn at a time. Each block has a generator of its own, so this decides the draws.
_BLOCK_SIZE = 1 << 15
_ROUGE_F_COLUMNS = slice(Score._fields.index("fmeasure"), None, len(Score._fields))

_Outcome = TypeVar("_Outcome")


class Interval(NamedTuple):
    """A corpus score and the ends of its confidence interval."""

    score: float
    low: float
    high: float


class Comparison(NamedTuple):
    """Two corpus scores, the candidate's lead, and how easily chance gives a gap that wide."""

    baseline: float
    candidate: float
    difference: float
    p_value: float


@overload
def confidence_interval(
    metric: Bleu | Chrf,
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
    metric: Rouge,
    predictions: Any,
    references: Any,
    *,
    confidence: float = ...,
    samples: int = ...,
    seed: int | None = ...,
    workers: int = ...,
) -> dict[str, Interval]: ...
def confidence_interval(
    metric: Bleu | Chrf | Rouge,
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
    tail = (1 - _checks.real("confidence", confidence, 0, 1)) / 2
    resampler = _Resampler(samples, seed, workers)
    (system,) = _score_systems(metric, references, workers, predictions=predictions)
    scores = system.rate(resampler.sums(system.table, _draw_with_replacement))
    lows, highs = numpy.quantile(scores, [tail, 1 - tail], axis=1).tolist()
    return _arrange(metric, list(map(Interval, system.scores, lows, highs)))


@overload
def paired_test(
    metric: Bleu | Chrf,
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
    metric: Rouge,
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
    metric: Bleu | Chrf | Rouge,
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
    method = _checks.choice("method", method, METHODS)
    resampler = _Resampler(samples, seed, workers)
    old, new = _score_systems(metric, references, workers, baseline=baseline, candidate=candidate)

    chance_gaps = _bootstrap_gaps if method == "bootstrap" else _randomization_gaps
    gaps = chance_gaps(old, new, resampler)
    differences = numpy.subtract(new.scores, old.scores)
    # The margin keeps a tie from being lost to the rounding of the tables.
    as_wide = gaps >= abs(differences)[:, None] - 2 * old.unit
    p_values = (1 + as_wide.sum(axis=1)) / (1 + resampler.samples)
    columns = old.scores, new.scores, differences.tolist(), p_values.tolist()
    return _arrange(metric, list(map(Comparison, *columns)))


class _System:
    """One system's corpus scores, and the table of each row's statistics."""

    def __init__(self, metric: Bleu | Chrf | Rouge, statistics: Floats) -> None:
        self._metric = metric
        self._rows = len(statistics)
        # Sums of multiples of this unit are exact, so no result depends on the order of addition.
        self.unit = 2.0 ** (self._rows.bit_length() - 52)
        if isinstance(metric, Rouge):
            fmeasures = statistics[:, _ROUGE_F_COLUMNS]
            self.table = numpy.rint(fmeasures / self.unit) * self.unit
            self.scores = [_corpus_mean(values) for values in fmeasures.T]
        else:
            self.table = statistics
            self.scores = self.rate(statistics.sum(axis=0, keepdims=True))[0].tolist()

    def rate(self, sums: Floats) -> Floats:
        """Turn sums of shape (samples, statistics) into scores of shape (scores, samples)."""
        if isinstance(self._metric, Rouge):
            return sums.T / self._rows
        return self._metric._kernel.scores_of(numpy.ascontiguousarray(sums))


class _Resampler:
    def __init__(self, samples: int, seed: int | None, workers: int) -> None:
        self.samples = _checks.integer("samples", samples, 1)
        self._seed = None if seed is None else _checks.integer("seed", seed, 0)
        self._workers = _checks.worker_count(workers)

    def sums(self, table: Floats, draw: Callable[[Generator, int, int], Picks]) -> Floats:
        """Return, for each resample, the sum of the rows of the table that ``draw`` picks."""

        def draw_block(first: int, count: int) -> Picks:
            seed = numpy.random.SeedSequence(self._seed, spawn_key=[first])
            return draw(numpy.random.default_rng(seed), count, len(table))

        step = max(1, _BLOCK_SIZE // len(table))
        return sum_resamples(table, draw_block, self.samples, step, self._workers)


def _draw_with_replacement(random: Generator, samples: int, rows: int) -> Picks:
    return random.integers(rows, size=(samples, rows), dtype=numpy.uint32)


def _draw_either_way(random: Generator, samples: int, rows: int) -> Picks:
    """Draw as many rows as the corpus has from a table that holds each of them twice."""
    return random.integers(rows, size=(samples, rows // 2), dtype=numpy.uint32)


def _draw_half(random: Generator, samples: int, rows: int) -> Picks:
    """On the toss of a coin for each row, pick it or else row 0."""
    heads = random.integers(2, size=(samples, rows), dtype=numpy.bool_)
    return numpy.arange(rows, dtype=numpy.uint32) * heads


def _bootstrap_gaps(old: _System, new: _System, resampler: _Resampler) -> Floats:
    # Resample a world in which the systems do not differ: each row is as likely either way round.
    # Shifting the plain bootstrap's gaps to 0 instead would reject too often on a small corpus.
    either_way = numpy.block([[old.table, new.table], [new.table, old.table]])
    old_sums, new_sums = numpy.hsplit(resampler.sums(either_way, _draw_either_way), 2)
    return abs(new.rate(new_sums) - old.rate(old_sums))


def _randomization_gaps(old: _System, new: _System, resampler: _Resampler) -> Floats:
    # A swap moves a row's difference from one system to the other. Row 0 stands for no swap.
    moved = resampler.sums(numpy.insert(new.table - old.table, 0, 0, axis=0), _draw_half)
    return abs(new.rate(new.table.sum(axis=0) - moved) - old.rate(old.table.sum(axis=0) + moved))


def _score_systems(
    metric: Bleu | Chrf | Rouge, references: Any, workers: int, **systems: Any
) -> list[_System]:
    if not isinstance(metric, (Bleu, Chrf, Rouge)):
        raise TypeError(f"metric must be a Bleu, Chrf or Rouge, as in Bleu(), not {metric!r}")
    # One iterator may be passed as two arguments, and can be read only once.
    rows = {id(references): _rereadable(references, "references")}
    scored = []
    for name, outputs in systems.items():
        if id(outputs) not in rows:
            rows[id(outputs)] = _rereadable(outputs, name)
        statistics = _statistics(metric, name, rows[id(outputs)], rows[id(references)], workers)
        scored.append(_System(metric, statistics))
    return scored


def _rereadable(collection: Any, name: str) -> _inputs.Rows:
    rows = _inputs.as_rows(collection, name)
    return rows if _inputs.is_id_array(rows) else tuple(map(_without_iterators, rows))


def _without_iterators(row: Any) -> Any:
    """Read out a row that is an iterator, and each of a row's references that is one."""
    if isinstance(row, Iterator):
        row = tuple(row)
    if isinstance(row, (list, tuple)) and row and not isinstance(row[0], (str, int)):
        return tuple(tuple(item) if isinstance(item, Iterator) else item for item in row)
    return row


def _statistics(
    metric: Bleu | Chrf | Rouge, name: str, outputs: Any, references: Any, workers: int
) -> Floats:
    try:
        statistics = metric._kernel.statistics(outputs, references, workers)
    except (TypeError, ValueError) as error:
        # The kernel calls every system "predictions". Say which one is at fault.
        if str(error).startswith("predictions"):
            error.args = (str(error).replace("predictions", name),)
        raise
    if not len(statistics):
        raise ValueError("the corpus is empty: there are no rows to resample")
    return statistics


def _corpus_mean(values: Floats) -> float:
    """Average in fixed point, to give the very float that ``corpus`` does."""
    total = sum(map(int, numpy.ldexp(values, FIXED_POINT_BITS).tolist()))
    return total / (len(values) << FIXED_POINT_BITS)


def _arrange(
    metric: Bleu | Chrf | Rouge, outcomes: Sequence[_Outcome]
) -> _Outcome | dict[str, _Outcome]:
    if isinstance(metric, Rouge):
        return dict(zip(metric.types, outcomes, strict=True))
    return outcomes[0]
