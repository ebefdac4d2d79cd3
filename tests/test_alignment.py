"""An alignment marks what the scorer counts, and shows text as text."""

import pickle
import subprocess
import sys
from html.parser import HTMLParser
from itertools import pairwise

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rapidgram as rg
from rapidgram import reference as plain
from rapidgram.reference._subsequences import lcs_positions
from support import corpora

KINDS = ["rouge1", "rouge2", "rouge3", "rougeL", "rougeLsum"]
WORDS = st.sampled_from(["a", "B", "b", "c", "runs", "running", "花", "é", "e\u0301", ",", "\n"])
TEXTS = (st.lists(WORDS, max_size=12) | st.lists(WORDS, min_size=90, max_size=200)).map(" ".join)


def marked(tokens):
    return [token.text for token in tokens if token.matched]


def check_against_the_scorer(prediction, reference, kind, stem):
    alignment = rg.align(prediction, reference, kind, stem=stem)
    score = rg.Rouge([kind], stem=stem).score(prediction, reference)[kind]
    assert alignment.score == score
    order = int(kind[-1]) if kind[-1].isdigit() else 1
    sides = zip((prediction, reference), (alignment.prediction, alignment.reference), strict=True)
    counted = []
    for side, (text, tokens) in enumerate(sides):
        assert [token.text for token in tokens] == rg.tokenize(text)
        starts = {pair[side] for pair in alignment.pairs}
        assert len(starts) == len(alignment.pairs)
        assert len(starts) / max(1, len(tokens) - order + 1) == score[side]
        covered = {start + offset for start in starts for offset in range(order)}
        assert {index for index, token in enumerate(tokens) if token.matched} == covered
        counted.append(rg.tokenize(text, stem=stem))
    for ours, theirs in alignment.pairs:
        assert counted[0][ours : ours + order] == counted[1][theirs : theirs + order]


@pytest.mark.properties
@pytest.mark.parametrize("kind", KINDS)
@given(TEXTS, TEXTS, st.booleans())
def test_marks_agree_with_the_scorer(kind, prediction, reference, stem):
    check_against_the_scorer(prediction, reference, kind, stem)


@pytest.mark.parametrize("corpus", ["cnndm-realsumm", "csds-zh"])
@pytest.mark.parametrize("kind", KINDS)
def test_marks_agree_with_the_scorer_on_real_text(corpus, kind):
    for prediction, references in zip(*corpora.sample(corpus, 30), strict=True):
        check_against_the_scorer(prediction, references[0], kind, stem=True)


@pytest.mark.properties
@given(TEXTS, TEXTS)
def test_the_lcs_is_the_textbook_one_and_never_crosses(prediction, reference):
    pairs = rg.align(prediction, reference).pairs
    assert {pair[1] for pair in pairs} == lcs_positions(*map(rg.tokenize, (reference, prediction)))
    assert all(before[1] < after[1] for before, after in pairwise(pairs))


def test_plain_text():
    alignment = rg.align("The cat sat on a mat.", "The cat lay on the mat")
    assert str(alignment).splitlines() == [
        "rougeL: 4 matched, precision 66.7%, recall 66.7%, F 66.7%",
        "prediction  [the cat] sat [on] a [mat]",
        "reference   [the cat] lay [on] the [mat]",
    ]
    assert "\x1b[1;32mthe cat\x1b[0m sat" in alignment.text(color=True)
    assert pickle.loads(pickle.dumps(alignment)) == alignment


def test_lsum_keeps_lines_and_gives_a_token_to_its_longest_lcs():
    alignment = rg.align("a x\n\nb c a d", "b c a d\ny", "rougeLsum")
    assert str(alignment).splitlines()[1:] == [
        "prediction  a x",
        "            [b c a d]",
        "reference   [b c a d]",
        "            y",
    ]


def test_ngrams_are_clipped():
    alignment = rg.align("the the the cat", "the cat the", "rouge1")
    assert [token.matched for token in alignment.prediction] == [True, True, False, True]


def test_stems_match_but_words_are_shown():
    alignment = rg.align("dogs running", "a dog runs", stem=True)
    assert marked(alignment.prediction) == ["dogs", "running"]


