"""Inputs on which other packages crash or mislead, through the native API."""

import gc
import logging
import math
import tracemalloc

import numpy as np
import pytest
from pytest import approx

from support.exact import exact
from support.strategies import ROUGE_TYPES


@pytest.mark.parametrize(
    "text", ["поезд пришёл вовремя", "猫 睡 了 。 狗 叫 了 。", "good night", "a \ud83d b", "नमस्ते"]
)
def test_identical_texts_score_1(rg, text):
    assert rg.bleu(text, text).score == rg.bleu([text], [text]).score == 1
    assert rg.chrf(text, text).score == 1
    assert rg.rouge(text, text)["rouge1"] == (1, 1, 1)


def test_summary_level_lcs_forgives_the_order_of_sentences(rg):
    lines = ["Rain fell hard.", "The ferry left."]
    scores = rg.rouge("\n".join(lines), "\n".join(lines[::-1]), types=["rougeL", "rougeLsum"])
    assert [score.fmeasure for score in scores.values()] == [0.5, 1]


def test_stemming_has_nltks_exceptions_and_no_others(rg):
    assert rg.rouge("the sky was grey", "the skies were grey", stem=True)["rouge1"].recall == 0.75
    assert rg.rouge("the children ran", "the child ran", stem=True)["rouge1"].recall == 2 / 3


def test_corpus_rouge_is_the_plain_mean(rg):
    prefixes = [" ".join("abcdefg"[:length]) for length in range(1, 8)]
    mean = sum(2 * length / (length + 7) for length in range(1, 8)) / 7
    assert rg.rouge(prefixes, prefixes[-1:] * 7)["rouge1"].fmeasure == approx(mean, abs=1e-15)


def test_scoring_logs_and_prints_nothing(rg, caplog, capfd):
    handlers = list(logging.root.handlers)
    with caplog.at_level(logging.DEBUG):
        rg.Rouge(["rouge1"]).score("a", "b")
    assert (caplog.records, logging.root.handlers) == ([], handlers)
    assert capfd.readouterr() == ("", "")


def test_skip_bigrams_with_a_gap_count_every_unigram(rg):
    scores = rg.rouge("owls often hunt mice", "owls hunt small mice", types=["rougeS4", "rougeSU4"])
    assert [score.recall for score in scores.values()] == [0.5, 0.6]


def test_a_long_sentence_is_scored(rg):
    scores = rg.rouge("go" + " tick" * 1200, "go", types=["rougeL", "rougeLsum"])
    assert scores["rougeL"] == scores["rougeLsum"] == approx((1 / 1201, 1, 2 / 1202))


@pytest.mark.parametrize(
    "pair", [("...", "the kettle boiled"), ("", "tea"), ("tea", " "), ("", "")]
)
def test_blank_text_scores_a_float_0(rg, pair):
    for score in rg.rouge(*pair, types=ROUGE_TYPES).values():
        assert exact(tuple(score)) == exact((0.0, 0.0, 0.0))
    assert exact(tuple(rg.chrf(*pair))) == exact((0.0, 0.0, 0.0))
    bleu = rg.bleu(*pair)
    assert exact((bleu.score, *bleu.precisions)) == exact((0.0,) * 5)
    assert math.isfinite(bleu.brevity_penalty)


def test_blank_rows_keep_their_place(rg):
    scores = rg.Rouge().batch(["...", "", "tea"], ["milk", "milk", "tea"])
    assert scores["rouge1"].fmeasure.tolist() == [0, 0, 1]


def test_looping_output_is_punished(rg):
    assert rg.rouge("rain rain rain rain", "rain")["rouge1"].fmeasure == 0.4


def test_an_unsmoothed_miss_is_exactly_0(rg):
    assert rg.bleu("the pot was on", "the kettle is on now", smoothing="none").score == 0


def test_one_word_is_scored_on_unigrams(rg):
    assert rg.bleu("open", "open the gate").score == math.exp(-2)


def test_strings_are_scored_as_words(rg):
    assert rg.bleu("the ramp is wet", "the lamp is lit").counts == (2, 0, 0, 0)


def test_references_given_row_by_row_are_all_used(rg):
    predictions = ["the bus was late today", "zzz zzz zzz zzz"]
    references = [["the bus was late today"], ["we ate warm bread"]]
    assert rg.bleu(predictions, references).score == approx(0.59694917920196445, abs=1e-14)
    assert rg.chrf(predictions, references).score == approx(0.5841206107922301, abs=1e-14)


def test_all_pairs_come_from_one_call(rg):
    matrix = rg.Chrf().pairwise(["warm bread", "cold bread"], ["warm bread", "warm broth"])
    assert matrix == approx(np.array([[1, 0.50218254], [0.33624339, 0.09490741]]), abs=1e-8)


def test_memory_stays_flat_in_a_reward_loop(rg):
    metrics = rg.Bleu(), rg.Rouge(["rouge1"], stem=True), rg.Chrf(char_order=1)

    def allocated_after(steps):
        for step in steps:
            text = " ".join(f"w{step}x{position}" for position in range(20))
            for metric in metrics:
                metric.score(text, text)
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        warm = allocated_after(range(100, 120))
        growth = allocated_after(range(120, 220)) - warm
    finally:
        tracemalloc.stop()
    assert growth < 10_000  # The texts alone take twice that.


def test_ids_and_own_tokenizers_are_taken(rg):
    assert rg.Bleu(tokenizer=None).score([5, 6, 7, 8], [5, 6, 7, 8]).score == 1
    assert rg.bleu("a, b", "a, b", tokenizer=str.split).totals == (2, 1, 0, 0)


def test_chrf_takes_the_best_reference(rg):
    assert rg.chrf("warm bread", ["cold soup", "warm bread"]).score == 1


def test_padding_is_not_counted(rg):
    ids = np.array([[7, 8, 0, 0, 0, 0, 0, 0], [5, 6, 0, 0, 0, 0, 0, 0]])
    assert rg.Bleu(tokenizer=None, ignore_ids=[0]).corpus(ids[:1], ids[1:]).score == 0


def test_summed_statistics_give_a_score(rg):
    result = rg.Bleu().stats(["a b c d x"], ["a b c d e"]).result()
    assert (result.counts, result.totals) == ((4, 3, 2, 1), (5, 4, 3, 2))
    assert result.score == approx(0.6687403049764218, abs=1e-14)


def test_f_keeps_the_last_bit_that_duplicate_filters_depend_on(rg):
    scores = rg.rouge("a b c d e f g x", "a b c d e f g h i j k l")
    assert scores["rougeL"].fmeasure == 0.7000000000000001


def test_a_function_does_not_mistake_options_for_those_of_an_earlier_call(rg):
    types = ["rouge1"]
    assert list(rg.rouge("a", "a", types=types, stem=True)) == ["rouge1"]
    types.append("rougeL")
    assert list(rg.rouge("a", "a", types=types, stem=True)) == ["rouge1", "rougeL"]
    with pytest.raises(TypeError):
        rg.rouge("a", "a", types=types, stem="yes")
    rg.bleu("a", "a", max_order=1)
    with pytest.raises(TypeError):
        rg.bleu("a", "a", max_order=True)
    assert rg.bleu("a-b", "a b", tokenizer=str.split).score == 0
    assert rg.bleu("a-b", "a b", tokenizer=lambda text: text.replace("-", " ").split()).score == 1
