"""The rouge-score drop-in against the original."""

import inspect
import pickle
import subprocess
import sys
from collections import Counter, namedtuple
from functools import partial
from importlib import import_module
from multiprocessing import get_context
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rapidgram.compat.rouge_score import rouge_scorer, scoring
from support import corpora, strategies
from support.exact import exact
from support.outcomes import assert_alike

pytestmark = [
    pytest.mark.properties,
    pytest.mark.filterwarnings("ignore:rouge-score's tokenizer", "ignore:The 'warn' function"),
]

MODULES = ["rouge_scorer", "scoring", "tokenize", "tokenizers", "io"]
ALL_TYPES = ["rouge1", "rouge2", "rouge3", "rouge9", "rougeL", "rougeLsum"]
TYPES = st.lists(st.sampled_from(ALL_TYPES), max_size=4)
LENGTHS = st.one_of(strategies.SHORT, st.sampled_from([30, 64, 65, 129]))
ROWS = st.one_of(strategies.text_rows(LENGTHS), strategies.awkward_rows())


def package(name):
    modules = {module: import_module(f"{name}.{module}") for module in MODULES}
    return SimpleNamespace(**modules, Scorer=modules["rouge_scorer"].RougeScorer)


OURS, THEIRS = package("rapidgram.compat.rouge_score"), package("rouge_score")
alike = partial(assert_alike, OURS, THEIRS)


def run_python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)


@given(ROWS, TYPES, st.booleans())
def test_scores(row, types, stem):
    prediction, targets = row
    alike(lambda p: p.Scorer(types, stem).score(targets[0], prediction))
    alike(lambda p: p.Scorer(types, stem).score_multi(targets, prediction))


@pytest.mark.parametrize("corpus", [*corpora.ENGLISH_SUMMARIES, "wmt21-en-de", "coco-thumb"])
@pytest.mark.parametrize("stem", [False, True])
def test_corpora(corpus, stem):
    rows = 2 if corpus in ("pubmed-longeval", "squality") else 25
    for prediction, targets in zip(*corpora.sample(corpus, rows), strict=True):
        alike(lambda p, t=targets, h=prediction: p.Scorer(ALL_TYPES, stem).score_multi(t, h))


@given(ROWS, TYPES, st.sampled_from([str.split, list, str, lambda text: text.split(" ")]))
def test_own_tokenizers(row, types, split):
    tokenizer = SimpleNamespace(tokenize=split)
    alike(lambda p: p.Scorer(types, True, tokenizer=tokenizer).score(row[1][0], row[0]))


@given(strategies.TEXTS, st.booleans())
def test_tokens(text, stem):
    alike(lambda p: p.tokenizers.DefaultTokenizer(stem).tokenize(text))
    alike(lambda p: p.tokenize.tokenize(text.encode(errors="ignore"), None))
    stemmer = SimpleNamespace(stem=lambda word: {"r": "R", "s": "", "a": "é"}.get(word[0], "x1"))
    alike(lambda p: p.tokenize.tokenize(text, stemmer))


@given(strategies.id_lists(4, LENGTHS), st.integers(0, 3))
def test_private_functions(lists, n):
    first, second, *_ = lists
    alike(lambda p: p.rouge_scorer._score_lcs(target_tokens=first, prediction_tokens=second))
    alike(lambda p: p.rouge_scorer._summary_level_lcs(lists[:2], lists[2:]))
    alike(lambda p: p.rouge_scorer._union_lcs(first, lists[1:]))
    alike(lambda p: p.rouge_scorer.lcs_ind(first, second))
    alike(lambda p: p.rouge_scorer._create_ngrams(first, n))
    grams = [rouge_scorer._create_ngrams(tokens, n) for tokens in (first, second)]
    assert type(grams[0]) is Counter
    alike(lambda p: p.rouge_scorer._score_ngrams(*grams))


CALLS = [
    lambda p: p.Scorer(ALL_TYPES).score(b"a b\nc", b"c a"),
    lambda p: p.Scorer(ALL_TYPES).score(np.str_("a b"), "b"),
    lambda p: p.Scorer(ALL_TYPES).score("a \ud83d b", "b"),
    lambda p: p.Scorer(ALL_TYPES).score("a", ""),
    lambda p: p.Scorer(ALL_TYPES).score_multi(["", "b"], "a"),
    lambda p: p.Scorer(ALL_TYPES).score_multi(iter(["a", "a b c d"]), "a b"),
    lambda p: p.Scorer(ALL_TYPES).score_multi([], "a"),
    lambda p: p.Scorer(["rouge1"]).score(None, "a"),
    lambda p: p.Scorer(["rouge1"]).score("a", ["a"]),
    lambda p: p.Scorer(["rouge1"]).score(b"\xff", "a"),
    lambda p: p.Scorer(["rougeLsum"]).score(None, "a"),
    lambda p: p.Scorer(["rougeW"]).rouge_types,
    lambda p: p.Scorer(["rougeW"]).score("a", "a"),
    lambda p: p.Scorer(["rouge0"]).score("a", "a"),
    lambda p: p.Scorer(["rouge10"]).score("a", "a"),
    lambda p: p.Scorer("rouge1").score("a", "a"),
    lambda p: p.rouge_scorer._score_lcs("abc", "ac"),
    lambda p: p.rouge_scorer._score_lcs(None, ["a"]),
    lambda p: p.rouge_scorer._summary_level_lcs([], ["ab"]),
    lambda p: p.rouge_scorer._union_lcs("ab", []),
    lambda p: p.tokenizers.DefaultTokenizer(True)._stemmer.stem("Running"),
    lambda p: p.scoring.fmeasure(0, 0),
    lambda p: p.scoring.BaseScorer(),
    lambda p: p.tokenizers.Tokenizer(),
    lambda p: p.scoring.BootstrapAggregator(1.5),
    lambda p: p.scoring.BootstrapAggregator(n_samples=0),
    lambda p: p.scoring.BootstrapAggregator().aggregate(),
]


