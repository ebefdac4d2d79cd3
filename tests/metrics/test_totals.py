"""Totals merge exactly, and metrics, totals and results survive pickling."""

import pickle
import re
import subprocess
import sys
import threading
from functools import cache, partial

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


class Splitter:
    """A tokenizer with a setting, a lock and a cache that grows."""

    def __init__(self, separator):
        self.separator, self.lock, self.cache = separator, threading.Lock(), {}

    def __call__(self, text):
        return self.cache.setdefault(text, text.split(self.separator))


class Opaque:
    def __reduce_ex__(self, protocol):
        raise TypeError("like many an extension type, this cannot be pickled")

    def tokenize(self, text):
        return text.split()


def splitting_at(separator):
    return lambda text: text.split(separator)


def in_a_script(source, **names):
    exec(source, names := {"__name__": "__main__", **names})
    return names["cut"]


def total_with(rg, tokenizer, text="a b,c"):
    return rg.Bleu(tokenizer=tokenizer).stats([text], [text])


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (lambda text: text.split(), lambda text: list(text)),
        (lambda text: text.split(" "), lambda text: text.split(",")),
        (lambda text, at=" ": text.split(at), lambda text, at=",": text.split(at)),
        (splitting_at(" "), splitting_at(",")),
        tuple(in_a_script("cut = lambda text: text.split(at)", at=at) for at in " ,"),
        tuple(in_a_script("def cut(text): return text.split(at)", at=at) for at in " ,"),
        tuple(
            in_a_script(f"class C:\n def __call__(_, t): return t.split({at!r})\ncut = C()")
            for at in " ,"
        ),
        (partial(str.split, sep=" "), partial(str.split, sep=",")),
        (re.compile(r"\w").findall, re.compile(r"\S+").findall),
        (Splitter(" "), Splitter(",")),
        (Splitter(" ").__call__, Splitter(",").__call__),
        (cache(splitting_at(" ")), cache(splitting_at(","))),
        (Opaque().tokenize, Opaque().tokenize),
    ],
)
def test_totals_of_different_callables_do_not_add(rg, one, other):
    with pytest.raises(ValueError, match="do not add"):
        total_with(rg, one) + total_with(rg, other)
    assert (total_with(rg, one) + total_with(rg, one, "other text")).rows == 2


def test_a_global_with_the_name_of_a_method_is_no_part_of_a_tokenizer(rg):
    tokenizers = (in_a_script("cut = lambda text: text.split()", split=name) for name in "ab")
    assert sum(total_with(rg, tokenizer) for tokenizer in tokenizers).rows == 2


def test_totals_of_callables_that_are_alike_add_across_processes(monkeypatch):
    script = """
import rapidgram
stop_words = {"a", "an", "the", "of"}
words = lambda text: [word for word in text.split() if word not in stop_words]
print(rapidgram.Rouge(tokenizer=words, sentences=str.splitlines).stats(["a"], ["a"]).signature)
"""
    signatures = set()
    for seed in "123":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        signatures.add(subprocess.check_output([sys.executable, "-c", script]))
    assert len(signatures) == 1


class Counting:
    calls = 0

    def __call__(self, text):
        self.calls += 1
        return text.split()


def test_a_pickled_metric_stays_the_same_metric_while_its_tokenizer_changes(rg):
    metric = rg.Bleu(tokenizer=Counting())
    copy = pickle.loads(pickle.dumps(metric))
    assert (metric.stats(["a"], ["a"]) + copy.stats(["a", "b"], ["a", "b"])).rows == 3
