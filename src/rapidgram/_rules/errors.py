"""The errors for bad input. Each holds its place as data, and makes its message from that."""

from __future__ import annotations

from rapidgram._typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any


class Place:
    """Where a value stands in the caller's arguments, printed as ``references[7][1]``.

    ``item`` is a position inside one segment. ``source`` leads in if the value was only made from
    what stands there, as in "the tokenizer's result for".
    """

    def __init__(
        self,
        argument: str,
        row: int | None = None,
        reference: int | None = None,
        item: int | None = None,
        source: str = "",
    ) -> None:
        self.argument, self.row, self.reference = argument, row, reference
        self.item, self.source = item, source

    def replace(self, **fields: Any) -> Place:
        return Place(**vars(self) | fields)

    def __str__(self) -> str:
        indices = (index for index in (self.row, self.reference, self.item) if index is not None)
        return f"{self.source} {self.argument}".lstrip() + "".join(f"[{i}]" for i in indices)


class InputError(Exception):
    """``hint`` is advice about the argument that ``place`` names, so it goes with that name."""

    def __init__(self, place: Place, problem: str, hint: str = "") -> None:
        self.problem, self.hint = problem, hint
        self._move(place)

    @property
    def argument(self) -> str:
        return self.place.argument

    @property
    def row(self) -> int | None:
        return self.place.row

    def rename(self, plural: str, singular: str = "") -> None:
        """Use the caller's names for the arguments that the kernels know as the predictions."""
        names = {"predictions": plural, "prediction": singular}
        if self.place.argument in names:
            self.hint = ""
            self._move(self.place.replace(argument=names[self.place.argument]))

    def _move(self, place: Place) -> None:
        self.place = place
        self.args = (f"{place} {self.problem}{self.hint and '; '}{self.hint}",)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.place, self.problem, self.hint), vars(self)


class InputTypeError(InputError, TypeError):
    pass


class InputValueError(InputError, ValueError):
    pass


class InputKeyError(InputError, KeyError):
    pass


def no_reference(place: Place) -> InputError:
    return InputValueError(place, "holds no reference: every prediction needs at least one")


def unstated_padding(place: Place, dimensions: int) -> InputError:
    return InputValueError(
        place,
        f"is a {dimensions}-D array, whose rows may be padded: say which ids are padding with "
        "ignore_ids=[...] and end_id=..., or with ignore_ids=() that none are",
    )


def too_long(place: Place, limit: int) -> InputError:
    return InputValueError(place, f"has more than {limit:,} tokens, the limit for this metric")


def unhashable(token: object, place: Place) -> InputError:
    return InputTypeError(place, f"holds a token {describe(token)}, but tokens must be hashable")


def describe(value: object) -> str:
    if is_missing(value):
        return "NaN" if isinstance(value, float) else str(value)
    return f"of type {type(value).__name__}"


def is_missing(value: object) -> bool:
    is_nan = isinstance(value, float) and value != value
    return value is None or is_nan or type(value).__name__ == "NAType"  # The last is pandas'.
