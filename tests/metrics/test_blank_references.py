"""Beside a real reference, a blank one is absent. Alone, it gives 0."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rapidgram
from support import strategies
from support.command import write
from support.exact import exact

pytestmark = pytest.mark.properties
BLANKS = ["", " ", "\n\t\u3000", "\ufeff \u200b", None]
each_metric = pytest.mark.parametrize("name", ["Bleu", "Rouge", "Chrf"])


def test_a_blank_does_not_lift_the_brevity_penalty(rg):
    references = ["the ferry left at noon with nine cars on board", ""]
    assert rg.bleu("the ferry left at", references).score == math.exp(1 - 10 / 4)


@pytest.mark.parametrize("step", [1, -1])
def test_a_blank_does_not_hide_a_row_that_matches_nothing(rg, step):
    references = [["", "the cat sat"][::step], ["", "a dog"][::step]]
    assert round(rg.chrf(["the cat sat", "xyzxyz qqq"], references).score, 2) == 0.80


def test_a_row_with_only_a_blank_lowers_the_precision_of_corpus_chrf(rg):
    result = rg.chrf(["abc def", "lots of junk"], ["abc def", ""])
    # Six letters match, of six and ten.
    assert result.precision == pytest.approx(np.mean([(6 - n) / (16 - 2 * n) for n in range(6)]))
    assert result.recall == 1


def test_a_reference_that_is_merely_short_still_excuses_the_longer_ngrams(rg):
    assert rg.Chrf(char_order=2).stats(["abc"], ["a"]).sums == (1, 3, 1, 0, 0, 0)


@each_metric
@given(data=st.data(), row=strategies.text_rows(st.integers(1, 9)))
def test_blanks_change_no_verb(rg, name, data, row):
    options = data.draw(strategies.OPTIONS[name])
    if name != "Chrf":  # The last two make tokens of blank text.
        options["tokenizer"] = data.draw(st.sampled_from(["13a", list, lambda text: [0, *text]]))
    metric = getattr(rg, name)(**options)
    prediction, references = row
    blanks = data.draw(st.lists(st.sampled_from(BLANKS), min_size=1, max_size=2))
    at = data.draw(st.integers(0, len(references)))
    padded = [*references[:at], *blanks, *references[at:]]
    assert exact(metric.score(prediction, padded)) == exact(metric.score(prediction, references))
    for verb in (metric.batch, metric.stats):
        assert exact(verb([prediction], [padded])) == exact(verb([prediction], [references]))


@each_metric
@pytest.mark.parametrize("references", [[""], [None], BLANKS])
def test_only_blanks_score_as_one_empty_reference(rg, name, references):
    metric = getattr(rg, name)()
    assert metric.stats(["a b"], [references]) == metric.stats(["a b"], [""])
    result = metric.score("a b", references)
    assert (result["rougeL"].fmeasure if name == "Rouge" else result.score) == 0


@pytest.mark.parametrize("blank", [[], [""], [" ", "\u200b"], [0, 0], [9, 0], None])
@pytest.mark.parametrize("step", [1, -1])
def test_blank_tokens_are_absent(rg, blank, step):
    padding = {"tokenizer": None, "ignore_ids": [0], "end_id": 9}
    for metric in (rg.Bleu(**padding), rg.Rouge(multi_ref="jackknife", **padding)):
        assert metric.score([1], [blank, [1, 2, 3]][::step]) == metric.score([1], [1, 2, 3])
        assert metric.score([1], [blank, blank]) == metric.score([1], [])


@pytest.mark.parametrize("convert", [np.array, lambda rows: list(np.array(rows)), list])
def test_padding_alone_is_absent_from_an_array(rg, convert):
    bleu = rg.Bleu(tokenizer=None, ignore_ids=[0])
    references = [[[0, 0, 0], [1, 2, 3]], [[4, 5, 6], [-100] * 3], [[0, 0, 0], [0, 0, 0]]]
    expected = bleu.stats([[1], [4], [7]], [[1, 2, 3], [4, 5, 6], []])
    assert bleu.stats([[1], [4], [7]], convert(references)) == expected


def test_blank_texts_are_no_references_in_self_bleu():
    texts = ["a b", "a b c d e f g h", "a b c d e f g"]
    scores = rapidgram.self_bleu(["", *texts, " "]).tolist()
    assert scores == [0, *rapidgram.self_bleu(texts), 0]
    assert rapidgram.self_bleu(["a", ""]).tolist() == [0, 0]


def test_an_alignment_shows_the_real_reference():
    alignment = rapidgram.align("dog", [None, "", "cat"])
    assert [token.text for token in alignment.reference] == ["cat"]
    assert rapidgram.align("dog", [None, ""]).reference == ()


def test_the_command_passes_over_blanks_and_does_not_count_them(command):
    write(
        system="a b c d\nw x y z\n",
        first="a b c d e f g h i j\n\n",
        second=" \nw x y\n",
        merged="a b c d e f g h i j\nw x y\n",
        padded_jsonl='{"references": [null, "a b c d e f g h i j"]}\n{"references": ["w x y", ""]}',
    )
    expected = command.output("merged -i system -m bleu chrf rougeL")
    assert command.output("first second -i system -m bleu chrf rougeL") == expected
    assert command.output("padded.jsonl -i system -m bleu chrf rougeL") == expected
