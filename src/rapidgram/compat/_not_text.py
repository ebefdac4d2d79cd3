"""The error that the drop-ins give for a value that is not text."""


class NotTextError(TypeError, AttributeError):
    """Also an AttributeError, which is what the originals raise and their callers catch."""


def not_text(place: str, value: object) -> NotTextError:
    return NotTextError(f"{place} must be a str, not {type(value).__name__}")
