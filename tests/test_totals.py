"""Totals merge exactly, and metrics, totals and results survive pickling."""

import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import strategies

each_metric = pytest.mark.parametrize("name", ["Bleu", "Rouge", "Chrf"])
ROWS = ["warm bread today", "cold soup"], ["warm bread", ["hot soup", "cold broth"]]


@each_metric
@settings(max_examples=25)
@given(rows=strategies.corpora_of(strategies.text_rows(strategies.SHORT), 8), data=st.data())
def test_totals_merge_in_any_order(rg, name, rows, data):
    metric = getattr(rg, name)()
    predictions, references = rows
    parts = [metric.stats(predictions[start::3], references[start::3]) for start in range(3)]
    merged = sum(data.draw(st.permutations(parts)))
    assert merged == metric.stats(*rows)
    assert merged.rows == len(predictions)
    assert merged.result() == metric.corpus(*rows)


@each_metric
def test_a_corpus_of_one_row_is_that_row(rg, name):
    metric = getattr(rg, name)()
    assert metric.corpus(["a b c d"], ["a b x"]) == metric.score("a b c d", "a b x")


def test_layout_of_sums(rg):
    rows = ["a b c"], ["a b"]
    assert rg.Bleu(2).stats(*rows).sums == (3, 2, 2, 1, 3, 2)
    assert rg.Chrf(3).stats(*rows).sums == (2, 3, 2, 1, 2, 1, 0, 0, 0)
    assert rg.Rouge(["rouge2"]).stats(*rows).sums[:2] == (2**83, 2**84)


def test_totals_of_different_metrics_do_not_add(rg):
    with pytest.raises(ValueError, match="different metrics"):
        rg.Bleu().stats(*ROWS) + rg.Bleu(lowercase=True).stats(*ROWS)


@each_metric
def test_pickling(rg, name):
    metric = getattr(rg, name)(normalize=False)
    total, result = metric.stats(*ROWS), metric.corpus(*ROWS)
    copies = pickle.loads(pickle.dumps((metric, total, result)))
    assert copies == (metric, total, result)
    assert copies[0].corpus(*ROWS) == copies[1].result() == result


def test_a_total_stays_small(rg):
    assert len(pickle.dumps(rg.Rouge().stats(["a b"] * 2000, ["a c"] * 2000))) < 1500
