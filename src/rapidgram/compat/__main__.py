"""Runs an unchanged program with the installed originals patched."""

import os
import sys

from rapidgram.compat import patch

USAGE = """\
usage: python -m rapidgram.compat SCRIPT [ARGUMENT ...]
       python -m rapidgram.compat -m MODULE [ARGUMENT ...]

Run a Python program, and the Python processes that it starts, with the installed nltk, sacrebleu,
rouge-score, rouge, rouge-chinese, rouge-metric and evaluate using rapidgram's drop-ins."""


def main(arguments: list[str]) -> int:
    if not arguments:
        print(USAGE, file=sys.stderr)
        return 2
    if arguments[0] in ("-h", "--help"):
        print(USAGE)
        return 0

    # A new interpreter inherits the patch, and gives the program a __main__ of its own.
    patch()
    command = [sys.executable, *arguments]
    if sys.platform == "win32":  # There, exec would return to the shell at once.
        import subprocess

        return subprocess.call(command)
    os.execv(sys.executable, command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
