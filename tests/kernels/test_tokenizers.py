"""The named tokenizers and the stemmer, against their originals and their own rules."""

import re
import sys
import unicodedata
from functools import cache
from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from nltk.stem.porter import PorterStemmer
from rouge_score.tokenize import tokenize as rouge_score_tokens
from sacrebleu import BLEU

import rapidgram
from rapidgram import reference
from rapidgram.reference._tokenizers import UNSPACED
from support import corpora, strategies

SACREBLEU_NAMES = {"13a": "13a", "intl": "intl", "zh": "zh", "char": "char", "whitespace": "none"}
WITH_AN_ORIGINAL = [*SACREBLEU_NAMES, "ascii"]


def original_tokens(text, tokenizer, lowercase=False):
    if tokenizer == "ascii":
        return rouge_score_tokens(text, None)
    return _sacrebleu(tokenizer, lowercase)._preprocess_segment(text).split()


@cache
def _sacrebleu(tokenizer, lowercase):
    return BLEU(tokenize=SACREBLEU_NAMES[tokenizer], lowercase=lowercase)


def every_code_point():
    """Yield texts that hold every code point, in each width of str, between telling neighbours."""
    edges = [0, 0x80, 0x100, *range(0x1000, sys.maxunicode + 2, 0x1000)]
    for start, stop in pairwise(edges):
        characters = list(map(chr, range(start, stop)))
        yield "a".join(characters)
        if start < 0x20000:  # Later planes hold no digits or punctuation.
            yield ".1 ".join(characters)


@pytest.mark.parametrize("tokenizer", WITH_AN_ORIGINAL)
def test_every_code_point_against_the_original(tokenizer):
    for text in every_code_point():
        expected = original_tokens(text, tokenizer)
        assert rapidgram.tokenize(text, tokenizer, normalize=False) == expected
        assert reference.tokenize(text, tokenizer, normalize=False) == expected


@pytest.mark.parametrize("tokenizer", ["words", "13a-unspaced"])
def test_every_code_point_against_the_reference(tokenizer):
    for text in every_code_point():
        expected = reference.tokenize(text, tokenizer, normalize=False)
        assert rapidgram.tokenize(text, tokenizer, normalize=False) == expected


@pytest.mark.parametrize("tokenizer", ["13a", "intl", "zh"])
def test_every_short_run_of_punctuation_and_digits(rg, tokenizer):
    for length in range(6):
        for text in map("".join, product("a1.-$ ", repeat=length)):
            assert rg.tokenize(text, tokenizer) == original_tokens(text, tokenizer), text


@pytest.mark.parametrize("tokenizer", WITH_AN_ORIGINAL)
@settings(max_examples=150)
@given(text=strategies.TEXTS)
def test_generated_text_against_the_original(rg, tokenizer, text):
    for lowercase in (False, True):
        tokens = rg.tokenize(text, tokenizer, lowercase=lowercase, normalize=False)
        assert tokens == original_tokens(text, tokenizer, lowercase)


@given(text=strategies.ASCII_TEXTS)
def test_the_defaults_are_the_originals_on_ascii(rg, text):
    assert rg.tokenize(text) == original_tokens(text, "ascii")
    assert rg.tokenize(text, "13a-unspaced") == original_tokens(text.replace("\n", " "), "13a")


def test_no_unspaced_script_lies_below_thai():
    assert min(UNSPACED) == ord("ก")


@pytest.mark.parametrize(
    ("tokenizer", "text", "tokens"),
    [
        ("words", "It's 3.5% CAFÉ_x 😀", "it s 3 5 café x"),
        ("words", "ΟΔΟΣ İ", "οδος i"),
        ("words", "हिन्दी भाषा।", "हिन्दी भाषा"),
        ("words", "GPU很快，ok", "gpu 很 快 ok"),
        ("words", "ที่นี่a", "ที่ นี่ a"),
        ("words", "한국어 말", "한국어 말"),
        ("words", "co\xadop 葛\U000e0100 \ufe0f", "coop 葛"),
        ("words", "\u0301\u200dx می\u200cروم", "x می\u200cروم"),
        ("13a-unspaced", "GPU很快，3.5倍。ที่", "GPU 很 快 ， 3.5 倍 。 ท ี ่"),
        ("13a-unspaced", "“Поезд” 한국어", "“Поезд” 한국어"),
        ("13a", "co-\nop co-\n", "coop co-"),
        ("13a", "&amp;lt; &amp;quot; a.,5", "< & quot ; a . ,5"),
    ],
)
def test_examples(rg, tokenizer, text, tokens):
    assert rg.tokenize(text, tokenizer) == tokens.split()


def test_normalisation_can_be_turned_off(rg):
    decomposed = unicodedata.normalize("NFD", "café한")
    assert rg.tokenize(decomposed) == ["café한"]
    assert rg.tokenize(decomposed, normalize=False) == [decomposed]


@pytest.mark.parametrize("tokenizer", ["moses", None, str.split])
def test_tokenize_takes_named_tokenizers_only(rg, tokenizer):
    with pytest.raises(ValueError, match="tokenizer"):
        rg.tokenize("a", tokenizer)


def assert_stems_are_nltks(words):
    stem = PorterStemmer().stem
    expected = {word: stem(word, to_lowercase=False) if len(word) > 3 else word for word in words}
    for module in (rapidgram, reference):
        stems = module.tokenize(" ".join(expected), "whitespace", stem=True)
        assert dict(zip(expected, stems, strict=True)) == expected


def test_stems_of_every_word_in_the_corpora():
    text = " ".join(text for corpus in corpora.ALL for text in corpora.texts(corpus))
    words = set(re.findall("[A-Za-z0-9]+", text))
    assert_stems_are_nltks(sorted(words | set(map(str.lower, words))))


def test_stems_of_every_suffix_on_stems_of_every_shape():
    stems = ["", "b", "a", "y", "ab", "by", "oy", "yy", "hop", "hopp", "fall", "fizz", "bow", "Tr"]
    stems += ["geo", "relat", "troubl", "adopt", "contro", "19", "syzygy", "incomprehensibilis"]
    suffixes = """s ss sses ies ied eed ed ing y e ll at bl iz ational tional enci anci izer bli
        abli alli entli eli ousli fulli logi ization ation ator alism iveness fulness ousness aliti
        iviti biliti icate ative alize iciti ical ful ness al ance ence er ic able ible ant ement
        ment ent ion sion ou ism ate iti ous ive ize"""
    irregular = """skies dying lying tying news inning innings outing outings canning cannings howe
        proceed exceed succeed Skies NEWS"""
    endings = ["", "s", "ed", "ing", "ly", "alli", "e"]
    made = map("".join, product(stems, suffixes.split(), endings))
    assert_stems_are_nltks([*made, *irregular.split()])


def test_only_ascii_tokens_longer_than_three_are_stemmed(rg):
    assert rg.tokenize("was cats cafés", stem=True) == ["was", "cat", "cafés"]
