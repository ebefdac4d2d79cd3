"""Arrays, tensors and columns, read through NumPy without letting a null slip by."""

from collections.abc import Iterable
from typing import Any

import numpy

from rapidgram._rules.errors import InputTypeError, Place, describe, is_missing


def array_items(value: Any, place: Place, index: str) -> Any:
    """Return an integer array, or else a list. ``index`` is the field of a place for the items."""
    if hasattr(value, "to_pylist") and getattr(value, "null_count", None):
        return value.to_pylist()  # On the way to NumPy, Arrow can put another row's value there.
    try:
        array = numpy.asanyarray(value)
    except (TypeError, ValueError, RuntimeError) as error:
        raise InputTypeError(place, f"cannot be read as an array: {error}") from error
    if type(array) is not numpy.ndarray and numpy.ma.is_masked(array):
        problem = "has masked items: fill them, and name the filler in ignore_ids"
        raise InputTypeError(place, problem)
    has_fixed_size = getattr(getattr(value, "type", None), "list_size", 0)
    if has_fixed_size and array.size and array[0].dtype.kind in "iu":
        array = numpy.stack(list(array))  # Arrow's lists of one fixed size are a 2-D array.
    if array.dtype.kind in "iu":
        return numpy.asarray(array)
    if array.dtype.kind in "OSTU" or not array.size:
        items = array.tolist()
        # One null in Arrow's lists of ids makes floats of them all.
        if items and getattr(items[0], "dtype", None) == numpy.float64:
            _refuse_nan(items, place, index)
        return items
    _refuse_nan(array, place, index)
    raise InputTypeError(place, f"is an array of {array.dtype}, but token ids are integers")


def refuse_missing(tokens: Iterable[object], place: Place) -> None:
    for number, token in enumerate(tokens):
        if is_missing(token):
            problem = f"is {describe(token)}, a missing value"
            raise InputTypeError(place.replace(item=number), problem)


def _refuse_nan(items: Any, place: Place, index: str) -> None:
    for number, item in enumerate(items):
        if numpy.any(item != item):
            problem = f"{'holds' if item.ndim else 'is'} NaN, a missing value"
            raise InputTypeError(place.replace(**{index: number}), problem)