@pytest.mark.parametrize("call", CALLS)
def test_edge_cases_and_errors(call):
    alike(call)


@pytest.mark.parametrize(
    "name",
    [
        "Scorer.__init__",
        "Scorer.score",
        "Scorer.score_multi",
        "rouge_scorer._score_ngrams",
        "rouge_scorer._summary_level_lcs",
        "scoring.BootstrapAggregator",
        "tokenize.tokenize",
        "tokenizers.DefaultTokenizer",
        "io.compute_scores_and_write_to_csv",
    ],
)
def test_signatures(name):
    def parameters(p):
        owner, member = name.split(".")
        found = inspect.signature(getattr(getattr(p, owner), member)).parameters
        return [(parameter.name, parameter.default) for parameter in found.values()]

    alike(parameters)


def aggregate(p, rows, seed=0, **options):
    """Return the intervals, and the generator's next draw."""
    aggregator = p.scoring.BootstrapAggregator(**options)
    for row in rows:
        aggregator.add_scores(row)
    np.random.seed(seed)
    return aggregator.aggregate(), np.random.random()


@pytest.mark.parametrize("rows", [1, 2, 7, 64, 65, 700, 33_000])
@pytest.mark.parametrize("confidence", [0.95, 0, 0.5, 1])
def test_bootstrap_makes_the_same_draws(rows, confidence):
    figures = np.random.default_rng(rows).random((rows, 2, 3)).tolist()
    scores = [{"b": scoring.Score(*b), "a": scoring.Score(*a)} for b, a in figures]
    samples = 101 if rows < 1000 else 3
    alike(lambda p: aggregate(p, scores, confidence_interval=confidence, n_samples=samples))


@pytest.mark.parametrize("rows", [1, 200])
@pytest.mark.parametrize(("fields", "dtype"), [("a", "f8"), ("a b", "f8"), ("a b c", "f4")])
def test_bootstrap_of_other_named_tuples(rows, fields, dtype):
    kind = namedtuple("Kind", fields)
    figures = np.random.default_rng(0).random((rows, len(kind._fields)), dtype)
    scores = [{"x": kind(*row), "zero": scoring.Score(0, 0, 0)} for row in figures]
    alike(lambda p: aggregate(p, scores, n_samples=50))


@pytest.mark.parametrize("aggregated", [False, True])
@pytest.mark.parametrize(
    ("targets", "predictions", "delimiter"),
    [
        (["a b\nc\n", "d e\r\n"], ["a\nc", "e\n"], "\n"),
        (["a b\n\nc"], ["a\n\nc"], "\n"),
        (["a b|c|\n"], ["a|c|\n"], "|"),
        (["a\nb\n"], ["a\n"], "\n"),
        (["a", "b"], ["a"], "\n"),
        ([], [], "\n"),
        ([""], [""], "\n"),
    ],
)
def test_csv_files(tmp_path, targets, predictions, delimiter, aggregated):
    for prefix, texts in [("t", targets), ("p", predictions)]:
        for number, text in enumerate(texts):
            (tmp_path / f"{prefix}{number}").write_bytes(text.encode())

    def written(p):
        output = tmp_path / "scores.csv"
        output.unlink(missing_ok=True)
        aggregator = p.scoring.BootstrapAggregator(n_samples=20) if aggregated else None
        np.random.seed(0)
        patterns = f"{tmp_path}/t*", f"{tmp_path}/p*"
        scorer = p.Scorer(["rougeL", "rouge1"])
        p.io.compute_scores_and_write_to_csv(*patterns, str(output), scorer, aggregator, delimiter)
        return output.exists() and output.read_bytes()

    alike(written)


def test_split_summaries_uses_nltk(monkeypatch):
    monkeypatch.setattr("nltk.sent_tokenize", lambda text: text.split(". "))
    alike(lambda p: p.Scorer(ALL_TYPES, split_summaries=True).score("a b. c d", "c d. a b"))
    monkeypatch.setitem(sys.modules, "nltk", None)
    with pytest.raises(ImportError, match="install nltk"):
        OURS.Scorer(["rougeLsum"], split_summaries=True).score("a", "a")


