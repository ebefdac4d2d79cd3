"""Hypothesis strategies. Vocabularies are tiny, so that repeats and ties are common."""

import math
from random import Random

from hypothesis import strategies as st

from rapidgram._rules.options import TOKENIZERS
from rapidgram._rules.rouge import MULTI_REF_RULES

# The kernels change algorithm at 64, 128 and 256 tokens.
SWITCH_LENGTHS = (63, 64, 65, 127, 128, 129, 255, 256, 257)
SHORT = st.integers(0, 9)
ANY_LENGTH = st.one_of(SHORT, st.sampled_from(SWITCH_LENGTHS), st.integers(10, 300))

# One letter for each width that a str may have: ASCII, then 1, 2 and 4 bytes a character.
WIDENERS = ("x", "é", "ж", "𐐨")

# A token of up to 16 UTF-8 bytes is its own key; these lie either side, and differ only at an end.
KEY_EDGE_WORDS = tuple(
    word
    for letter in WIDENERS
    for size in (7, 8, 9, 14, 15, 16, 17, 18, 32, 33, 65)
    for body in [letter * ((size - 1) // len(letter.encode()))]
    for padded in [body + "y" * (size - 1 - len(body.encode()))]
    for word in (padded + "a", padded + "b", "b" + padded)
)

ASCII_PIECES = (
    *"abAZ019 .,-'\"!$(&;_\n\t\r\0\x1c\x7f",
    *("<skipped>", "<SKIPPED>", "&amp;", "&quot;", "&lt;", "&gt;", "lt;", "quot;", "-\n"),
    *("running", "Skies", "relational"),
)
UNICODE_PIECES = (
    *"éÉßµÿ²¿«\x85\xa0\xad",
    *"ΣσςΟİıẞǅȺ\u212a\u212b\u2126жЖ٣“—€\u2003\u2028\u3000",
    *"\u0301\u0323\u0307\u0345\u0338\u200c\u200d\ufe0f\U000e0100",
    *"\u1112\u1161\u11ab한하",  # Hangul letters compose by rule, not by table.
    *"कि\u093c\u0958\u09c7\u09be\u0bc6\u0bbe",  # Some Indic vowel signs compose with each other.
    *"猫。，かカ\u3099\uf900ก\u0e31\u0e48๑ក\u17d2",
    *"\u200b\ufeff\u202eＡｚ６i་ཀ།፡ሀ።ꦲ꧉…！”",
    *"𠀀𐐀𐐨😀𝟘\ud83d\ude00\uffff\U0010ffff",
)
PUNCTUATION_RUNS = st.text("..,,--!$'a 15٣。“猫\n", max_size=14)

SENTENCE_PIECES = (
    *"....    !?;,:\n\r\t\0\x85\u2028\xa0\u200b\"'’”“«»)(*¹…。！．।।་aAIéÉΣςİα猫か٣7𐐀",
    *(". ", " . ", ".. ", "Dr", "dr", "etc", "No", "U.S", "12", "The", "the", "Although", "rain"),
    *("ฝน", "ฝนตกหนักมาก", "ๆ", "w" * 30, "ΟΔΟΣ"),
)

ROUGE_TYPES = (
    *("rouge1", "rouge2", "rouge3", "rouge9", "rougeL", "rougeLsum", "rougeW"),
    *("rougeS", "rougeSU", "rougeS0", "rougeS4", "rougeSU1", "rougeSU70"),
)

# Long inputs come from a drawn seed, since drawing each token would take most of the time.
_randoms = st.integers(0, 2**32).map(Random)


def _joined(pieces):
    return st.lists(st.sampled_from(pieces), max_size=16).map("".join)


@st.composite
def _across_blocks(draw, texts, wide_fillers=()):
    """Put text across the edge of one of the 64-byte blocks that the tokenizers read."""
    filler = draw(st.sampled_from(["a", " ", "ab ", "1", *wide_fillers]))
    length = draw(st.sampled_from([32, 64, 128])) - draw(st.integers(0, 8))
    return (filler * length)[:length] + draw(texts)


_awkward = st.one_of(
    _joined(ASCII_PIECES),
    _joined(UNICODE_PIECES),
    _joined(ASCII_PIECES + UNICODE_PIECES),
    PUNCTUATION_RUNS,
)
TEXTS = st.one_of(_awkward, _across_blocks(_awkward, ["é", "ж "]), st.text(max_size=20))
_prose = st.lists(st.sampled_from(SENTENCE_PIECES), max_size=30).map("".join)
PROSE = _prose | _across_blocks(_prose)
ASCII_TEXTS = st.one_of(_joined(ASCII_PIECES), _across_blocks(_joined(ASCII_PIECES)))


@st.composite
def id_lists(draw, count, lengths=ANY_LENGTH):
    """Draw lists of small integers. Some are edits of the first, so that long n-grams match."""
    random = draw(_randoms)
    vocabulary = range(draw(st.sampled_from([1, 2, 3, 6, 40, 400])))
    lists = []
    for _ in range(count):
        ids = random.choices(vocabulary, k=draw(lengths))
        if lists and draw(st.booleans()):
            shared = lists[0][random.randrange(3) :]
            for at, token in enumerate(shared[: len(ids)]):
                if random.random() < 0.9:
                    ids[at] = token
        lists.append(ids)
    return lists


@st.composite
def id_rows(draw, lengths=ANY_LENGTH):
    """Draw a prediction and one to three references."""
    prediction, *references = draw(id_lists(draw(st.integers(2, 4)), lengths))
    return prediction, references


@st.composite
def edited_pairs(draw, longest):
    """Draw ids, and a copy with runs cut, added or moved: some as long as TER's band is wide."""
    random = draw(_randoms)
    vocabulary = range(random.choice([3, 30, 3000]))
    first = random.choices(vocabulary, k=random.randrange(longest))
    second = first[:]
    for _ in range(random.randint(1, 3)):
        start, length = random.randint(0, len(second)), random.choice([1, 3, 11, 24, 25, 26, 50])
        run = random.choices(vocabulary, k=length)
        if random.random() < 0.7:
            run, second[start : start + length] = second[start : start + length], []
        if random.random() < 0.6:
            place = random.randint(0, len(second))
            second[place:place] = run
    return random.sample([first, second], 2)


@st.composite
def sentences(draw, count, lengths=ANY_LENGTH):
    """Draw texts of whole words, some of several lines."""
    random = draw(_randoms)
    words = draw(st.sampled_from(["abcdef", "aéж𐐨猫b", KEY_EDGE_WORDS, range(400)]))
    start = random.randrange(len(words))
    breaks = draw(st.sampled_from([0, 0.02, 0.3]))
    return [
        "".join(
            f"{words[(start + token) % len(words)]}" + ("\n" if random.random() < breaks else " ")
            for token in ids
        ).rstrip(" ")
        for ids in draw(id_lists(count, lengths))
    ]


@st.composite
def text_rows(draw, lengths=ANY_LENGTH):
    """Draw a prediction and one to three references."""
    prediction, *references = draw(sentences(draw(st.integers(2, 4)), lengths))
    return prediction, references


@st.composite
def awkward_rows(draw):
    """Draw a row whose texts share pieces that are hard to tokenise."""
    pieces = draw(st.lists(TEXTS | PROSE, min_size=1, max_size=3))
    text = st.lists(st.sampled_from([*pieces, " ", "\n"]), max_size=5).map("".join)
    return draw(text), draw(st.lists(text, min_size=1, max_size=3))


def corpora_of(rows, max_size=5):
    """Draw predictions and their references from a strategy for one row."""
    drawn = st.lists(rows, min_size=1, max_size=max_size)
    return drawn.map(lambda pairs: tuple(map(list, zip(*pairs, strict=True))))


_BETAS = st.sampled_from([1, 2, 0, 0.5, 1.2, 1e200, math.inf])
_WEIGHTS = st.lists(st.sampled_from([0, 0.1, 0.25, 1, 3]), min_size=1, max_size=5).filter(any)
_ORDERS = st.one_of(
    st.fixed_dictionaries({}, optional={"max_order": st.sampled_from([1, 2, 5, 9, 70])}),
    st.fixed_dictionaries({"weights": _WEIGHTS}),
)
_SMOOTHINGS = st.sampled_from(
    [
        *({"smoothing": name} for name in ("exp", "none", "floor", "add-k")),
        *({"smoothing": name, "smoothing_value": 0} for name in ("floor", "add-k")),
        *({"smoothing": name, "smoothing_value": 0.3} for name in ("floor", "add-k")),
    ]
)

TOKENIZER_NAMES = st.sampled_from(TOKENIZERS)
SENTENCE_RULES = st.sampled_from(["auto", "auto", "lines", lambda text: text.split("a")])
BLEU_OPTIONS = st.builds(dict.__or__, _ORDERS, _SMOOTHINGS)
ROUGE_OPTIONS = st.fixed_dictionaries(
    {"types": st.lists(st.sampled_from(ROUGE_TYPES), min_size=1, max_size=4, unique=True)},
    optional={
        "beta": _BETAS,
        "w_exponent": st.sampled_from([1, 1.5, 2, 50]),
        "multi_ref": st.sampled_from(MULTI_REF_RULES),
    },
)
CHRF_OPTIONS = st.fixed_dictionaries(
    {},
    optional={
        "char_order": st.sampled_from([1, 3, 9, 20]),
        "word_order": st.integers(0, 3),
        "beta": _BETAS,
        "lowercase": st.booleans(),
    },
) | st.just({"char_order": 0, "word_order": 2})
OPTIONS = {"Bleu": BLEU_OPTIONS, "Rouge": ROUGE_OPTIONS, "Chrf": CHRF_OPTIONS}
