"""The input rules: what counts as a collection, a segment and a row's references.

The kernels take exact ``str``, ``list`` and ``tuple`` objects as they are and bring everything
else here. NumPy is imported only when an array turns up.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set

from rapidgram._typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any

    # A tuple of segments, or an integer array with one row for each.
    Rows = Any

MAX_CHARACTERS = 250_000_000
LABEL_PADDING = -100  # What PyTorch's losses pass over, and so what pads labels.


class Place:
    """Where a value stands in the caller's arguments, printed as ``references[7][1]``."""

    def __init__(self, name: str, row: int | None = None, reference: int | None = None) -> None:
        self.name, self.row, self.reference = name, row, reference

    def __str__(self) -> str:
        indices = (index for index in (self.row, self.reference) if index is not None)
        return self.name + "".join(f"[{index}]" for index in indices)


def as_rows(collection: Any, name: str) -> Rows:
    """Return a snapshot of a collection, which later changes to the caller's list cannot reach."""
    if type(collection) in (list, tuple):
        return tuple(collection)
    if isinstance(collection, str):
        raise TypeError(
            f"{name} is one string, but a collection of segments belongs here: wrap it in a list"
            + (", or call score() for one pair" if name in ("predictions", "references") else "")
        )
    items = _items(collection, Place(name), "a collection of segments")
    return items if is_id_array(items) and items.ndim > 1 else tuple(items)


def paired_rows(predictions: Any, references: Any) -> tuple[Rows, Rows]:
    same = predictions is references  # One iterator can be read only once.
    predictions = as_rows(predictions, "predictions")
    references = predictions if same else as_rows(references, "references")
    if len(predictions) != len(references):
        raise ValueError(
            f"predictions has {len(predictions)} rows but references has {len(references)}: "
            "references[i] holds the reference, or the list of references, for predictions[i]"
        )
    return predictions, references


def crossed_rows(predictions: Any, references: Any) -> tuple[Rows, Rows]:
    """Return the two collections of ``pairwise``, whose lengths are free."""
    rows = as_rows(predictions, "predictions")
    return rows, rows if references is predictions else as_rows(references, "references")


def as_text(segment: Any, place: Place) -> str:
    if not isinstance(segment, str):
        if _is_container(segment) or hasattr(segment, "__index__"):
            raise TypeError(
                f"{place} is {_describe(segment)}, not a str: one text belongs here, or with "
                "tokenizer=None (BLEU and ROUGE) its tokens or ids"
                + ("; for many, call batch() or corpus()" if place.name == "prediction" else "")
            )
        raise _refusal(segment, place, "a str")
    if len(segment) > MAX_CHARACTERS:
        raise ValueError(f"{place} is longer than the limit of {MAX_CHARACTERS:,} characters")
    return str.__str__(segment)  # A subclass's own methods must not steer the score.


def text_references(references: Any, place: Place) -> Sequence[Any]:
    """Return one row's references as a sequence. Each has yet to pass ``as_text``."""
    if isinstance(references, str):
        return (references,)
    several = tuple(_items(references, place, "a str or a sequence of them"))
    if not several:
        raise no_reference(place)
    return several


def as_tokens(segment: Any, place: Place) -> Any:
    """Return a list or tuple of tokens, or a 1-D integer array."""
    if isinstance(segment, str):
        raise TypeError(
            f"{place} is a str, but tokenizer=None takes tokens or ids: "
            "split the text, or build the metric with a tokenizer"
        )
    tokens = _items(segment, place, "a sequence of tokens or ids")
    if is_id_array(tokens) and tokens.ndim != 1:
        raise TypeError(f"{place} is a {tokens.ndim}-D array, but one segment is a 1-D array")
    if tokens is not segment and not is_id_array(tokens) and _is_array(segment):
        for index, token in enumerate(tokens):
            if _is_missing(token):
                raise TypeError(f"{place}[{index}] is {_describe(token)}, a missing value")
    return tokens


def tokenizer_output(tokens: Any, place: Place) -> Any:
    """Apply ``as_tokens`` to what the caller's tokenizer returned."""
    if isinstance(tokens, str):
        raise TypeError(
            f"the tokenizer returned a str for {place}, not tokens: split what it returns"
        )
    return as_tokens(tokens, Place(f"the tokenizer's result for {place}"))


