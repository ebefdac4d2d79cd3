"""The type of an n-gram precision."""

import fractions
from typing import Any


class Fraction(fractions.Fraction):
    """A fraction whose ``numerator`` and ``denominator`` stay as given: 2 matches of 4 n-grams."""

    _terms: tuple[int, int] | None = None

    def __new__(
        cls, numerator: Any = 0, denominator: Any = None, _normalize: bool = False
    ) -> Fraction:
        self = super().__new__(cls, numerator, denominator)
        if denominator is not None and not _normalize:
            self._terms = numerator, denominator
        return self

    @property
    def numerator(self) -> int:
        return (self._terms or self.as_integer_ratio())[0]

    @property
    def denominator(self) -> int:
        return (self._terms or self.as_integer_ratio())[1]

    def __eq__(self, other: object) -> bool:
        # The inherited test takes the other side's terms to be reduced.
        if isinstance(other, Fraction):
            return self.as_integer_ratio() == other.as_integer_ratio()
        return super().__eq__(other)

    def __hash__(self) -> int:  # type: ignore[override]
        return super().__hash__()

    def __reduce__(self) -> tuple[type[Fraction], tuple[int, int]]:
        return type(self), (self.numerator, self.denominator)

    def __copy__(self) -> Fraction:
        return self

    def __deepcopy__(self, memo: object) -> Fraction:
        return self
