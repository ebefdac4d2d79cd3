"""BLEU (Papineni et al., 2002), with the smoothings of Chen and Cherry (2014)."""

import math
from collections import Counter
from collections.abc import Sequence

from rapidgram._rules.bleu import BleuOptions
from rapidgram.reference._counting import Grams, add_up, ngrams
from rapidgram.reference._metric import TokenMetric
from rapidgram.reference._segments import Tokens
from rapidgram.results import BleuResult


class Bleu(BleuOptions, TokenMetric[BleuResult]):
    """The geometric mean of clipped n-gram precisions, times a penalty for brevity."""

    def _width(self) -> int:
        return 2 + 2 * self.max_order

    def _count(self, prediction: Tokens, references: Sequence[Tokens]) -> list[int]:
        counts, totals = [], []
        for n in range(1, self.max_order + 1):
            predicted = ngrams(prediction, n)
            most_in_one_reference: Grams = Counter()
            for reference in references:
                most_in_one_reference |= ngrams(reference, n)
            counts.append((predicted & most_in_one_reference).total())
            totals.append(predicted.total())
        lengths = sorted(map(len, references))  # The shorter wins a tie.
        closest = min(lengths, key=lambda length: abs(length - len(prediction)))
        return [len(prediction), closest, *counts, *totals]

    def _formula(self, sums: Sequence[int], rows: int) -> BleuResult:
        prediction_length, reference_length, *orders = sums
        counts, totals = tuple(orders[: self.max_order]), tuple(orders[self.max_order :])
        precisions = self._smoothed_precisions(counts, totals) if any(counts) else []
        penalty = _brevity_penalty(prediction_length, reference_length)
        return BleuResult(
            penalty * _geometric_mean(precisions, self.weights or [1.0] * self.max_order),
            (*precisions, *[0.0] * (self.max_order - len(precisions))),
            counts,
            totals,
            penalty,
            prediction_length,
            reference_length,
        )

    def _smoothed_precisions(self, counts: Sequence[int], totals: Sequence[int]) -> list[float]:
        """Return the precisions up to the first order that, once smoothed, has no n-gram."""
        value = self.smoothing_value or 0.0
        precisions = []
        divisor = 1.0
        for n, (count, total) in enumerate(zip(counts, totals, strict=True), 1):
            added = value if self.smoothing == "add-k" and n > 1 else 0.0
            if total + added == 0:
                break
            if count == 0 and self.smoothing == "exp":
                divisor *= 2
                precisions.append(1 / (divisor * total))
            elif count == 0 and self.smoothing == "floor":
                precisions.append(value / total)
            else:
                precisions.append((count + added) / (total + added))
        return precisions


def _brevity_penalty(prediction_length: int, reference_length: int) -> float:
    if prediction_length >= reference_length:
        return 1.0
    return math.exp(1 - reference_length / prediction_length) if prediction_length else 0.0


def _geometric_mean(values: Sequence[float], weights: Sequence[float]) -> float:
    terms = [(weight, value) for weight, value in zip(weights, values, strict=False) if weight]
    if not terms or any(value == 0 for _, value in terms):
        return 0.0
    logarithms = add_up(weight * math.log(value) for weight, value in terms)
    return math.exp(logarithms / add_up(weight for weight, _ in terms))
