"""``python -m rapidgram.compat.files2rouge`` takes the place of the ``files2rouge`` command."""

import sys

from rapidgram.compat.files2rouge import main
from rapidgram.compat.rouge155._script.exits import exit_status

if __name__ == "__main__":
    sys.exit(exit_status("files2rouge", main))
