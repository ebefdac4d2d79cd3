"""Drop-ins: ``rapidgram.compat.<name>`` mirrors the package ``<name>``, number for number.

Change the import line, or, for code that you do not own, call ``patch()`` or run the program with
``python -m rapidgram.compat``.
"""

TYPE_CHECKING = False

if TYPE_CHECKING:
    from rapidgram.compat._patching.report import PatchReport


def patch() -> "PatchReport":  # noqa: UP037 (only a type checker imports it)
    """Make the installed originals use our versions, here and in Python processes started later.

    A call that our version refuses is repeated on the original. Call ``patch()`` before the code
    that imports them: a name already taken with ``from ... import`` stays the original's. It
    imports no original itself. The report that it returns lists such names, what was replaced,
    what will be on import, and what was skipped.
    """
    from rapidgram.compat import _patching
    from rapidgram.compat._patching.report import report

    _patching.patch()
    return report()


def unpatch() -> None:
    """Undo ``patch()``."""
    from rapidgram.compat import _patching

    _patching.unpatch()
