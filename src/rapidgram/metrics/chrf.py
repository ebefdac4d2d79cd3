"""chrF."""

from __future__ import annotations

from rapidgram._kernels.scoring.chrf import ChrfKernel
from rapidgram._rules.chrf import ChrfOptions
from rapidgram._typing import TYPE_CHECKING
from rapidgram.metrics.base import MOST_INDEXED_ORDER, ScalarMetric, score_text
from rapidgram.results import ChrfResult

if TYPE_CHECKING:
    from typing import Any

    from rapidgram._kernels.grids.grid import Grid
    from rapidgram.metrics.base import Figures


class Chrf(ChrfOptions, ScalarMetric[ChrfResult]):
    """chrF (Popović, 2015), from 0 to 1. A row is scored against its best reference.

    Args:
        char_order: The longest character n-gram counted. Whitespace is left out.
        word_order: The longest word n-gram counted; 2 gives chrF++.
        beta: How many times more recall counts than precision.
        lowercase: Ignore case.
        normalize: Compare text in Unicode normal form C, without invisible characters.
    """

    _is_in_sacrebleu = True

    def _compile(self) -> ChrfKernel:
        return ChrfKernel(**self._options, skips_blanks=True)

    def _titles(self) -> list[str]:
        return [f"chrF{self.beta:g}{'+' * self.word_order}"]

    def _figures(self, result: ChrfResult) -> list[Figures]:
        score, precision, recall = (self._printed_scale * figure for figure in result)
        return [(score, {"precision": precision, "recall": recall})]

    def _grid(self) -> type[Grid]:
        if max(self.char_order, self.word_order) > MOST_INDEXED_ORDER:
            return super()._grid()
        from rapidgram._kernels.grids.chrf_grid import ChrfGrid

        return ChrfGrid


def chrf(predictions: Any, references: Any, *, workers: int = 1, **options: Any) -> ChrfResult:
    """Return the chrF of one text (a ``str``) or of a corpus. The options are ``Chrf``'s."""
    return score_text(Chrf, predictions, references, workers, options)
