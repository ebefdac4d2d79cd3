"""Write the table of character traits that the kernels compile in. ``setup.py`` runs this.

It is made at build time because categories and normal forms follow the interpreter's Unicode
version, as ``str.lower`` and ``str.split`` do. ``words/unicode.pxd`` explains each trait.
"""

import runpy
import sys
import unicodedata
from collections.abc import Iterable
from pathlib import Path

TABLES = Path("src", "rapidgram", "_unicode")
SOURCES = [TABLES / "scripts.py", TABLES / "properties.py", Path("tools", "unicode_traits.py")]
BLOCK = 128
FLAT = 0x10000  # Below this, a code point is its own index.

# The traits that do not follow the interpreter, and the tables in SOURCES that make up each.
FROZEN = {
    "MEANINGLESS": ["MEANINGLESS"],
    "UNSPACED": ["UNSPACED_SCRIPTS", "SHARED_BY_UNSPACED"],
    "WORD_SEPARATOR": ["WORD_SEPARATORS"],
    "WMT_CHINESE": ["WMT_CHINESE"],
    "TERCOM_ASIAN": ["TERCOM_HAN", "TERCOM_ASIAN_MARKS"],
    "TERCOM_ASIAN_MARK": ["TERCOM_ASIAN_MARKS"],
    "INVISIBLE": ["INVISIBLE"],
    "FULL_WIDTH": ["FULL_WIDTH"],
    "PUNCTUATION": ["PUNCTUATION"],
    "SYMBOL": ["SYMBOLS"],
    "NUMBER": ["NUMBERS"],
    "LINE_BREAK": ["LINE_BREAKS"],
    "END_MARK": ["SENTENCE_MARKS", "DOUBTFUL_MARKS"],
    "CLOSER": ["CLOSERS"],
    "DOUBTFUL_MARK": ["DOUBTFUL_MARKS"],
    "CONTINUER": ["CONTINUERS"],
    "UNMARKED_SCRIPT": ["UNMARKED_SCRIPTS"],
}


def composition_traits(assigned: list[str]) -> dict[str, set[int]]:
    """The traits behind the quick check for NFC (Unicode Standard Annex 15)."""
    decomposed = {char: unicodedata.normalize("NFD", char) for char in assigned}
    composites = [char for char, parts in decomposed.items() if parts != char]
    excluded = {char for char in composites if not unicodedata.is_normalized("NFC", char)}
    recipes = [decomposed[char] for char in composites if char not in excluded]
    tails = {part for parts in recipes for part in parts[1:]}
    combining = {ord(char) for char in assigned if unicodedata.combining(char)}
    heads = {ord(char) for char in [*composites, *(parts[0] for parts in recipes)]}
    # The kernels rely on this order: each of the first two bits meets the bit two places up.
    return {
        "COMPOSES_BACKWARD": {ord(char) for char in assigned if decomposed[char][0] in tails},
        "REORDERS_BACKWARD": combining,
        "COMPOSES_FORWARD": heads | combining,
        "REORDERS_FORWARD": combining,
        "NEVER_NFC": set(map(ord, excluded)),
    }


def trait_sets() -> dict[str, Iterable[int]]:
    tables = runpy.run_path(str(SOURCES[0])) | runpy.run_path(str(SOURCES[1]))
    expand = tables["code_points"]
    everything = map(chr, range(sys.maxunicode + 1))
    assigned = [char for char in everything if unicodedata.category(char) not in ("Cn", "Co")]
    major = {ord(char): unicodedata.category(char)[0] for char in assigned}
    return {
        **composition_traits(assigned),
        "FOLDS_BY_CONTEXT": map(ord, "Σ\N{COMBINING DOT ABOVE}"),
        "LOWERS_TO_SEVERAL": [ord(char) for char in assigned if len(char.lower()) > 1],
        "WHITESPACE": [ord(char) for char in assigned if char.isspace()],
        "STARTS_WORD": [point for point, kind in major.items() if kind in "LN"],
        "CONTINUES_WORD": [point for point, kind in major.items() if kind == "M"]
        + list(expand(tables["JOINERS"])),
        "UPPER_CASE": [ord(char) for char in assigned if char.isupper()],
        "LOWER_CASE": [ord(char) for char in assigned if char.islower()],
        "DIGIT": [ord(char) for char in assigned if char.isdecimal()],
        **{trait: expand(" ".join(map(tables.get, names))) for trait, names in FROZEN.items()},
    }


def header_text() -> str:
    sets = trait_sets()
    traits = [0] * (sys.maxunicode + 1)
    for bit, points in enumerate(sets.values()):
        for point in points:
            traits[point] |= 1 << bit

    table = traits[:FLAT]
    starts: dict[tuple[int, ...], int] = {}
    index = []
    for first in range(FLAT, len(traits), BLOCK):
        block = tuple(traits[first : first + BLOCK])
        if block not in starts:
            starts[block] = len(table)
            table += block
        index.append(starts[block])

    flags = ", ".join(f"TRAIT_{name} = {1 << bit}" for bit, name in enumerate(sets))
    return (
        "#include <stdint.h>\n"
        f"enum {{ BLOCK_POINTS = {BLOCK}, FLAT_POINTS = {FLAT}, {flags} }};\n"
        + c_array("uint32_t TRAIT_TABLE", table)
        + c_array("uint32_t TRAIT_BLOCK_STARTS", index)
    )


def c_array(declaration: str, values: list[int]) -> str:
    lines = (",".join(map(str, values[at : at + BLOCK])) for at in range(0, len(values), BLOCK))
    return f"static const {declaration}[] = {{\n" + ",\n".join(lines) + "};\n"


def write_header(folder: Path) -> Path:
    header = folder / f"unicode-{unicodedata.unidata_version}" / "unicode_traits.h"
    newest = max(source.stat().st_mtime for source in SOURCES)
    if not header.exists() or header.stat().st_mtime < newest:
        header.parent.mkdir(parents=True, exist_ok=True)
        header.write_text(header_text(), encoding="ascii")
    return header
