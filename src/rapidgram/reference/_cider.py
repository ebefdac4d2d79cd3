"""CIDEr-D (Vedantam et al., 2015), as the COCO caption server computes it."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from rapidgram._rules.cider import CiderOptions
from rapidgram._rules.errors import Place
from rapidgram._rules.kinds import FIXED_POINT_BITS
from rapidgram.reference._counting import Grams, add_up, mean, ngrams
from rapidgram.reference._metric import TokenMetric
from rapidgram.reference._segments import Tokens
from rapidgram.results import CiderResult

ORDERS = range(1, 5)

Vector = dict[tuple[Hashable, ...], float]


class Cider(CiderOptions, TokenMetric[CiderResult]):
    """Ten times the mean, over orders and references, of a clipped cosine of TF-IDF vectors."""

    def _prepare(self) -> None:
        super()._prepare()
        self._reader.check_rows(self._documents, Place("references"))
        self._frequencies: Grams = Counter()
        for row, references in enumerate(self._documents):
            texts = self._read_references(references, row)
            self._frequencies.update({gram for x in texts for n in ORDERS for gram in ngrams(x, n)})

    def _token_lister(self) -> Callable[[Any], list[Any]]:
        return lambda segment: self._reader.tokens(segment, Place("references"))

    def _width(self) -> int:
        return 1

    def _score(self, prediction: Tokens, references: Sequence[Tokens]) -> CiderResult:
        sums = [
            add_up(self._similarity(prediction, each, n) for each in references) for n in ORDERS
        ]
        return CiderResult(10 * min(mean(sums) / len(references), 1.0))

    def _count(self, prediction: Tokens, references: Sequence[Tokens]) -> list[int]:
        return [int(math.ldexp(self._score(prediction, references).score, FIXED_POINT_BITS))]

    def _formula(self, sums: Sequence[int], rows: int) -> CiderResult:
        return CiderResult(sums[0] / (rows << FIXED_POINT_BITS))

    def _similarity(self, prediction: Tokens, reference: Tokens, n: int) -> float:
        ours, theirs = self._vector(prediction, n), self._vector(reference, n)
        if not (any(ours.values()) and any(theirs.values())):
            return 0.0
        product = add_up(min(ours[x], theirs[x]) * theirs[x] for x in ours if x in theirs)
        gap = ngrams(prediction, 2).total() - ngrams(reference, 2).total()
        penalty: float = math.e ** (-(gap**2) / (2 * math.pow(self.sigma, 2)))
        return product / (_norm(ours) * _norm(theirs)) * penalty

    def _vector(self, tokens: Tokens, n: int) -> Vector:
        highest = math.log(len(self._documents))
        return {
            gram: count * (highest - math.log(max(self._frequencies[gram], 1)))
            for gram, count in ngrams(tokens, n).items()
        }


def _norm(vector: Vector) -> float:
    return math.sqrt(add_up(weight**2 for weight in vector.values()))