def test_the_best_of_several_references_is_shown():
    references = ["x y", "a b z", "b a z"]
    alignment = rg.align("a b", iter(references), "rouge1")
    assert [token.text for token in alignment.reference] == ["a", "b", "z"]
    assert alignment.score == plain.rouge("a b", references)["rouge1"]


def test_own_tokenizers_tokens_and_ids():
    assert marked(rg.align("A-b-c", "A-c", tokenizer=lambda x: x.split("-")).reference) == [
        "A",
        "c",
    ]
    assert rg.align(["x", ("y",)], ["z", ("y",)], tokenizer=None).pairs == ((1, 1),)
    ids = rg.align(
        numpy.array([5, 0, 6, 2, 7]), [5, 6, 7], tokenizer=None, end_id=2, ignore_ids=[0]
    )
    assert (marked(ids.prediction), ids.score.precision) == (["5", "6"], 1.0)


@pytest.mark.properties
@pytest.mark.parametrize("kind", KINDS)
@given(TEXTS, TEXTS, st.booleans())
def test_a_callable_aligns_like_the_named_tokenizer(kind, prediction, reference, stem):
    own, named = (
        rg.align(prediction, reference, kind, stem=stem, tokenizer=tokenizer)
        for tokenizer in (str.split, "whitespace")
    )
    assert own == named


def test_tokens_may_come_from_iterators():
    alignment = rg.align(iter("abc"), iter("axc"), tokenizer=None)
    assert marked(alignment.prediction) == marked(alignment.reference) == ["a", "c"]


def test_a_reference_of_padding_alone_is_never_shown():
    alignment = rg.align([5], numpy.array([[0, 0], [6, 0]]), tokenizer=None, ignore_ids=[0])
    assert [token.text for token in alignment.reference] == ["6"]


def test_the_reference_implementation_is_not_loaded():
    code = "import sys, rapidgram as rg; rg.align([1], [1], tokenizer=None); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "rapidgram.alignment" in loaded
    assert "rapidgram.reference" not in loaded


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("pair", [("", ""), ("a", ""), ("\n", "a")])
def test_empty_text(kind, pair):
    alignment = rg.align(*pair, kind)
    assert alignment.pairs == ()
    assert len(str(alignment).splitlines()) == 3


def test_a_long_pair_needs_no_table():
    words = [f"w{index % 997}" for index in range(30_000)]
    assert len(rg.align(" ".join(words), " ".join(words[::2])).pairs) == 15_000


def test_markup_stays_text_in_html():
    class Page(HTMLParser):
        def handle_starttag(self, tag, attributes):
            tags.add(tag)

        def handle_data(self, data):
            texts.append(data)

    tags, texts, text = set(), [], '<script>alert("{0}")</script> &amp; <img/src=x>'
    Page().feed(rg.align(f"{text} <i>", text, tokenizer="whitespace")._repr_html_())
    assert tags == {"div", "b", "mark"}
    assert texts.count(text) == 2
    assert " <i>" in texts


def test_control_characters_stay_text_on_a_terminal():
    alignment = rg.align(
        "\x1b[2J \u202eb \ud800", "\x1b[2J", tokenizer="whitespace", normalize=False
    )
    assert r"[\x1b[2J] \u202eb \ud800" in alignment.text()
    assert "\x1b[2J" not in alignment.text(color=True)


@pytest.mark.parametrize(
    ("arguments", "options", "error", "message"),
    [
        (("a", "a", "rougeW"), {}, ValueError, "rougeW cannot be aligned"),
        (("a", "a", "bleu"), {}, ValueError, "unknown ROUGE type"),
        (("a", "a"), {"multi_ref": "pooled"}, ValueError, "multi_ref"),
        ((None, "a"), {}, TypeError, "prediction is None"),
        (("a", ["a", 1]), {}, TypeError, r"references\[1\] is of type int"),
        (("a", []), {}, ValueError, "no reference"),
    ],
)
def test_refusals(arguments, options, error, message):
    with pytest.raises(error, match=message):
        rg.align(*arguments, **options)


def test_of_references_that_tie_at_0_it_shows_one_with_tokens():
    shown = rg.align("c d", ["...", "x y"], "rouge1")
    assert shown.reference == rg.align("c d", "x y", "rouge1").reference != ()
