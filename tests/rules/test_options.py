"""What each option does, and which values are refused."""

import math
from unicodedata import unidata_version
from unittest import mock

import pytest
from pytest import approx

from rapidgram import __version__

MISS = "a b c x e", "a b c d e f"  # 4 of 5, 2 of 4, 1 of 3 and 0 of 2 n-grams match.


@pytest.mark.parametrize(
    ("options", "precisions"),
    [
        ({"smoothing": "none"}, (4 / 5, 2 / 4, 1 / 3, 0)),
        ({"smoothing": "floor"}, (4 / 5, 2 / 4, 1 / 3, 0.1 / 2)),
        ({"smoothing": "floor", "smoothing_value": 0.5}, (4 / 5, 2 / 4, 1 / 3, 0.5 / 2)),
        ({"smoothing": "add-k"}, (4 / 5, 3 / 5, 2 / 4, 1 / 3)),
        ({"smoothing": "exp", "max_order": 5}, (4 / 5, 2 / 4, 1 / 3, 1 / 4, 1 / 4)),
    ],
)
def test_smoothing(rg, options, precisions):
    result = rg.bleu(*MISS, **options)
    assert result.precisions == precisions
    assert result.counts[:4] == (4, 2, 1, 0)
    assert result.score == approx(math.exp(-0.2) * math.prod(precisions) ** (1 / len(precisions)))
    assert rg.bleu("x y", "a b", **options).score == 0


def test_weights_set_the_order_and_are_rescaled(rg):
    assert rg.bleu(*MISS, weights=[3, 3]).score == approx(rg.bleu(*MISS, max_order=2).score)
    only_bigrams = rg.bleu(*MISS, weights=[0, 1, 0, 0], smoothing="none")
    assert only_bigrams.score == approx(math.exp(-0.2) / 2)
    assert rg.bleu("a", "a", weights=[0, 1]).score == 0


def test_the_shorter_reference_wins_a_tie_in_length(rg):
    assert rg.bleu("a b c", ["a b c d", "a b"]).reference_length == 2


@pytest.mark.parametrize("name", ["bleu", "chrf"])
def test_lowercase(rg, name):
    score = getattr(rg, name)
    assert score("ΟΔΟΣ", "οδος").score == 0
    assert score("ΟΔΟΣ", "οδος", lowercase=True).score == 1


@pytest.mark.parametrize(("beta", "expected"), [(0, 1), (1, 0.4), (2, 5 / 17), (math.inf, 0.25)])
def test_beta(rg, beta, expected):
    assert rg.rouge("a", "a b c d", beta=beta)["rouge1"].fmeasure == approx(expected)
    assert rg.chrf("a", "abcd", beta=beta).score == approx(expected)


@pytest.mark.parametrize(
    ("rule", "expected"),
    [("best", (0.5, 1, 2 / 3)), ("pooled", (0.5, 0.5, 0.5)), ("jackknife", (2 / 3, 5 / 6, 2 / 3))],
)
def test_several_references(rg, rule, expected):
    metric = rg.Rouge(["rouge1"], multi_ref=rule)
    assert metric.score("a b", ["a", "a b c d", "x"])["rouge1"] == approx(expected)
    assert metric.score("a b", ["a"]) == rg.Rouge(["rouge1"]).score("a b", "a")


def test_pooled_rouge_w_takes_the_root_last(rg):
    scores = rg.rouge("a b", ["a b", "a x y"], types=["rougeW"], w_exponent=2, multi_ref="pooled")
    assert scores["rougeW"][:2] == approx((math.sqrt(5 / 8), math.sqrt(5 / 13)))


def test_identical_texts_score_exactly_1_up_to_an_exponent_of_1_point_7(rg):
    texts = ["a " * length for length in range(1, 9)]
    for hundredths in range(100, 171):
        scores = rg.Rouge(["rougeW"], w_exponent=hundredths / 100).batch(texts, texts)
        assert set(scores["rougeW"].fmeasure) == {1}


def test_the_gap_counts_the_words_between(rg):
    scores = rg.rouge("a x y b", "a b", types=["rougeS1", "rougeS2", "rougeS" + "9" * 30])
    assert [score.recall for score in scores.values()] == [0, 1, 1]


def test_an_order_longer_than_the_text_scores_0(rg):
    assert (
        list(rg.rouge("a b", "a b", types=["rouge3", "rouge" + "9" * 30]).values())
        == [(0, 0, 0)] * 2
    )


def test_types_come_back_in_the_order_asked(rg):
    types = ["rougeL", "rouge12", "rouge1"]
    assert list(rg.rouge("a", "a", types=types)) == types


