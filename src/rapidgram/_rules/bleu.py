"""BLEU's options."""

import sys
from collections.abc import Iterable, Mapping, Set

from rapidgram._rules import checks
from rapidgram._rules.options import MAX_ORDER, Tokenizer, TokenOptions, token_options

SMOOTHINGS = ("none", "floor", "add-k", "exp")
MAX_WEIGHT = 1e100  # Keeps sums of weighted logarithms finite.
MIN_WEIGHT = 1e-100  # Unless 0. Far smaller ones lose their digits in a product or a quotient.


class BleuOptions(TokenOptions):
    _name = "bleu"
    max_order: int
    weights: tuple[float, ...] | None
    smoothing: str
    smoothing_value: float | None
    lowercase: bool

    def __init__(
        self,
        max_order: int = 4,
        weights: Iterable[float] | None = None,
        smoothing: str = "exp",
        smoothing_value: float | None = None,
        lowercase: bool = False,
        tokenizer: Tokenizer = "13a-unspaced",
        *,
        normalize: bool = True,
        end_id: int | Iterable[int] | None = None,
        ignore_ids: Iterable[int] | None = None,
    ) -> None:
        max_order = checks.integer("max_order", max_order, 1, MAX_ORDER)
        if weights is not None:
            weights = _weights(weights)
            if max_order not in (4, len(weights)):
                raise ValueError(f"max_order is {max_order}, but there are {len(weights)} weights")
            max_order = len(weights)
        self._freeze(
            max_order=max_order,
            weights=weights,
            smoothing=checks.choice("smoothing", smoothing, SMOOTHINGS),
            smoothing_value=_smoothing_value(smoothing, smoothing_value),
            lowercase=checks.flag("lowercase", lowercase),
            **token_options(tokenizer, normalize, end_id, ignore_ids),
        )


def _weights(weights: Iterable[float]) -> tuple[float, ...]:
    if not isinstance(weights, Iterable) or isinstance(weights, (Mapping, Set, bytes)):
        raise TypeError(f"weights must be a sequence of numbers, one an order, not {weights!r}")
    checked = tuple(_weight("a weight", weight, MAX_WEIGHT) for weight in weights)
    checks.integer("the number of weights", len(checked), 1, MAX_ORDER)
    if not any(checked):
        raise ValueError("at least one weight must be above 0")
    return checked


def _weight(name: str, value: float, largest: float) -> float:
    weight = checks.real(name, value, 0, largest)
    if 0 < weight < MIN_WEIGHT:
        raise ValueError(f"{name} must be 0 or at least {MIN_WEIGHT}, not {weight}")
    return weight


def _smoothing_value(smoothing: str, value: float | None) -> float | None:
    if smoothing == "floor":
        return 0.1 if value is None else _weight("floor's smoothing_value", value, 1)
    if smoothing == "add-k":
        largest = sys.float_info.max
        return 1.0 if value is None else _weight("add-k's smoothing_value", value, largest)
    if value is not None:
        raise ValueError(f"smoothing_value is for 'floor' and 'add-k', not for {smoothing!r}")
    return None
