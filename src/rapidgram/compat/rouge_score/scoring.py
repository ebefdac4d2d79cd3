"""Result types, and confidence intervals by the bootstrap."""

from __future__ import annotations

from abc import ABCMeta, abstractmethod
from collections import defaultdict, namedtuple

from rapidgram._typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

Score = namedtuple("Score", ["precision", "recall", "fmeasure"])
AggregateScore = namedtuple("AggregateScore", ["low", "mid", "high"])


class BaseScorer(metaclass=ABCMeta):
    @abstractmethod
    def score(self, target: str, prediction: str) -> dict[str, Score]:
        """Return a Score for each type."""


class BootstrapAggregator:
    """Collects scores, and resamples them with NumPy's global generator.

    ``mid`` is the median of the resampled means, so it is not the mean and depends on the seed.
    """

    def __init__(self, confidence_interval: float = 0.95, n_samples: int = 1000) -> None:
        if confidence_interval < 0 or confidence_interval > 1:
            raise ValueError(f"confidence_interval must be from 0 to 1, not {confidence_interval}")
        if n_samples <= 0:
            raise ValueError(f"n_samples must be at least 1, not {n_samples}")
        self._n_samples = n_samples
        self._confidence_interval = confidence_interval
        self._scores: defaultdict[str, list[Any]] = defaultdict(list)

    def add_scores(self, scores: Mapping[str, Any]) -> None:
        """Add one pair's scores: a named tuple for each type."""
        for name, score in scores.items():
            self._scores[name].append(score)

    def aggregate(self) -> dict[str, AggregateScore]:
        """Return the interval of each type's mean. Each type has draws of its own."""
        import numpy

        intervals = {}
        for name, scores in self._scores.items():
            bounds = self._bootstrap_resample(numpy.array([tuple(score) for score in scores]))
            intervals[name] = AggregateScore(*(type(scores[0])(*bound) for bound in bounds))
        return intervals

    def _bootstrap_resample(self, matrix: Any) -> Any:
        """Return the low, middle and high means of each column."""
        import numpy

        if len(matrix) == 1:  # Every resample is that row, and choosing it takes no draw.
            return matrix.astype(float).repeat(3, axis=0)

        from rapidgram.compat.rouge_score._bootstrap import resampled_means

        tail = (1 - self._confidence_interval) / 2
        percents = [100 * tail, 50, 100 * (1 - tail)]
        return numpy.percentile(resampled_means(matrix, self._n_samples), percents, axis=0)


def fmeasure(precision: float, recall: float) -> float:
    """Return the harmonic mean, or 0.0."""
    return 2 * precision * recall / (precision + recall) if precision + recall > 0 else 0.0
