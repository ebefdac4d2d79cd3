"""The compiled metrics against the reference. Every figure is equal to the last bit."""

import unicodedata
from itertools import product
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rapidgram
from rapidgram import reference
from rapidgram._rules.options import TOKENIZERS
from support import corpora, strategies
from support.exact import exact

pytestmark = pytest.mark.properties
each_metric = pytest.mark.parametrize("name", ["Bleu", "Rouge", "Chrf"])
each_token_metric = pytest.mark.parametrize("name", ["Bleu", "Rouge"])
THOROUGH = {"Bleu": {}, "Rouge": {"types": strategies.ROUGE_TYPES}, "Chrf": {"word_order": 2}}


def assert_twins_agree(name, options, verb, *arguments):
    compiled, plain = (
        getattr(getattr(module, name)(**options), verb)(*arguments)
        for module in (rapidgram, reference)
    )
    assert exact(compiled) == exact(plain)


@pytest.mark.parametrize("tokenizer", TOKENIZERS)
@settings(max_examples=250)
@given(text=strategies.TEXTS, lowercase=st.booleans(), stem=st.booleans(), normalize=st.booleans())
def test_tokens(tokenizer, text, **options):
    expected = reference.tokenize(text, tokenizer, **options)
    assert rapidgram.tokenize(text, tokenizer, **options) == expected


@pytest.mark.parametrize("tokenizer", TOKENIZERS)
def test_each_awkward_piece_at_each_place_around_a_block_edge(tokenizer):
    pieces = strategies.ASCII_PIECES + strategies.UNICODE_PIECES
    for piece, offset, filler in product(pieces, range(59, 66), "a1 "):
        for text in (filler * offset + piece, filler * offset + piece + "5.b"):
            assert rapidgram.tokenize(text, tokenizer) == reference.tokenize(text, tokenizer)


def test_every_character_that_normalisation_or_case_changes():
    for character in map(chr, range(0x80, 0x30000)):
        decomposed = unicodedata.normalize("NFD", character)
        if decomposed != character or character.lower() != character:
            # One text each: a neighbour that needs normalising would hide a missed one.
            for text in (character, decomposed):
                expected = unicodedata.normalize("NFC", text).lower().split()
                tokens = rapidgram.tokenize(text, "whitespace", lowercase=True)
                assert tokens == expected, ascii(text)


@each_metric
@given(data=st.data(), row=strategies.text_rows())
def test_sentences(name, data, row):
    assert_twins_agree(name, data.draw(strategies.OPTIONS[name]), "score", *row)


@each_metric
@settings(max_examples=200)
@given(data=st.data(), row=strategies.awkward_rows(), normalize=st.booleans())
def test_awkward_text(name, data, row, normalize):
    options = {**data.draw(strategies.OPTIONS[name]), "normalize": normalize}
    options["stem" if name == "Rouge" else "lowercase"] = data.draw(st.booleans())
    if name != "Chrf":
        options["tokenizer"] = data.draw(strategies.TOKENIZER_NAMES | st.just(str.split))
    if name == "Rouge":
        options["sentences"] = data.draw(strategies.SENTENCE_RULES)
    assert_twins_agree(name, options, "score", *row)


@each_token_metric
@given(
    data=st.data(),
    row=strategies.id_rows(),
    kind=st.sampled_from([list, tuple, lambda ids: np.array(ids, dtype=np.int32)]),
    padding=st.sampled_from(
        [{}, {}, {"end_id": 5}, {"end_id": [1, 5], "ignore_ids": [0]}, {"ignore_ids": [0, 2]}]
    ),
)
def test_ids(name, data, row, kind, padding):
    options = {**data.draw(strategies.OPTIONS[name]), **padding, "tokenizer": None}
    assert_twins_agree(name, options, "score", kind(row[0]), [kind(ids) for ids in row[1]])


@each_token_metric
@given(data=st.data(), fold=st.booleans(), normalize=st.booleans())
def test_tokens_of_mixed_types(name, data, fold, normalize):
    vocabulary = [
        *(1, 1.0, True, np.int8(1), "1", b"1", -1, -2, 2**60, 2**64, -(2**63), 2.5, None),
        *("", "\0", "a", "a\0", "A", "a b", np.str_("a"), "é", "e\u0301", "runs", "run", "\ud83d"),
        *(" ", "\u200b", "a\ufeff", -100),
    ]
    tokens = st.lists(st.sampled_from(vocabulary), max_size=10)
    options = {**THOROUGH[name], "tokenizer": None, "normalize": normalize}
    options["stem" if name == "Rouge" else "lowercase"] = fold
    assert_twins_agree(name, options, "score", data.draw(tokens), [data.draw(tokens)])


@each_metric
@pytest.mark.parametrize("length", [0, 1, *strategies.SWITCH_LENGTHS])
def test_either_side_of_each_algorithm_switch(name, length):
    random = Random(length)
    for other in (0, 1, 64, 65, 129, length):
        texts = [" ".join(random.choices("abc", k=size)) for size in (length, other)]
        assert_twins_agree(name, THOROUGH[name], "batch", texts, texts[::-1])


