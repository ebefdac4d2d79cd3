"""BLEU."""

from collections.abc import Callable

from rapidgram._kernels.bleu import BleuKernel
from rapidgram._kernels.reader import Reader
from rapidgram._options import BleuOptions
from rapidgram.metrics._base import CountMetric
from rapidgram.results import BleuResult


class Bleu(BleuOptions, CountMetric[BleuResult]):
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

    def _prepare(self) -> None:
        self._kernel = self._compile("predictions")

    def _compile(self, collection_name: str) -> BleuKernel:
        reader = Reader(
            self.tokenizer,
            self.token_limit,
            lowercase=self.lowercase,
            skips_blanks=True,
            collection_name=collection_name,
            **self._reading(),
        )
        weights = self.weights or (1.0,) * self.max_order
        return BleuKernel(reader, weights, self.smoothing, self.smoothing_value or 0.0)

    def _corpus_formula(self) -> Callable[[tuple[int, ...], int], BleuResult]:
        if not callable(self.tokenizer):
            return self._result_of
        return Bleu(self.max_order, self.weights, self.smoothing, self.smoothing_value)._result_of
