"""``python -m rapidgram.compat.rouge155`` takes the place of ``perl ROUGE-1.5.5.pl``."""

import os
import sys
import warnings

from rapidgram.compat.rouge155._lexicon import TABLE
from rapidgram.compat.rouge155._script.command import USAGE, output_of
from rapidgram.compat.rouge155._script.exits import exit_status
from rapidgram.compat.rouge155._script.options import parse_as_script


def main(arguments: list[str]) -> int:
    if not arguments:
        print(USAGE, end="", file=sys.stderr)
        return 2
    if arguments in (["-H"], ["--help"]):
        arguments = ["-h"]
    return exit_status("rouge155", lambda: _print_output(arguments))


def _print_output(arguments: list[str]) -> None:
    options = parse_as_script(arguments)
    folder = options.data_folder
    if "-m" in options.scoring_flags and folder and not os.path.isfile(os.path.join(folder, TABLE)):
        warnings.warn(f"{folder} has no {TABLE}, so -m uses the full table", stacklevel=1)
    if options.all_systems and len(options.operands) == 2 and not options.list_format:
        warnings.warn(f"{options.operands[1]} has no effect after the configuration", stacklevel=1)
    sys.stdout.write(output_of(options))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
