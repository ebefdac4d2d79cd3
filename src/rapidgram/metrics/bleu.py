"""BLEU."""

from __future__ import annotations

from rapidgram._kernels.scoring.bleu import BleuKernel
from rapidgram._rules.bleu import BleuOptions
from rapidgram._typing import TYPE_CHECKING
from rapidgram.metrics.base import MOST_INDEXED_ORDER, ScalarMetric, reader_for, score_text
from rapidgram.results import BleuResult

if TYPE_CHECKING:
    from typing import Any

    from rapidgram._kernels.grids.grid import Grid
    from rapidgram.metrics.base import Figures


class Bleu(BleuOptions, ScalarMetric[BleuResult]):
    """BLEU (Papineni et al., 2002), from 0 to 1.

    Args:
        max_order: The longest n-gram counted.
        weights: One weight for each order, scaled to sum to 1. They set ``max_order``.
        smoothing: ``"none"``, ``"floor"``, ``"add-k"`` or ``"exp"``. After smoothing, orders for
            which the prediction has no n-gram are left out.
        smoothing_value: The floor (0.1 by default) or k (1).
        lowercase: Ignore case.
        tokenizer: A tokenizer's name, a callable from ``str`` to tokens, or ``None`` to take
            ready-made tokens and ids.
        normalize: Compare text in Unicode normal form C, without invisible characters.
        end_id: An id, or several, before which a row ends. At its start they are padding.
        ignore_ids: The other ids that are padding. ``()`` says that there are none.
    """

    _kernel: BleuKernel
    _is_in_sacrebleu = True

    def _compile(self) -> BleuKernel:
        reader = reader_for(self, lowercase=self.lowercase)
        weights = self.weights or (1.0,) * self.max_order
        return BleuKernel(reader, weights, self.smoothing, self.smoothing_value or 0.0)

    def _figures(self, result: BleuResult) -> list[Figures]:
        parts = {
            "precisions": [self._printed_scale * precision for precision in result.precisions],
            "brevity_penalty": result.brevity_penalty,
            "prediction_length": result.prediction_length,
            "reference_length": result.reference_length,
        }
        return [(self._printed_scale * result.score, parts)]

    def _grid(self) -> type[Grid]:
        if self.max_order > MOST_INDEXED_ORDER:
            return super()._grid()
        from rapidgram._kernels.grids.bleu_grid import BleuGrid

        return BleuGrid


def bleu(predictions: Any, references: Any, *, workers: int = 1, **options: Any) -> BleuResult:
    """Return the BLEU of one text (a ``str``) or of a corpus. The options are ``Bleu``'s."""
    return score_text(Bleu, predictions, references, workers, options)
