"""ROUGE."""

from __future__ import annotations

from rapidgram._kernels.reader import Reader
from rapidgram._kernels.rouge import RougeKernel
from rapidgram._options import RougeOptions
from rapidgram._typing import TYPE_CHECKING
from rapidgram.metrics._base import Metric
from rapidgram.results import FIXED_POINT_BITS, Score

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from numpy import float64
    from numpy.typing import NDArray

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

    def _prepare(self) -> None:
        self._kernel = self._compile("predictions")

    def _compile(self, collection_name: str) -> RougeKernel:
        reader = Reader(
            self.tokenizer,
            self.token_limit,
            stem=self.stem,
            skips_blanks=True,
            sentences=self._sentence_rule(),
            collection_name=collection_name,
            **self._reading(),
        )
        return RougeKernel(reader, self._parsed_types, self.w_exponent, self.beta, self.multi_ref)

    def _arrange_batch(self, scores: NDArray[float64]) -> Scores:
        return _by_type(self.types, list(scores))

    def _arrange_matrices(self, matrices: NDArray[float64]) -> dict[str, NDArray[float64]]:
        return dict(zip(self.types, matrices, strict=True))

    def _corpus_formula(self) -> Callable[[tuple[int, ...], int], Scores]:
        from functools import partial

        return partial(_means, self.types)


def _means(types: Sequence[str], sums: Sequence[int], rows: int) -> Scores:
    return _by_type(types, [total / (rows << FIXED_POINT_BITS) for total in sums])


def _by_type(types: Sequence[str], figures: Sequence[Any]) -> Scores:
    return {name: Score(*figures[3 * index : 3 * index + 3]) for index, name in enumerate(types)}