def test_a_callable_gets_folded_text_and_its_tokens_are_stemmed(rg):
    seen = []
    rg.bleu("E\u0301", "B", lowercase=True, tokenizer=lambda text: seen.append(text) or [text])
    assert sorted(seen) == ["b", "é"]
    assert rg.rouge("cats", "cat", stem=True, tokenizer=str.split)["rouge1"].fmeasure == 1


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("Bleu", {"max_order": 0}),
        ("Bleu", {"max_order": 2.0}),
        ("Bleu", {"weights": [1, -1]}),
        ("Bleu", {"weights": [0, 0]}),
        ("Bleu", {"weights": [math.nan]}),
        ("Bleu", {"weights": {1: 0.5, 2: 0.5}}),
        ("Bleu", {"weights": {0.25, 0.75}}),
        ("Bleu", {"max_order": 3, "weights": [1, 1]}),
        ("Bleu", {"smoothing": "method1"}),
        ("Bleu", {"smoothing_value": 2, "smoothing": "floor"}),
        ("Bleu", {"smoothing_value": -1, "smoothing": "add-k"}),
        ("Bleu", {"smoothing_value": 1}),
        ("Bleu", {"lowercase": "no"}),
        ("Bleu", {"tokenizer": "moses"}),
        ("Bleu", {"end_id": 2}),
        ("Rouge", {"types": []}),
        ("Rouge", {"types": None}),
        ("Rouge", {"types": ["rouge0"]}),
        ("Rouge", {"types": ["rougeL2"]}),
        ("Rouge", {"beta": -1}),
        ("Rouge", {"w_exponent": 0.5}),
        ("Rouge", {"multi_ref": "mean"}),
        ("Rouge", {"ignore_ids": 0, "tokenizer": None}),
        ("Chrf", {"char_order": 0}),
        ("Chrf", {"word_order": -1}),
        ("Chrf", {"beta": math.nan}),
    ],
)
def test_a_bad_option_is_refused_by_name(rg, name, options):
    with pytest.raises((TypeError, ValueError), match=next(iter(options)).removesuffix("s")):
        getattr(rg, name)(**options)


@pytest.mark.parametrize("verb", ["batch", "corpus", "stats", "pairwise"])
@pytest.mark.parametrize("workers", [0, -2, 1.5, None])
def test_a_bad_number_of_workers_is_refused(rg, verb, workers):
    with pytest.raises((TypeError, ValueError), match="workers"):
        getattr(rg.Bleu(), verb)(["a"], ["a"], workers=workers)


def test_one_pair_refuses_a_bad_number_of_workers_too(rg):
    with pytest.raises(ValueError, match="workers"):
        rg.bleu("a", "a", workers=0)


def test_the_signature_names_every_option_and_the_version(rg):
    assert rg.Chrf(word_order=2).signature == (
        "chrf|char_order:6|word_order:2|beta:2|lowercase:no|normalize:yes"
        f"|unicode:{unidata_version}|version:{__version__}"
    )
    variants = [{}, {"stem": True}, {"beta": 2}, {"w_exponent": 2}, {"multi_ref": "pooled"}]
    variants += [{"sentences": "lines"}, {"sentences": str.splitlines}]
    variants += [{"tokenizer": None, "end_id": [0, 1]}]
    variants += [{"tokenizer": None, **more} for more in ({}, {"end_id": 0}, {"ignore_ids": [0]})]
    assert len({rg.Rouge(**options).signature for options in variants}) == len(variants)


def test_the_signature_names_the_unicode_version_only_where_it_matters(rg):
    plain = {"normalize": False, "tokenizer": "13a"}
    for metric in (
        rg.Bleu(tokenizer=None),
        rg.Bleu(lowercase=True, **plain),
        rg.Rouge(normalize=False),
        rg.Rouge(["rougeLsum"], **plain),
        rg.Chrf(lowercase=True, normalize=False),
    ):
        assert f"|unicode:{unidata_version}|" in metric.signature
    for metric in (
        rg.Bleu(normalize=False),
        rg.Rouge(["rougeLsum"], sentences="lines", **plain),
        rg.Chrf(normalize=False),
    ):
        assert "unicode" not in metric.signature


@pytest.mark.parametrize("tiny", [5e-324, 1e-310, 1e-101])
def test_a_weight_too_small_to_compute_with_is_refused(rg, tiny):
    for options in (
        {"weights": [tiny, tiny]},
        {"weights": [tiny, 1]},
        {"smoothing": "floor", "smoothing_value": tiny},
        {"smoothing": "add-k", "smoothing_value": tiny},
    ):
        with pytest.raises(ValueError, match="must be 0 or at least 1e-100"):
            rg.Bleu(**options)


@pytest.mark.parametrize("weight", [1e-100, 1e100])
def test_the_extreme_weights_give_the_score_of_ordinary_ones(rg, weight):
    pair = "a b c x", "a b c d"
    expected = rg.bleu(*pair, weights=[1, 1]).score
    assert rg.bleu(*pair, weights=[weight, weight]).score == pytest.approx(expected, rel=1e-15)


def test_metrics_are_immutable(rg):
    with pytest.raises(AttributeError, match="immutable"):
        rg.Bleu().max_order = 2
    with pytest.raises(AttributeError, match="immutable"):
        del rg.Bleu().max_order


def test_a_method_can_be_mocked_and_restored(rg):
    metric = rg.Bleu()
    with mock.patch.object(metric, "score"):
        pass
    assert metric.score("a", "a").score == 1
