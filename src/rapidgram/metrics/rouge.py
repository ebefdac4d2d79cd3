"""ROUGE."""

from __future__ import annotations

from rapidgram._kernels.scoring.rouge import RougeKernel
from rapidgram._rules.rouge import RougeOptions
from rapidgram._typing import TYPE_CHECKING
from rapidgram.metrics.base import MOST_INDEXED_ORDER, Metric, reader_for, score_text
from rapidgram.results import Score

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from numpy import float64
    from numpy.typing import NDArray

    from rapidgram._kernels.grids.grid import Grid
    from rapidgram.metrics.base import Figures

Scores = dict[str, Score]


class Rouge(RougeOptions, Metric[Scores, Scores, "dict[str, NDArray[float64]]"]):
    """ROUGE (Lin, 2004), from 0 to 1. Every verb gives a dict by type, in the order asked.

    Args:
        types: Any of ``rouge1``, ``rouge2``, ...; ``rougeL``; ``rougeLsum``; ``rougeW``;
            ``rougeS`` and ``rougeSU``, alone or with the most words allowed between a pair, as
            in ``rougeSU4``.
        stem: Apply Porter's stemmer to ASCII tokens longer than three characters.
        beta: How many times more recall counts than precision; ``math.inf`` makes F the recall.
        w_exponent: ROUGE-W weighs a run of k words as ``k ** w_exponent``.
        multi_ref: ``"best"``, ``"pooled"`` or ``"jackknife"``.
        tokenizer: A tokenizer's name, a callable from ``str`` to tokens, or ``None`` to take
            ready-made tokens and ids.
        sentences: How ``rougeLsum`` divides a text: ``"auto"`` at line breaks and sentence ends,
            ``"lines"`` at line feeds alone, or a callable from ``str`` to sentences.
        normalize: Compare text in Unicode normal form C, without invisible characters.
        end_id: An id, or several, before which a row ends. At its start they are padding.
        ignore_ids: The other ids that are padding. ``()`` says that there are none.
    """

    _kernel: RougeKernel

    def _compile(self) -> RougeKernel:
        reader = reader_for(self, stem=self.stem, sentences=self._sentence_rule())
        return RougeKernel(reader, self._parsed_types, self.w_exponent, self.beta, self.multi_ref)

    def _titles(self) -> list[str]:
        return [name.replace("rouge", "ROUGE-") for name in self.types]

    def _arrange(self, outcomes: Sequence[Any]) -> dict[str, Any]:
        return dict(zip(self.types, outcomes, strict=True))

    def _arrange_outputs(self, outputs: NDArray[float64]) -> Scores:
        by_type = outputs.reshape(len(self.types), len(Score._fields), outputs.shape[1])
        return self._arrange([Score(*columns) for columns in by_type])

    def _figures(self, result: Scores) -> list[Figures]:
        scale = self._printed_scale
        return [
            (scale * fmeasure, {"precision": scale * precision, "recall": scale * recall})
            for precision, recall, fmeasure in result.values()
        ]

    def _grid(self) -> type[Grid]:
        orders = [kind.size or 1 for kind in self._parsed_types if kind.family in ("N", "L")]
        if not orders or max(orders) > MOST_INDEXED_ORDER:
            return super()._grid()
        from rapidgram._kernels.grids.rouge_grid import RougeGrid

        return RougeGrid


def rouge(
    predictions: Any, references: Any, *, workers: int = 1, **options: Any
) -> dict[str, Score]:
    """Return the ROUGE of one text (a ``str``) or of a corpus. The options are ``Rouge``'s."""
    return score_text(Rouge, predictions, references, workers, options)
