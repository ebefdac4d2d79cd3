"""CIDEr-D."""

from __future__ import annotations

from rapidgram._kernels.scoring.cider import CiderKernel, document_frequencies
from rapidgram._rules import checks
from rapidgram._rules.cider import CiderOptions, one_call_rows
from rapidgram._rules.kinds import FIXED_POINT_BITS
from rapidgram._typing import TYPE_CHECKING
from rapidgram.metrics.base import ScalarMetric, reader_for
from rapidgram.results import CiderResult

if TYPE_CHECKING:
    from collections.abc import Callable, Hashable, Sequence
    from typing import Any


class Cider(CiderOptions, ScalarMetric[CiderResult]):
    """CIDEr-D (Vedantam et al., 2015), from 0 to 10. A corpus scores its rows' mean.

    Args:
        references: The reference, or the references, of each row of a data set. They fix how rare
            each n-gram is. The verbs still take the references to score against.
        sigma: How far a prediction's length may stray from a reference's: this many words cost 39%.
        lowercase: Ignore case, as the default tokenizer does anyway.
        tokenizer: A tokenizer's name, a callable from ``str`` to tokens, or ``None`` to take
            ready-made tokens and ids.
        normalize: Compare text in Unicode normal form C, without invisible characters.
        end_id: An id, or several, before which a row ends. At its start they are padding.
        ignore_ids: The other ids that are padding. ``()`` says that there are none.
    """

    def _compile(self) -> CiderKernel:
        numbers: dict[Hashable, int] = {}
        counting, scoring = (
            reader_for(self, lowercase=self.lowercase, number_token=number)
            for number in (lambda token: numbers.setdefault(token, len(numbers)), numbers.get)
        )
        return CiderKernel(scoring, document_frequencies(counting, self._documents), self.sigma)

    def _token_lister(self) -> Callable[[Any], list[Any]]:
        from rapidgram._kernels.showing.tokens import tokens_of

        reader = reader_for(self, lowercase=self.lowercase)
        return lambda segment: tokens_of(reader, segment)

    def _titles(self) -> list[str]:
        return ["CIDEr-D"]

    def _portable_formula(self) -> Callable[[Sequence[int], int], CiderResult]:
        return _mean  # A total stays small: it has no use for the frequencies.


def _mean(sums: Sequence[int], rows: int) -> CiderResult:
    return CiderResult(sums[0] / (rows << FIXED_POINT_BITS))


def cider(predictions: Any, references: Any, *, workers: int = 1, **options: Any) -> CiderResult:
    """Return the CIDEr-D of a corpus, with its own document frequencies and ``Cider``'s options."""
    checks.text_only(Cider, options)
    predictions, references = one_call_rows(predictions, references)
    metric = Cider(references, **options)
    return metric.corpus(predictions, metric._documents, workers)
