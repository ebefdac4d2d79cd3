"""The input rules: what counts as a collection, a segment and a row's references.

The kernels take exact ``str``, ``list`` and ``tuple`` objects as they are and bring everything
else here. NumPy is imported only when an array turns up.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set

from rapidgram._rules.errors import InputTypeError, InputValueError, Place, describe, no_reference
from rapidgram._typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any

    # A tuple of segments, or an integer array with one row for each.
    Rows = Any

MAX_CHARACTERS = 250_000_000
LABEL_PADDING = -100  # What PyTorch's losses pass over, and so what pads labels.


def as_rows(collection: Any, name: str) -> Rows:
    """Return a snapshot of a collection, which later changes to the caller's list cannot reach."""
    if type(collection) in (list, tuple):
        return tuple(collection)
    if isinstance(collection, str):
        raise InputTypeError(
            Place(name),
            "is one string, but a collection of segments belongs here: wrap it in a list"
            + (", or call score() for one pair" if name in ("predictions", "references") else ""),
        )
    items = _items(collection, Place(name), "a collection of segments", "row")
    return items if is_id_array(items) and items.ndim > 1 else tuple(items)


def paired_rows(predictions: Any, references: Any, name: str = "predictions") -> tuple[Rows, Rows]:
    same = predictions is references  # One iterator can be read only once.
    predictions = as_rows(predictions, name)
    references = predictions if same else as_rows(references, "references")
    if len(predictions) != len(references):
        raise ValueError(
            f"{name} has {len(predictions)} rows but references has {len(references)}: "
            f"references[i] holds the reference, or the list of references, for {name}[i]"
        )
    return predictions, references


def crossed_rows(predictions: Any, references: Any) -> tuple[Rows, Rows]:
    """Return the two collections of ``pairwise``, whose lengths are free."""
    rows = as_rows(predictions, "predictions")
    return rows, rows if references is predictions else as_rows(references, "references")


def as_text(segment: Any, place: Place) -> str:
    if not isinstance(segment, str):
        if _is_container(segment) or hasattr(segment, "__index__"):
            raise InputTypeError(
                place,
                f"is {describe(segment)}, not a str: one text belongs here, or with tokenizer=None "
                "its tokens or ids",
                hint="for many, call batch() or corpus()" if place.argument == "prediction" else "",
            )
        raise _refusal(segment, place, "a str")
    if len(segment) > MAX_CHARACTERS:
        raise InputValueError(place, f"is longer than the limit of {MAX_CHARACTERS:,} characters")
    return str.__str__(segment)  # A subclass's own methods must not steer the score.


def text_references(references: Any, place: Place) -> Sequence[Any]:
    """Return one row's references as a sequence. Each has yet to pass ``as_text``."""
    if isinstance(references, str):
        return (references,)
    several = tuple(_items(references, place, "a str or a sequence of them", "reference"))
    if not several:
        raise no_reference(place)
    return several


def as_tokens(segment: Any, place: Place) -> Any:
    """Return a list or tuple of tokens, or a 1-D integer array."""
    if isinstance(segment, str):
        raise InputTypeError(
            place,
            "is a str, but tokenizer=None takes tokens or ids: "
            "split the text, or build the metric with a tokenizer",
        )
    tokens = _items(segment, place, "a sequence of tokens or ids", "item")
    if is_id_array(tokens) and tokens.ndim != 1:
        raise InputTypeError(place, f"is a {tokens.ndim}-D array, but one segment is a 1-D array")
    if tokens is not segment and not is_id_array(tokens) and _is_array(segment):
        from rapidgram._rules.arrays import refuse_missing

        refuse_missing(tokens, place)
    return tokens


def tokenizer_output(tokens: Any, place: Place) -> Any:
    """Apply ``as_tokens`` to what the caller's tokenizer returned."""
    if isinstance(tokens, str):
        result = place.replace(source="the tokenizer returned a str for")
        raise InputTypeError(result, "in place of tokens: split what it returns")
    return as_tokens(tokens, place.replace(source="the tokenizer's result for"))


def splitter_output(sentences: Any, place: Place) -> list[str]:
    """Check what the caller's function for sentences returned."""
    result = place.replace(source="the result of sentences() for")
    if isinstance(sentences, str):
        raise InputTypeError(result, "is one str, not a list of them")
    items = list(_items(sentences, result, "a list of str", "item"))
    for item in items:
        if not isinstance(item, str):
            raise InputTypeError(result, f"holds an item {describe(item)}, not a str")
    return list(map(str.__str__, items))


def token_references(references: Any, place: Place) -> Any:
    """Return one row's references as a tuple, each yet to pass ``as_tokens``, or a 2-D array."""
    if isinstance(references, str):
        return (references,)
    items = _items(references, place, "a sequence of tokens or ids, or several such", "item")
    if is_id_array(items):
        if items.ndim > 2:
            raise InputTypeError(place, f"is a {items.ndim}-D array, but one row's are 1-D or 2-D")
        return items if items.ndim == 2 else (items,)
    items = tuple(items)  # Another thread may change a list between two looks at it.
    first = next((item for item in items if item is not None), ())
    if items and (isinstance(first, (list, tuple, range, Iterator)) or _is_array(first)):
        return items
    return (references if _is_array(references) else items,)


def is_id_array(items: Any) -> bool:
    """Tell the arrays that this module returns from its lists and tuples."""
    return not isinstance(items, (list, tuple))


def _items(value: Any, place: Place, expected: str, index: str) -> Any:
    """Return the items of a container by position: a list, a tuple or an integer array.

    ``index`` is the field of a place that numbers them.
    """
    if type(value) in (list, tuple):
        return value
    if not _is_container(value):
        raise _refusal(value, place, expected)
    if type(value).__name__ == "Column" and type(value).__module__.startswith("datasets."):
        return _items(value[:], place, expected, index)  # Row by row, it is ten times slower.
    if not _is_array(value):
        return list(value)
    from rapidgram._rules.arrays import array_items

    return array_items(value, place, index)


def _is_container(value: Any) -> bool:
    if isinstance(value, (bytes, bytearray, Mapping, Set)) or _is_table(value):
        return False
    if hasattr(value, "__array__"):
        return _is_array(value)
    return isinstance(value, Iterable) or hasattr(value, "__getitem__") or _is_array(value)


def _is_table(value: Any) -> bool:
    return hasattr(type(value), "columns") or hasattr(type(value), "column_names")


def _is_array(value: Any) -> bool:
    if isinstance(value, (str, int, bytes, bytearray)):
        return False
    if hasattr(value, "__array__"):
        return getattr(value, "ndim", 1) != 0
    try:
        return memoryview(value).ndim != 0
    except TypeError:
        return False


def _refusal(value: Any, place: Place, expected: str) -> InputTypeError:
    advice = ""
    if isinstance(value, (bytes, bytearray)):
        advice = ": decode it first"
    elif _is_table(value):
        advice = ": pass one column"
    elif isinstance(value, (Mapping, Set)):
        advice = ": items are read by position, so pass a list"
    return InputTypeError(place, f"is {describe(value)}, not {expected}{advice}")
