"""Near-duplicates by ROUGE-L. The results are exactly those of a loop over ``Rouge.score``."""

import sys
from collections.abc import Hashable
from typing import Any, NamedTuple

from rapidgram._kernels.bulk.dedupe import kept_rows
from rapidgram._kernels.bulk.token_index import TokenIndex
from rapidgram._kernels.showing.tokens import tokens_of
from rapidgram._rules import checks, inputs
from rapidgram._rules.errors import InputError
from rapidgram.metrics.rouge import Rouge

_OPTIONS = ("stem", "beta", "tokenizer", "normalize", "end_id", "ignore_ids")

_State = tuple[Rouge, float, list[list[Hashable]]]


class Match(NamedTuple):
    """A kept text, by its position among the kept ones, and the query's ROUGE-L F with it."""

    position: int
    score: float


def dedupe(texts: Any, threshold: float = 0.7, *, workers: int = 1, **options: Any) -> list[int]:
    """Return the indices of the texts to keep, in order.

    A text is kept unless its ROUGE-L F, as the prediction, with an earlier kept text is above
    the threshold. A text with no tokens scores 0 with everything, so it is always kept.

    The options are ``Rouge``'s ``stem``, ``beta``, ``tokenizer``, ``normalize``, ``end_id`` and
    ``ignore_ids``. The result is the same for any number of ``workers``.
    """
    threshold = _threshold(threshold)
    workers = checks.worker_count(workers)
    kernel = _rouge_l(options)._kernel
    try:
        return kept_rows(kernel, inputs.as_rows(texts, "texts"), threshold, workers)
    except InputError as error:
        error.rename("texts")
        raise


class DuplicateIndex:
    """``dedupe`` for texts that arrive one at a time, with a search over those that it kept.

    The options are ``dedupe``'s. A threshold of 1 keeps every text. An index is picklable and
    safe to share between threads, and a call that fails leaves its texts as they were.
    """

    def __init__(self, threshold: float = 0.7, **options: Any) -> None:
        self.__setstate__((_rouge_l(options), _threshold(threshold), []))

    @property
    def threshold(self) -> float:
        return self._threshold

    def add(self, text: Any) -> bool:
        """Keep the text unless its F with a kept one is above the threshold. Return if it was."""
        return self._index.add(self._tokens_of(text), self._threshold)

    def search(
        self, text: Any, k: int | None = None, threshold: float | None = None
    ) -> list[Match]:
        """Return the kept texts nearest to this one: the highest F first, the earliest on a tie.

        ``k`` alone gives the best k, even those that score 0. ``threshold`` gives all above it,
        or the best k of them. With neither, the index's own threshold applies.
        """
        most = sys.maxsize if k is None else min(checks.integer("k", k, 0), sys.maxsize)
        if threshold is not None:
            threshold = _threshold(threshold)
        elif k is None:
            threshold = self._threshold
        found = self._index.search(self._tokens_of(text), most, threshold)
        return list(map(Match._make, found))

    def _tokens_of(self, text: Any) -> list[Hashable]:
        try:
            return tokens_of(self._metric._kernel.reader, text)
        except InputError as error:
            error.rename("texts", "text")
            raise

    def __len__(self) -> int:
        return len(self._index)

    def __repr__(self) -> str:
        return f"<DuplicateIndex of {len(self)} texts, threshold {self._threshold}>"

    def __getstate__(self) -> _State:
        return self._metric, self._threshold, self._index.kept_tokens()

    def __setstate__(self, state: _State) -> None:
        self._metric, self._threshold, kept = state
        self._index = TokenIndex(self._metric._kernel)
        for tokens in kept:
            self._index.add(tokens, 1.0)


def _threshold(value: float) -> float:
    return checks.real("threshold", value, 0, 1)


def _rouge_l(options: dict[str, Any]) -> Rouge:
    for name in options:
        if name not in _OPTIONS:
            raise TypeError(
                f"{name} is no option here: texts are compared in pairs by ROUGE-L, "
                f"which takes {', '.join(_OPTIONS)}"
            )
    return Rouge(["rougeL"], **options)
