"""How the commands that stand in for the script and for files2rouge end."""

import sys
import warnings
from collections.abc import Callable


def exit_status(program: str, work: Callable[[], object]) -> int:
    """Do the work, with each warning and any error in the input as one line on stderr."""
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_, **__: print(
            f"{program}: warning: {message}", file=sys.stderr
        )
        try:
            work()
        except (OSError, OverflowError, ValueError) as error:
            print(f"{program}: error: {error}", file=sys.stderr)
            return 1
    return 0
