"""The error that the drop-ins give for a value that is not text."""

from rapidgram._rules.errors import InputTypeError, Place


class NotTextError(InputTypeError, AttributeError):
    """Also an AttributeError, which is what the originals raise and their callers catch."""


def not_text(value: object, argument: str, row: int | None = None, lead: str = "") -> NotTextError:
    problem = f"must be a str, not {type(value).__name__}"
    return NotTextError(Place(argument, row, source=lead), problem)
