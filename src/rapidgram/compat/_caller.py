"""Points a drop-in's warning at the user's line."""

import sys


def level_of_caller() -> int:
    """Return the ``stacklevel`` of the nearest frame that is neither ours nor an original's."""
    from rapidgram.compat._patching.versions import MATCHED

    level, frame = 1, sys._getframe(1)
    packages = ("rapidgram", *MATCHED)
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] in packages:
        level, frame = level + 1, frame.f_back
    return level