@pytest.mark.parametrize("vocabulary", [30, 150, 255, 256, 257, 2000])
@pytest.mark.parametrize("length", [3, 200, 700, 3000])
def test_long_ngram_chains_with_and_without_hashing(vocabulary, length):
    random = Random(vocabulary + length)
    prediction = [*range(vocabulary), *random.choices(range(vocabulary), k=400)]

    def patchwork():
        starts = random.choices(range(len(prediction)), k=length)
        pieces = (prediction[start : start + random.randint(1, 12)] for start in starts)
        return [token for piece in pieces for token in piece][:length]

    options = {"max_order": 9, "tokenizer": None}
    references = [patchwork(), [patchwork() for _ in range(3)]]
    assert_twins_agree("Bleu", options, "stats", [prediction] * 2, references)


def edited(tokens, random, spare):
    """A related text: pieces of this one, with other tokens between some."""
    pieces = []
    while len(pieces) < len(tokens):
        start = random.randrange(len(tokens))
        pieces += tokens[start : start + random.randint(1, 9)] + [spare] * random.randint(0, 1)
    return pieces


@pytest.mark.parametrize("copies", [1, 32, 33, 63, 64, 65, 127, 128, 129])
@pytest.mark.parametrize("vocabulary", [1, 2, 3, 20, 130, 400, 700])
def test_six_orders_however_the_tokens_fill_their_bins(copies, vocabulary):
    random = Random(copies * vocabulary)
    prediction = [*range(vocabulary), *[*range(min(vocabulary, 5))] * (copies - 1)]
    random.shuffle(prediction)
    several = [edited(prediction, random, vocabulary) for _ in range(3)]
    references = [several[0], several, [*several, prediction[:3]], prediction]
    options = {"max_order": 6, "tokenizer": None}
    assert_twins_agree("Bleu", options, "stats", [prediction] * 4, references)


@pytest.mark.parametrize("shared", [1, 31, 32, 33, 64, 65, 160, 161])
def test_skip_bigrams_in_lanes_and_by_sweeps(shared):
    random = Random(shared)
    prediction, wanted = (
        random.sample([*range(shared), *random.choices([own, *range(shared)], k=40)], shared + 40)
        for own in (-1, -2)
    )
    options = {"types": ["rougeS0", "rougeS1", "rougeSU4", "rougeS"], "tokenizer": None}
    assert_twins_agree("Rouge", options, "score", prediction, edited(wanted, random, -3) + wanted)


@pytest.mark.parametrize("length", [65_535, 65_536])
def test_the_most_skip_bigrams_that_a_lane_counts(length):
    score = rapidgram.Rouge(["rougeS"], tokenizer=None).score([0] * length, [0] * length)
    assert score["rougeS"] == (1, 1, 1)


@pytest.mark.parametrize("exponent", [1, 1.2, 3])
@pytest.mark.parametrize("vocabulary", [1, 2, 4, 12])
def test_weighted_lcs_where_a_match_scores_less_than_a_gap(exponent, vocabulary):
    random = Random(vocabulary)
    predictions = [random.choices(range(vocabulary), k=random.randint(1, 30)) for _ in range(100)]
    references = [edited(tokens, random, vocabulary) for tokens in predictions]
    options = {"types": ["rougeW"], "w_exponent": exponent, "tokenizer": None}
    assert_twins_agree("Rouge", options, "batch", predictions, references)


@each_metric
@pytest.mark.parametrize(("ours", "theirs"), list(product(strategies.WIDENERS, repeat=2)))
def test_every_pair_of_string_widths(name, ours, theirs):
    # The narrower side decides which words both can hold.
    limit = min(ours, theirs)
    shared = [word for word in strategies.KEY_EDGE_WORDS if max(word) <= max(limit, "y")]
    shared += ["a\0b", "\0", *(["\ud83d", "a\ude00"] if limit >= "ж" else [])]
    prediction, wanted = " ".join([*shared[::2], ours]), " ".join([theirs, *shared])
    assert_twins_agree(name, THOROUGH[name], "score", prediction, wanted)


@settings(max_examples=15)
@given(lines=strategies.id_lists(5, st.sampled_from([0, 3, 64, 65, 130, 257, 520])))
def test_long_sentences_in_summaries_of_several_lines(lines):
    texts = [" ".join(map(str, ids)) for ids in lines]
    summaries = "\n".join(texts[::2]), "\n".join(texts[1::2])
    assert_twins_agree("Rouge", {"types": ["rougeLsum"]}, "score", *summaries)


@each_metric
@pytest.mark.parametrize("verb", ["batch", "corpus", "stats"])
@settings(max_examples=25)
@given(data=st.data(), rows=strategies.corpora_of(strategies.text_rows(strategies.SHORT)))
def test_bulk_verbs(name, verb, data, rows):
    assert_twins_agree(name, data.draw(strategies.OPTIONS[name]), verb, *rows)


@each_metric
@settings(max_examples=30)
@given(data=st.data(), texts=strategies.sentences(5))
def test_pairwise(name, data, texts):
    assert_twins_agree(name, data.draw(strategies.OPTIONS[name]), "pairwise", texts[:2], texts[2:])


@each_metric
@pytest.mark.parametrize("corpus", corpora.ALL)
def test_real_text(name, corpus):
    rows = corpora.sample(corpus, 20 if corpus in corpora.TRANSLATION else 2)
    assert_twins_agree(name, THOROUGH[name], "stats", *rows)
