"""``python -m rapidgram.compat.rouge155`` takes the place of ``perl ROUGE-1.5.5.pl``."""

import sys

from rapidgram.compat.rouge155._script.command import USAGE, output_of
from rapidgram.compat.rouge155._script.exits import exit_status


def main(arguments: list[str]) -> int:
    if not arguments:
        print(USAGE, end="", file=sys.stderr)
        return 2
    return exit_status("rouge155", lambda: sys.stdout.write(output_of(arguments)))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
