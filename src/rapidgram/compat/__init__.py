"""Drop-ins: ``rapidgram.compat.<name>`` mirrors the package ``<name>``, number for number.

Change the import line, or, for code that you do not own, call ``patch()`` or run the program with
``python -m rapidgram.compat``.
"""


def patch() -> None:
    """Make the installed originals use our versions, here and in Python processes started later.

    Call it before the code that imports them: a name already taken with ``from ... import`` stays
    the original's. It imports no original itself. One of another minor version than we match is
    left alone, with a warning.
    """
    from rapidgram.compat import _patching

    _patching.patch()


def unpatch() -> None:
    """Undo ``patch()``."""
    from rapidgram.compat import _patching

    _patching.unpatch()
