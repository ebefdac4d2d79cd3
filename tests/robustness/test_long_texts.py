"""Long and degenerate input is scored, or refused, within 2 GB of address space."""

import unicodedata
from random import Random

import numpy as np
import pytest

import rapidgram as rg
from isolation import MB, address_space, in_child, linux_only, memory
from workloads import METRICS, headline, metric_named, sentences, words

pytestmark = linux_only
CAP = 2048 * MB
SHAPES = {
    "one line": lambda size: " ".join(words(size)),
    "many lines": lambda size: "\n".join(sentences(words(size))),
    "one word repeated": lambda size: "word " * (size // 2),
    "one long token": lambda size: "a" * (10 * size) + " b c d",
}


def capped(function, *arguments):
    with address_space(CAP):
        return function(*arguments), memory("VmHWM")


def within_300_mb(function, *arguments):
    result, peak = in_child(capped, function, *arguments)
    assert peak < 300 * MB
    return result


def self_scores(shape):
    # ROUGE-W's full 100,000 words take many seconds, so those are left to the benchmarks.
    long, shorter = SHAPES[shape](100_000), SHAPES[shape](10_000)
    texts = {name: shorter if name == "rougeW" else long for name in METRICS}
    scores = {name: headline(metric_named(name).score(text, text)) for name, text in texts.items()}
    return scores | {"cider": round(scores["cider"], 9)}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_long_text_matches_itself(shape):
    assert within_300_mb(self_scores, shape) == dict.fromkeys(METRICS, 1.0)


def recalls_with_a_tenth_replaced(separator):
    tokens = words(100_000)
    reference = separator.join(sentences(tokens))
    tokens[::10] = ["unseen"] * 10_000
    scores = rg.Rouge(["rougeL", "rougeLsum"]).score(separator.join(sentences(tokens)), reference)
    return [score.recall for score in scores.values()]


@pytest.mark.parametrize("separator", [" ", "\n"])
def test_the_lcs_of_long_texts_that_differ(separator):
    assert within_300_mb(recalls_with_a_tenth_replaced, separator) == [0.9, 0.9]


def scores_of_empty_rows():
    rows = [""] * 1_000_000
    return {headline(metric_named(name).corpus(rows, rows)) for name in METRICS}


def test_a_million_empty_rows():
    assert within_300_mb(scores_of_empty_rows) == {0.0}


def edits_with_a_hundred_pairs_spoilt():
    tokens = words(100_000)
    swapped = tokens[:]
    swapped[::1000], swapped[1::1000] = ["x"] * 100, tokens[::1000]
    return rg.Ter(tokenizer=None).score(swapped, tokens).edits


def test_the_edits_of_long_texts_that_differ():
    assert 100 < within_300_mb(edits_with_a_hundred_pairs_spoilt) <= 200


@pytest.mark.parametrize("name", [name for name in METRICS if name != "cider"])  # It averages.
def test_the_last_of_a_thousand_references_counts(name):
    references = sentences(words(20_000))
    assert headline(metric_named(name).score(references[-1], references)) == 1


def matches_of_patterned_tokens():
    """Collisions in a hash table would make any of these take hours."""
    count = 1 << 18
    for shift in (8, 16, 24, 32, 41):
        ids = np.arange(count) << shift
        assert rg.Bleu(2, tokenizer=None).score(ids, ids).counts == (count, count - 1)
    for layout in ("{}", "prefix{}", "x" * 40 + "{}", "{}" + "x" * 40, "x" * 20 + "{}" + "x" * 20):
        text = " ".join(map(layout.format, range(count)))
        assert rg.Bleu(2).score(text, text).counts == (count, count - 1)


def test_patterned_tokens_and_ids():
    within_300_mb(matches_of_patterned_tokens)


def tokens_of_many_marks():
    """Sorting these marks by insertion, as unicodedata does, would take an hour."""
    return rg.tokenize(
        "x" + "\u0301\u0316" * 500_000 + " \u0f40" + "\u0f73" * 500_000, "whitespace"
    )


def test_a_megabyte_of_combining_marks():
    assert within_300_mb(tokens_of_many_marks) == [
        "x" + "\u0316" * 500_000 + "\u0301" * 500_000,
        "\u0f40" + "\u0f71" * 500_000 + "\u0f72" * 500_000,
    ]


@pytest.mark.robustness
@pytest.mark.parametrize(
    ("alphabet", "length"),
    [
        ("aeAΣİ.'  \u0301\u0316\u1100\u1161\u212b", 600_000),
        ("\u0301\u0316\u0344\u0f73\u0327", 3000),
    ],
)
def test_a_long_text_is_normalised_and_lowered_as_a_whole(alphabet, length):
    text = "ệ" + "".join(Random(0).choices(alphabet, k=length))
    expected = unicodedata.normalize("NFC", text).lower().split()
    assert rg.tokenize(text, "whitespace", lowercase=True) == expected


def matches_in_few_huge_rows():
    # The sample by which tasks are sized sees only the short rows. The long ones make 800 MB.
    predictions = [[1], *[np.zeros(100_000, np.int8)] * 1000, *[[1]] * 20_000]
    return rg.Bleu(1, tokenizer=None).corpus(predictions, [[1]] * len(predictions))


def test_a_few_huge_rows_among_small_ones_are_not_read_at_once():
    result = within_300_mb(matches_in_few_huge_rows)
    assert (result.counts, result.prediction_length) == ((20_001,), 100_020_001)


def refuse_ten_billion_ids():
    ids = np.broadcast_to(np.int8(1), (1, 10**10))
    metric = rg.Bleu(tokenizer=None, ignore_ids=())
    with pytest.raises(ValueError, match="prediction has more than 10,000,000 tokens"):
        metric.score(ids[0], [1])
    with pytest.raises(ValueError, match=r"references\[0\] has more than 10,000,000 tokens"):
        metric.batch([[1]], ids)


def test_too_many_ids_are_refused_before_they_are_copied():
    within_300_mb(refuse_ten_billion_ids)


def refuse_the_longest_texts():
    with pytest.raises(ValueError, match="more than 1,000,000 tokens"):
        rg.rouge("a " * 125_000_000, "a")
    with pytest.raises(ValueError, match="limit of 250,000,000 characters"):
        rg.bleu("a" * 250_000_001, "a")


def test_the_longest_texts_are_refused_for_their_length_and_not_for_memory():
    in_child(capped, refuse_the_longest_texts)


def test_counts_beyond_32_bits():
    # The reference has 4,999,950,000 skip-bigrams, and the prediction's are all among them.
    score = rg.rouge("a " * 99_999, "a " * 100_000, types=["rougeS"])["rougeS"]
    assert (score.precision, score.recall) == (1, 99_998 / 100_000)