def test_one_string_as_targets_is_refused():
    with pytest.raises(TypeError, match=r"score_multi\(\[target\], prediction\)"):
        OURS.Scorer(["rouge1"]).score_multi("cat dog", "cat dog")


def test_changed_attributes_take_effect():
    def scores(p):
        scorer = p.Scorer(["rouge1"])
        found = [scorer.score("cats ran", "cat ran")]
        scorer.rouge_types.append("rougeL")
        scorer._tokenizer._stemmer = SimpleNamespace(stem=lambda word: word[:3])
        found.append(scorer.score("cats ran", "cat ran"))
        scorer._tokenizer._stemmer, scorer._tokenizer.tokenize = None, list
        return [*found, scorer.score("cats ran", "cat ran")]

    alike(scores)


def test_subclasses():
    def scores(p):
        class Characters(p.tokenizers.DefaultTokenizer):
            def tokenize(self, text):
                return list("".join(super().tokenize(text)))

        class Reversed(p.Scorer):
            def __init__(self):
                self.rouge_types, self._tokenizer = ["rouge2"], Characters()

            def score(self, target, prediction):
                return super().score(prediction, target)

        return Reversed().score_multi(["warm", "warm bread"], "bread")

    alike(scores)


def test_deduplication_in_a_process_pool():
    scorer = rouge_scorer.RougeScorer(["rougeL"], use_stemmer=True)
    new, kept = "a b c d e f g x", ["a b c d e f g h i j k l", "cats"]
    tokenize = scorer._tokenizer.tokenize
    with get_context("spawn").Pool(1) as pool:
        by_text = pool.map(partial(scorer.score, new), kept)
        lcs = partial(rouge_scorer._score_lcs, prediction_tokens=tokenize(new))
        by_tokens = pool.map(lcs, map(tokenize, kept))
    assert type(by_tokens[0]) is scoring.Score
    assert by_text[0]["rougeL"].fmeasure == by_tokens[0].fmeasure == 0.7000000000000001


def test_pickles_do_not_change_with_use():
    scorer = rouge_scorer.RougeScorer(ALL_TYPES, use_stemmer=True)
    before = pickle.dumps(scorer)
    intervals = aggregate(OURS, [scorer.score("cats ran", "cat")])
    assert pickle.dumps(scorer) == before
    assert exact(pickle.loads(pickle.dumps(intervals))) == exact(intervals)


def test_reported_values():
    def f(name, target, prediction, **options):
        return OURS.Scorer([name], **options).score(target, prediction)[name].fmeasure

    target, prediction = "The ferry left. Rain fell hard.", "Rain fell hard. The ferry left."
    assert f("rougeLsum", target, prediction) == 0.5
    assert f("rougeLsum", target.replace(". ", "\n"), prediction.replace(". ", "\n")) == 1.0
    assert f("rouge1", "the skies were grey", "the sky was grey", use_stemmer=True) == 0.75
    assert f("rouge1", "поезд пришёл вовремя", "поезд пришёл вовремя") == 0.0
    assert round(f("rougeL", "go", "go" + " tick" * 1200), 7) == 0.0016639
    assert repr([f(name, "tea", "") for name in ("rouge1", "rougeL", "rougeLsum")]) == "[0.0, 0, 0]"

    words = "a b c d e f g"
    rows = [OURS.Scorer(["rouge1"]).score(words, words[:stop]) for stop in range(1, 14, 2)]
    middles = [aggregate(OURS, rows, seed)[0]["rouge1"].mid.fmeasure for seed in (0, 1)]
    assert np.round(middles, 5).tolist() == [0.68962, 0.69209]


@pytest.mark.parametrize(
    "call", ["score('a', text)", "score(text, 'a')", "_tokenizer.tokenize(text)"]
)
def test_dropped_text_warns_once(call):
    errors = run_python(f"""
import warnings; warnings.simplefilter("always")
from rapidgram.compat.rouge_score.rouge_scorer import RougeScorer
for text in ["", "?!", "caf\\xe9", "\\u732b", "\\u72d7"]:
    RougeScorer(["rouge2"]).{call}
""").stderr
    assert errors.count("UserWarning") == 1
    assert errors.startswith("<string>:5:")
    assert "猫" in errors and "rg.rouge" in errors


def test_scoring_loads_no_heavy_module():
    loaded = run_python("""
import sys
before = set(sys.modules)
from rapidgram.compat.rouge_score import rouge_scorer
rouge_scorer.RougeScorer(["rouge1", "rougeLsum"], True).score("cats", "cat")
print(*set(sys.modules) - before)
""").stdout.split()
    heavy = "dataclasses enum functools logging nltk numpy re rouge_score typing warnings"
    assert "rapidgram._kernels.scoring.overlap" in loaded
    assert not set(heavy.split()) & set(loaded)