def splitter_output(sentences: Any, place: Place) -> list[str]:
    """Check what the caller's function for sentences returned."""
    result = Place(f"the result of sentences() for {place}")
    if isinstance(sentences, str):
        raise TypeError(f"{result} is one str, not a list of them")
    items = list(_items(sentences, result, "a list of str"))
    for item in items:
        if not isinstance(item, str):
            raise TypeError(f"{result} holds an item {_describe(item)}, not a str")
    return list(map(str.__str__, items))


def token_references(references: Any, place: Place) -> Any:
    """Return one row's references as a tuple, each yet to pass ``as_tokens``, or a 2-D array."""
    if isinstance(references, str):
        return (references,)
    items = _items(references, place, "a sequence of tokens or ids, or several such")
    if is_id_array(items):
        if items.ndim > 2:
            raise TypeError(f"{place} is a {items.ndim}-D array, but one row's are 1-D or 2-D")
        return items if items.ndim == 2 else (items,)
    first = next((item for item in items if item is not None), ())
    if items and (isinstance(first, (list, tuple, range, Iterator)) or _is_array(first)):
        return tuple(items)
    return (references if _is_array(references) else items,)


def is_id_array(items: Any) -> bool:
    """Tell the arrays that this module returns from its lists and tuples."""
    return not isinstance(items, (list, tuple))


def no_reference(place: Place) -> ValueError:
    return ValueError(f"{place} holds no reference: every prediction needs at least one")


def unstated_padding(place: Place, ids: Any) -> ValueError:
    return ValueError(
        f"{place} is a {ids.ndim}-D array, whose rows may be padded: say which ids are padding "
        "with end_id=... or ignore_ids=[...], or with ignore_ids=() that none are"
    )


def too_long(place: Place, limit: int) -> ValueError:
    return ValueError(f"{place} has more than {limit:,} tokens, the limit for this metric")


def unhashable(token: object, place: Place) -> TypeError:
    return TypeError(f"{place} holds a token {_describe(token)}, but tokens must be hashable")


def _items(value: Any, place: Place, expected: str) -> Any:
    """Return the items of a container by position: a list, a tuple or an integer array."""
    if type(value) in (list, tuple):
        return value
    if not _is_container(value):
        raise _refusal(value, place, expected)
    return _convert_array(value, place) if _is_array(value) else list(value)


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


def _convert_array(value: Any, place: Place) -> Any:
    import numpy

    if hasattr(value, "to_pylist") and getattr(value, "null_count", None):
        return value.to_pylist()  # On the way to NumPy, Arrow can put another row's value there.
    try:
        array = numpy.asanyarray(value)
    except (TypeError, ValueError, RuntimeError) as error:
        raise TypeError(f"{place} cannot be read as an array: {error}") from error
    if type(array) is not numpy.ndarray and numpy.ma.is_masked(array):
        raise TypeError(f"{place} has masked items: fill them, and name the filler in ignore_ids")
    if array.dtype.kind in "iu":
        return numpy.asarray(array)
    if array.dtype.kind in "OSTU" or not array.size:
        items = array.tolist()
        if items and getattr(items[0], "dtype", None) == numpy.float64:
            _refuse_nan(items, place)  # One null in Arrow's lists of ids makes floats of them all.
        return items
    _refuse_nan(array, place)
    raise TypeError(f"{place} is an array of {array.dtype}, but token ids are integers")


def _refuse_nan(rows: Any, place: Place) -> None:
    import numpy

    for index, row in enumerate(rows):
        if numpy.any(row != row):
            raise TypeError(
                f"{place}[{index}] {'holds' if row.ndim else 'is'} NaN, a missing value"
            )


def _refusal(value: Any, place: Place, expected: str) -> TypeError:
    advice = ""
    if isinstance(value, (bytes, bytearray)):
        advice = ": decode it first"
    elif _is_table(value):
        advice = ": pass one column"
    elif isinstance(value, (Mapping, Set)):
        advice = ": items are read by position, so pass a list"
    return TypeError(f"{place} is {_describe(value)}, not {expected}{advice}")


def _is_missing(value: Any) -> bool:
    is_nan = isinstance(value, float) and value != value
    return value is None or is_nan or type(value).__name__ == "NAType"  # The last is pandas'.


def _describe(value: Any) -> str:
    if _is_missing(value):
        return "NaN" if isinstance(value, float) else str(value)
    return f"of type {type(value).__name__}"
