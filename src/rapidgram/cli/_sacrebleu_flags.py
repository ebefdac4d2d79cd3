"""What keeps a script that was written for sacreBLEU's command from being misread."""

from __future__ import annotations

import argparse
from collections.abc import Iterator, Sequence

from rapidgram._typing import TYPE_CHECKING
from rapidgram.cli._errors import UserError

if TYPE_CHECKING:
    from typing import Any

OTHER_WAY = "run sacreBLEU on our kernels, with python -m rapidgram.compat -m sacrebleu"
MISSING_TOKENIZERS = ("ja-mecab", "ko-mecab", "spm", "flores101", "flores200", "spBLEU-1K")

_FOR_TEST_SETS = """
-t --test-set -ol --origlang --subset --download --echo --list -d --detail --cite --citation
"""
_SHARED = """
--help --version --input --num-refs --encoding --language-pair --metrics --sentence-level
--smooth-method --smooth-value --tokenize --lowercase --force --chrf-char-order --chrf-word-order
--chrf-beta --chrf-whitespace --chrf-lowercase --chrf-eps-smoothing --ter-case-sensitive
--ter-asian-support --ter-no-punct --ter-normalized --confidence --confidence-n --paired-ar
--paired-bs --paired-ar-n --paired-bs-n --paired-jobs --quiet --short --score-only --width
--no-color --format
"""


class _Refusal(argparse.Action):
    def __call__(self, parser: Any, options: Any, values: Any, flag: str | None = None) -> None:
        raise UserError(
            f"{flag} is for sacreBLEU's test sets, which are not downloaded here: "
            f"name the reference files, or {OTHER_WAY}"
        )


def add_refused_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(*_FOR_TEST_SETS.split(), nargs="*", action=_Refusal, help=argparse.SUPPRESS)


def spelled_out(arguments: Sequence[str]) -> Iterator[str]:
    """Expand each abbreviation as sacreBLEU would, even if a flag of our own starts the same."""
    flags = f"{_SHARED} {_FOR_TEST_SETS}".split()
    for argument in arguments:
        name, equals, value = argument.partition("=")
        found = [flag for flag in flags if flag.startswith(name)] if name.startswith("--") else []
        yield found[0] + equals + value if len(found) == 1 else argument
