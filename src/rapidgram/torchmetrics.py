"""Any native metric as a ``torchmetrics.Metric``, for Lightning and other distributed loops."""

from collections.abc import Sequence
from hashlib import blake2s
from typing import Any

import numpy
import torch
import torchmetrics

from rapidgram.metrics.base import Metric
from rapidgram.results import Total

# A total's integers outgrow a tensor's, so each is held in limbs. Those add without a carry for
# two thousand million updates.
_LIMB_BITS = 32
_LIMBS = 5


class TextMetric(torchmetrics.Metric):  # type: ignore[misc]
    """Gives the corpus score of all the rows so far, exactly, however processes shared them.

    Args:
        metric: A native metric, such as ``rapidgram.Chrf()``.
        workers: The most threads that an update may use.
        **options: Those of every ``torchmetrics.Metric``.
    """

    is_differentiable = False
    full_state_update = False

    def __init__(self, metric: Metric[Any, Any, Any], workers: int = 1, **options: Any) -> None:
        if not isinstance(metric, Metric):
            raise TypeError(f"metric must be a metric object, such as Chrf(), not {metric!r}")
        super().__init__(**options)
        self.metric, self.workers = metric, workers
        # A MetricCollection takes metrics for the same if their states are, after one batch.
        self._state_name = f"total_{blake2s(metric.signature.encode(), digest_size=8).hexdigest()}"
        empty = torch.zeros(1 + metric._kernel.width, _LIMBS, dtype=torch.int64)
        self.add_state(self._state_name, empty, dist_reduce_fx="sum")

    @property
    def higher_is_better(self) -> bool:
        return self.metric._higher_is_better

    def set_dtype(self, dst_type: Any) -> TextMetric:
        """Do nothing: the state has to stay whole numbers."""
        return self

    def update(self, preds: Any, target: Any) -> None:
        """Add a batch: texts, tokens, or tensors of ids on any device. A ``str`` is one row."""
        if isinstance(preds, str):
            is_one_row = len(target) == 1 and not isinstance(target[0], str)
            preds, target = [preds], target if is_one_row else [target]
        rows, sums = self.metric._kernel.sums(_on_cpu(preds), _on_cpu(target), self.workers)
        state = getattr(self, self._state_name)
        setattr(self, self._state_name, state + state.new_tensor(list(map(_limbs, [rows, *sums]))))

    def compute(self) -> torch.Tensor | dict[str, torch.Tensor]:
        """Return the score or, if the metric has several, a dict named as its ``columns`` are."""
        rows, *sums = map(_joined, getattr(self, self._state_name).tolist())
        scores = Total("", rows, sums, self._scores_of).result()
        named = dict(zip(self.metric._column_names(), scores, strict=True))
        return named if len(named) > 1 else scores[0]

    def _scores_of(self, sums: Sequence[int], rows: int) -> torch.Tensor:
        kernel = self.metric._kernel
        pooled = numpy.array([kernel.pooled(sums, rows)], dtype=float)
        return torch.from_numpy(kernel.scores_of(pooled)[:, 0])


def _limbs(number: int) -> list[int]:
    *lower, highest = (number >> _LIMB_BITS * place for place in range(_LIMBS))
    return [*(part % (1 << _LIMB_BITS) for part in lower), highest]


def _joined(limbs: list[int]) -> int:
    return sum(limb << _LIMB_BITS * place for place, limb in enumerate(limbs))


def _on_cpu(value: Any) -> Any:
    if isinstance(value, torch.Tensor):
        return value.cpu()
    if isinstance(value, (list, tuple)) and value and not isinstance(value[0], (str, int)):
        return list(map(_on_cpu, value))
    return value
