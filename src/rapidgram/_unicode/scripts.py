"""The character sets that are chosen by hand: hexadecimal code points and inclusive ranges.

Changing one changes scores.
"""

# What the unspaced scripts share, and Unicode therefore gives to none of them.
SHARED_BY_UNSPACED = " ".join(
    [
        "E3F A9CF",  # the baht sign, and the Javanese and Buginese sign of repetition
        "2FF0-2FFF 31C0-31EF",  # Han description characters and strokes
        "3099-309C 30A0 30FB-30FC FF70 FF9E-FF9F",  # marks of both kana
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

# What Tercom isolates in Asian text. It can also delete the marks.
TERCOM_HAN = "2E80-2EFF 31C0-31EF 3200-4DBF 4E00-9FFF F900-FAFF FE30-FE4F"
TERCOM_ASIAN_MARKS = """
3001-3002 3008-3011 3014-301F 30FB FF01-FF02 FF08-FF09 FF0C FF0E FF1A-FF1B FF1F FF61-FF65
"""

# What `normalize` removes: the soft hyphen, the zero-width space, the direction marks, the word
# joiner with the other invisible operators, and the byte order mark.
MEANINGLESS = "AD 61C 200B 200E-200F 202A-202E 2060-2064 2066-206F FEFF"

# The soft hyphen and the variation selectors, which "words" reads past.
INVISIBLE = "AD 180B-180D 180F FE00-FE0F E0100-E01EF"

# The zero-width non-joiner and joiner, which continue a word as marks do.
JOINERS = "200C 200D"

# The full-width digits and letters, which "words" takes for the ASCII ones.
FULL_WIDTH = "FF10-FF19 FF21-FF3A FF41-FF5A"

# The sets below are for finding sentences.

LINE_BREAKS = "A-D 85 2028-2029"

# Marks that also stand inside sentences: ! . ? and the other full stops, the ellipsis, and the
# semicolon, which is the Greek question mark.
DOUBTFUL_MARKS = "21 2E 3B 3F 2024 2026 FE52 FF0E"

# Commas, colons and semicolons, with which no sentence starts.
CONTINUERS = "2C 3A-3B 60C 61B 3001 FF0C FF1A-FF1B"

# Thai and Lao, where a space is all that ends a sentence, less their digits and the signs of
# repetition and abbreviation, which take a space anyway.
UNMARKED_SCRIPTS = "E01-E2E E30-E3A E40-E45 E47-E4E E81-EAE EB0-EC4 EC8-ECE EDC-EDF"


def code_points(ranges: str) -> frozenset[int]:
    """Expand a table such as ``"AD FE00-FE0F"``."""
    bounds = ([int(end, 16) for end in item.split("-")] for item in ranges.split())
    return frozenset(point for ends in bounds for point in range(ends[0], ends[-1] + 1))
