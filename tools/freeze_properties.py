"""Rewrite ``_unicode/properties.py`` from the Unicode data in the installed ``regex`` package.

It has the properties that ``unicodedata`` lacks, and sacreBLEU's ``intl`` tokenizer takes its
categories from it. Run this when the pinned ``regex`` changes.
"""

import sys
import textwrap
import unicodedata
from importlib.metadata import version
from pathlib import Path

import regex
from regex._regex_core import PROPERTIES

TARGET = Path(__file__).parents[1] / "src" / "rapidgram" / "_unicode" / "properties.py"
EVERYTHING = "".join(map(chr, range(sys.maxunicode + 1)))

# Annex 14 lets a line break between such letters, because their scripts put no space there.
BREAKS_WITHOUT_SPACE = r"[\p{lb=ID}\p{lb=CJ}\p{lb=SA}\p{lb=AK}\p{lb=AP}\p{lb=AS}\p{Ideographic}]"
# These run their words together too, though Annex 14 has no rule for them.
OTHER_UNSPACED_SCRIPTS = ["Bugi", "Egyp", "Hluw", "Marc", "Sidd", "Xsux"]
# No property marks a word separator, but its name does.
SEPARATOR_NAMES = (
    r"WORD ?(SEPARATOR|SPACE|DIVIDER)|(INTERSYLLABIC|DELIMITER|MARK|NYIS|LONG) TSHEG(?! SHAD)"
    r"|^RUNIC \w+ PUNCTUATION|^\w+ DOT PUNCTUATION|^TRICOLON|^RING POINT"
)


def matching(pattern: str, text: str = EVERYTHING) -> str:
    return "".join(regex.findall(f"(?V1){pattern}", text))


def unspaced_scripts() -> str:
    """Match the scripts most of whose letters need no space between words."""
    letters = matching(r"\p{L}")
    scripts = list(OTHER_UNSPACED_SCRIPTS)
    for script in {number: name for name, number in PROPERTIES["SCRIPT"][1].items()}.values():
        own = matching(rf"\p{{sc={script}}}", letters)
        if 2 * len(matching(BREAKS_WITHOUT_SPACE, own)) > len(own):
            scripts.append(script)
    members = "".join(rf"\p{{sc={script}}}" for script in scripts)
    return rf"[{members}--\p{{Sk}}]"  # Phonetic Latin text borrows Bopomofo's tone marks.


def word_separators() -> str:
    marks = matching(r"\p{Po}")
    named = (mark for mark in marks if regex.search(SEPARATOR_NAMES, unicodedata.name(mark, "")))
    return f"[{''.join(named)}]"


def tables() -> list[tuple[str, str, str]]:
    """Each table's name, its pattern and what it holds."""
    return [
        ("UNSPACED_SCRIPTS", unspaced_scripts(), "The scripts that are written without spaces."),
        ("WORD_SEPARATORS", word_separators(), "What some scripts write in place of a space."),
        (
            "SENTENCE_MARKS",
            r"[\p{Sentence_Terminal}[\p{Terminal_Punctuation}&&[\p{Tibetan}\p{Thai}\p{Hebrew}]]]",
            "Sentence_Terminal, and the closing marks of the scripts that it leaves out.",
        ),
        ("CLOSERS", r"""[\p{Pe}\p{Pf}"']""", "Closing brackets and quotation marks."),
        ("PUNCTUATION", r"\p{P}", 'This and the next two are the categories of "intl".'),
        ("SYMBOLS", r"\p{S}", ""),
        ("NUMBERS", r"\p{N}", ""),
    ]


def source_of(name: str, pattern: str, comment: str) -> str:
    runs = (run.span() for run in regex.finditer(f"(?V1){pattern}+", EVERYTHING))
    ranges = " ".join(
        f"{start:X}-{stop - 1:X}" if stop - start > 1 else f"{start:X}" for start, stop in runs
    )
    table = f'{name} = """\n{textwrap.fill(ranges, 100, break_on_hyphens=False)}\n"""\n'
    return f"# {comment}\n{table}" if comment else table


def main() -> None:
    header = (
        f'"""Character sets from Unicode\'s data, as regex {version("regex")} has it.\n\n'
        "Hexadecimal code points and inclusive ranges, written by tools/freeze_properties.py.\n"
        '"""\n'
    )
    sources = [source_of(*table) for table in tables()]
    TARGET.write_text("\n".join([header, *sources]), encoding="utf-8")


if __name__ == "__main__":
    main()
