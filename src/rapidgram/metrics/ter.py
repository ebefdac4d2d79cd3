"""TER."""

from __future__ import annotations

from rapidgram._kernels.scoring.ter import TerKernel
from rapidgram._rules.ter import TerOptions
from rapidgram._typing import TYPE_CHECKING
from rapidgram.metrics.base import ScalarMetric, reader_for, score_text
from rapidgram.results import TerResult

if TYPE_CHECKING:
    from typing import Any

    from rapidgram.metrics.base import Figures


class Ter(TerOptions, ScalarMetric[TerResult]):
    """Translation edit rate (Snover et al., 2006): edits a reference word. 0 is best.

    Moving a phrase is one edit. A row takes its fewest edits over its references' mean length.

    Args:
        lowercase: Ignore case.
        tokenizer: A tokenizer's name, a callable from ``str`` to tokens, or ``None`` to take
            ready-made tokens and ids.
        normalize: Compare text in Unicode normal form C, without invisible characters.
        end_id: An id, or several, before which a row ends. At its start they are padding.
        ignore_ids: The other ids that are padding. ``()`` says that there are none.
    """

    _higher_is_better = False
    _is_in_sacrebleu = True

    def _compile(self) -> TerKernel:
        return TerKernel(reader_for(self, lowercase=self.lowercase))

    def _figures(self, result: TerResult) -> list[Figures]:
        parts = {"edits": result.edits, "reference_length": result.reference_length}
        return [(self._printed_scale * result.score, parts)]


def ter(predictions: Any, references: Any, *, workers: int = 1, **options: Any) -> TerResult:
    """Return the TER of one text (a ``str``) or of a corpus. The options are ``Ter``'s."""
    return score_text(Ter, predictions, references, workers, options)
