"""sacreBLEU's confidence interval: its draws, and what it makes of their scores."""

import statistics
from collections.abc import Iterable, Iterator
from typing import Any

import numpy
from numpy.typing import NDArray


def resampled_sums(table: NDArray[Any], resamples: int, seed: int | None) -> Iterator[NDArray[Any]]:
    """Yield the sum of each resample's rows, in the table's own precision."""
    random = numpy.random.default_rng(seed)
    for _ in range(resamples):
        yield table.take(random.integers(len(table), size=len(table)), axis=0).sum(axis=0)


def centre_and_reach(scores: Iterable[float]) -> tuple[float, float]:
    """Return the mean of resampled scores, and half the range of their middle 95%."""
    ranked = sorted(scores)
    tail = len(ranked) // 40
    # chrF's resamples are float32 but its zeros are floats, and `mean` refuses a mixture.
    is_mixed = len(set(map(type, ranked))) > 1
    centre = statistics.mean(map(float, ranked) if is_mixed else ranked)
    return centre, 0.5 * (ranked[-1 - tail] - ranked[tail])
