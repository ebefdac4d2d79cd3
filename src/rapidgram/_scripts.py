"""The frozen character sets of the named tokenizers: hexadecimal code points and inclusive ranges.

Changing one changes scores.
"""

# Scripts written without spaces. Hangul is written with them, so its blocks are left out.
UNSPACED = " ".join(
    [
        "E00-EFF",  # Thai, Lao
        "1000-109F A9E0-A9FF AA60-AA7F",  # Myanmar
        "1780-17FF 19E0-19FF",  # Khmer
        "2E80-2FDF 2FF0-2FFF 31C0-31EF",  # Han radicals, description characters, strokes
        "3400-4DBF 4E00-9FFF F900-FAFF 20000-3FFFF",  # Han
        "3040-30FF 31F0-31FF FF66-FF9F 1AFF0-1B16F",  # kana
        "3100-312F 31A0-31BF",  # Bopomofo
        "3001-303F FE10-FE1F FE30-FE4F",  # CJK punctuation
        "FF01-FF0F FF1A-FF20 FF3B-FF40 FF5B-FF65",  # full-width and half-width punctuation
    ]
)

# What WMT's Chinese tokenizer isolates. The first range is an old accident that the published
# scores depend on.
WMT_CHINESE = """
2001-2A6D 2E80-2FDF 2FF0-303F 3100-312F 31A0-31EF 3200-4DB5 4E00-9FBB F900-FA2D FA30-FA6A
FA70-FAD9 FE10-FE1F FE30-FE4F FF00-FFEF
"""

# The soft hyphen and the variation selectors, which "words" reads past.
INVISIBLE = "AD 180B-180D 180F FE00-FE0F E0100-E01EF"

# The zero-width non-joiner and joiner, which continue a word as marks do.
JOINERS = "200C 200D"


def code_points(ranges: str) -> frozenset[int]:
    """Expand a table such as ``"AD FE00-FE0F"``."""
    bounds = ([int(end, 16) for end in item.split("-")] for item in ranges.split())
    return frozenset(point for ends in bounds for point in range(ends[0], ends[-1] + 1))
