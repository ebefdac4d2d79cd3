"""Checks of single option values. Each returns the value in its plain form or names the fault."""

from __future__ import annotations

import operator
import os
import sys

from rapidgram._typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Collection
    from typing import Any

INFINITY = float("inf")


def flag(name: str, value: object) -> bool:
    if value not in (True, False):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def integer(name: str, value: Any, low: float = -INFINITY, high: float = INFINITY) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    number = operator.index(value)
    _check_range(name, number, low, high)
    return number


def real(name: str, value: Any, low: float, high: float = INFINITY) -> float:
    if isinstance(value, bool) or not hasattr(value, "__float__"):
        raise TypeError(f"{name} must be a number, not {value!r}")
    number = float(value)
    _check_range(name, number, low, high)
    return number


def choice(name: str, value: object, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")
    return str(value)


def text_only(metric: type, options: dict[str, Any]) -> None:
    """A one-call function tells one text from a corpus by its being a ``str``."""
    if options.get("tokenizer", "") is None:
        raise TypeError(
            "this function takes text only: for tokens or ids, "
            f"call score() or corpus() on {metric.__name__}(tokenizer=None)"
        )


def worker_count(workers: int) -> int:
    """Return the most threads that a call may use; -1 is every core open to this process."""
    count = integer("workers", workers)
    if count == -1:
        return os.process_cpu_count() or 1
    if count < 1:
        raise ValueError(f"workers must be at least 1, or -1 for every core, not {count}")
    return min(count, sys.maxsize)


def _check_range(name: str, number: float, low: float, high: float) -> None:
    if not low <= number <= high:
        allowed = f"at least {low}" if high == INFINITY else f"from {low} to {high}"
        raise ValueError(f"{name} must be {allowed}, not {number}")
