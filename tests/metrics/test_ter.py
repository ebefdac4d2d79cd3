"""TER by hand, against its twin, and at the limits of its search."""

import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rapidgram
from rapidgram import reference
from support import corpora, strategies
from support.exact import exact

pytestmark = pytest.mark.properties


@pytest.mark.parametrize(
    ("prediction", "references", "expected"),
    [
        ("d e f a b c", "a b c d e f", (1 / 6, 1, 6)),
        ("The Cat", "the cat", (0, 0, 2)),
        ("a b c d", "x", (4, 4, 1)),
        ("a b", ["a b c d", "a x", "", None], (1 / 3, 1, 3)),
        ("", "a b", (1, 2, 2)),
        ("a b", "", (1, 2, 0)),
        ("", "", (0, 0, 0)),
        ("真美丽这花", "这花真美丽", (1 / 5, 1, 5)),
    ],
)
def test_by_hand(rg, prediction, references, expected):
    assert rg.ter(prediction, references) == expected


def test_a_corpus_pools_edits_and_lengths(rg):
    assert rg.ter(["a b", "c"], [["a", "a x y"], "C d"], lowercase=False) == (3 / 4, 3, 4)


def test_the_band_and_the_cap_on_candidates_show(rg):
    def edits(*pair):
        return rg.Ter(tokenizer=None).score(*pair).edits

    assert edits([*range(60)], [*range(60, 120), *range(60)]) == 96
    assert edits([*"ab" * 10, *"c" * 10], [*"c" * 10, *"ab" * 10]) == 20


@settings(max_examples=150)
@given(row=strategies.id_rows(st.integers(0, 14)), padding=st.sampled_from([{}, {"end_id": 2}]))
def test_the_twins_agree_on_short_rows(row, padding):
    ours, plain = (each.Ter(tokenizer=None, **padding) for each in (rapidgram, reference))
    assert exact(ours.score(*row)) == exact(plain.score(*row))


@settings(max_examples=25)
@given(pair=strategies.edited_pairs(70))
def test_the_twins_agree_at_the_edge_of_the_band(pair):
    ours, plain = (each.Ter(tokenizer=None) for each in (rapidgram, reference))
    assert ours.score(pair[0], [pair[1]]) == plain.score(pair[0], [pair[1]])


@pytest.mark.parametrize("verb", ["batch", "columns", "corpus", "stats", "pairwise"])
@settings(max_examples=20)
@given(rows=strategies.corpora_of(strategies.awkward_rows()), lowercase=st.booleans())
def test_the_twins_agree_on_each_verb(verb, rows, lowercase):
    predictions, references = [text[-30:] for text in rows[0]], rows[1]
    references = [
        row[0][-30:] if verb == "pairwise" else [x[-30:] for x in row] for row in references
    ]
    ours, plain = (getattr(each.Ter(lowercase), verb) for each in (rapidgram, reference))
    assert exact(ours(predictions, references)) == exact(plain(predictions, references))


@pytest.mark.parametrize("corpus", ["wmt21-de-en", "wmt22-en-uk", "coco-thumb"])
def test_it_is_sacrebleus_on_spaced_text(corpus):
    sacrebleu = pytest.importorskip("sacrebleu")
    predictions, references = corpora.sample(corpus, 30)
    expected = sacrebleu.corpus_ter(predictions, list(zip(*references, strict=True)))
    result = rapidgram.ter(predictions, references, normalize=False)
    assert result.edits == expected.num_edits
    assert 100 * result.score == pytest.approx(expected.score, rel=1e-14)


def test_totals_of_thirds_merge_exactly_on_any_number_of_threads():
    random = np.random.default_rng(0)
    predictions, references = (
        random.integers(9, size=(3000, 12)),
        random.integers(9, size=(3000, 3, 12)),
    )
    metric = pickle.loads(pickle.dumps(rapidgram.Ter(tokenizer=None, ignore_ids=[0])))
    parts = [metric.stats(predictions[start::7], references[start::7]) for start in range(7)]
    assert sum(parts).result() == metric.corpus(predictions, references, workers=3)


def test_the_better_system_has_the_lower_score():
    references = [f"train {number} leaves from the north platform" for number in range(60)]
    baseline = [text.replace("north", "south") for text in references]
    result = rapidgram.paired_test(rapidgram.Ter(), baseline, references, references)
    assert result.difference == -1 / 7 and result.p_value < 0.01
    interval = rapidgram.confidence_interval(
        rapidgram.Ter(), baseline[:30] + references[30:], references
    )
    assert interval.low < interval.score == 1 / 14 < interval.high


def test_the_limit(rg):
    with pytest.raises(ValueError, match=r"references\[0\] has more than 100,000 tokens"):
        rg.ter(["a"], ["a " * 100_001])
