"""The counts and the arithmetic that the metrics have in common."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence

Grams = Counter[tuple[Hashable, ...]]


def ngrams(tokens: Sequence[Hashable], n: int) -> Grams:
    return Counter(tuple(tokens[start : start + n]) for start in range(len(tokens) - n + 1))


def skip_bigrams(tokens: Sequence[Hashable], gap: int | None) -> Grams:
    """Count the pairs in sentence order with at most ``gap`` tokens between them."""
    reach = len(tokens) if gap is None else gap + 1
    return Counter(
        (first, second)
        for start, first in enumerate(tokens, 1)
        for second in tokens[start : start + reach]
    )


def f_measure(precision: float, recall: float, beta: float) -> float:
    weight = beta * beta
    if math.isinf(weight):
        return recall
    denominator = weight * precision + recall
    return min(1.0, (1 + weight) * precision * recall / denominator) if denominator else 0.0


def add_up(values: Iterable[float]) -> float:
    """Add from left to right, as the kernels do. ``sum`` would make up for rounding."""
    total = 0.0
    for value in values:
        total += value
    return total


def mean(values: Sequence[float]) -> float:
    return add_up(values) / len(values) if values else 0.0
