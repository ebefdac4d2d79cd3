"""The examples of Papineni et al. (2002), Lin (2004) and two tutorials."""

import math

import pytest

FLOWERS = "这开的花儿真美丽啊", "这花儿开的真美丽啊"


def test_bleu_of_reordered_chinese(rg):
    result = rg.bleu(*FLOWERS)
    assert result.precisions == (9 / 9, 5 / 8, 2 / 7, 1 / 6)
    assert (result.counts, result.totals) == ((9, 5, 2, 1), (9, 8, 7, 6))
    assert result.brevity_penalty == 1
    assert abs(result.score - 0.41535092372063953) <= math.ulp(0.4)


def test_rouge_of_reordered_chinese(rg):
    assert [score.recall for score in rg.rouge(*FLOWERS).values()] == [1, 0.625, 7 / 9]


def test_brevity_penalty(rg):
    result = rg.bleu("中华人民共和国", "今天是个好日子，因为今天是中华人民共和国的国庆节。")
    assert result.precisions == (1, 1, 1, 1)
    assert result.score == math.exp(1 - 25 / 7)


def test_clipping(rg):
    result = rg.bleu("the " * 7, ["the cat is on the mat", "there is a cat on the mat"])
    assert (result.counts[0], result.totals[0]) == (2, 7)


def test_rouge_n_and_l(rg):
    scores = rg.rouge("the cat was found under the bed", "the cat was under the bed")
    assert [score.recall for score in scores.values()] == [1, 0.8, 1]
    assert scores["rougeL"].precision == 6 / 7


@pytest.mark.parametrize(("prediction", "hits"), [("A B C D H I K", 4), ("A H B K C I D", 2)])
def test_rouge_w_rewards_consecutive_matches(rg, prediction, hits):
    scores = rg.rouge(prediction, "A B C D E F G", types=["rougeW", "rougeL"], w_exponent=2)
    assert scores["rougeW"] == pytest.approx([hits / 7] * 3, abs=1e-15)
    assert scores["rougeL"].recall == 4 / 7


@pytest.mark.parametrize(
    ("prediction", "skip_bigrams", "with_unigrams"),
    [
        ("police kill the gunman", 1 / 2, 0.6),
        ("the gunman kill police", 1 / 6, 0.4),
        ("the gunman police killed", 1 / 3, 0.6),
        ("gunman the killed police", 0, 0.4),
    ],
)
def test_rouge_s_and_su(rg, prediction, skip_bigrams, with_unigrams):
    scores = rg.rouge(prediction, "police killed the gunman", types=["rougeS", "rougeSU"])
    assert scores["rougeS"] == pytest.approx([skip_bigrams] * 3, abs=1e-15)
    assert scores["rougeSU"] == pytest.approx([with_unigrams] * 3, abs=1e-15)


@pytest.mark.parametrize("name", ["bleu", "rouge"])
def test_a_synonym_earns_nothing(rg, name):
    score = getattr(rg, name)
    assert score("I'm very sad!", "I'm very happy!") == score(
        "I'm very cheerful!", "I'm very happy!"
    )
