"""Rewrite ``rapidgram/_categories.py`` from the installed ``regex`` package.

sacreBLEU's ``intl`` tokenizer takes its character classes from ``regex``, whose Unicode version
is newer than the interpreter's. Run this when the pinned ``regex`` changes.
"""

import sys
import textwrap
from importlib.metadata import version
from pathlib import Path

import regex

CATEGORIES = {"PUNCTUATION": "P", "SYMBOLS": "S", "NUMBERS": "N"}
TARGET = Path(__file__).parents[1] / "src" / "rapidgram" / "_categories.py"


def ranges(category: str) -> str:
    everything = "".join(map(chr, range(sys.maxunicode + 1)))
    runs = (run.span() for run in regex.finditer(rf"\p{{{category}}}+", everything))
    return " ".join(
        f"{start:X}-{stop - 1:X}" if stop - start > 1 else f"{start:X}" for start, stop in runs
    )


def main() -> None:
    header = (
        f'"""The categories of the ``intl`` tokenizer, as regex {version("regex")} has them.\n\n'
        "Hexadecimal code points and inclusive ranges, written by tools/freeze_categories.py.\n"
        '"""\n'
    )
    tables = [
        f'{name} = """\n{textwrap.fill(ranges(category), 100, break_on_hyphens=False)}\n"""\n'
        for name, category in CATEGORIES.items()
    ]
    TARGET.write_text("\n".join([header, *tables]), encoding="utf-8")


if __name__ == "__main__":
    main()
