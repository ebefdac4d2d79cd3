"""The drop-in for sacreBLEU's TER, against the original."""

from functools import partial
from importlib import import_module
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rapidgram.compat import evaluate
from rapidgram.compat import sacrebleu as ours
from support import corpora, strategies
from support.outcomes import assert_alike

theirs = pytest.importorskip("sacrebleu")
pytestmark = pytest.mark.properties

alike = partial(assert_alike, ours, theirs)
OPTIONS = list(product([False, True], repeat=4))
PIECES = [*strategies.ASCII_PIECES, *"中。，あΣİ\xa0！・", "'s", "'S", "\n-", "john", "x" * 30]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)


def figures(score):
    return score.score, score.num_edits, score.ref_length, str(score)


@pytest.mark.parametrize("options", OPTIONS)
@given(text=TEXTS | strategies.TEXTS)
def test_the_tokenizer(options, text):
    def tokens(package):
        module = import_module(f"{package.__name__}.tokenizers.tokenizer_ter")
        return module.TercomTokenizer(*options)(text)

    alike(tokens)


@pytest.mark.parametrize("options", OPTIONS)
@settings(max_examples=20)
@given(rows=st.lists(st.tuples(TEXTS, TEXTS, TEXTS, TEXTS | st.none()), min_size=1, max_size=4))
def test_every_option(options, rows):
    hypotheses, *streams = map(list, zip(*rows, strict=True))

    def everything(package):
        metric = package.TER(*options, streams)
        cached = metric._cache_references(streams)
        return [
            figures(package.corpus_ter(hypotheses, streams, *options)),
            figures(package.sentence_ter(hypotheses[0], rows[0][1:], *options)),
            figures(metric.corpus_score(hypotheses, None)),
            [metric.get_signature().format(short) for short in (False, True)],
            metric._extract_corpus_statistics(hypotheses, streams),
            cached,
            metric._compute_segment_statistics(hypotheses[0], cached[0]),
        ]

    alike(everything)


def edits(package, hypothesis, reference):
    spelled = " ".join(map(str, hypothesis)), [" ".join(map(str, reference))]
    return figures(package.sentence_ter(*spelled))


@settings(max_examples=40)
@given(pair=strategies.edited_pairs(140))
def test_the_edge_of_the_band_and_the_cap_on_candidates(pair):
    alike(lambda package: edits(package, *pair))


@pytest.mark.parametrize("short", [1, 2, 3])
@pytest.mark.parametrize("ratio", [24, 25, 26, 49, 50, 51, 130])
def test_very_unequal_lengths(short, ratio):
    long = list(range(short * ratio + short // 2))
    for start in range(0, ratio, 6):
        picked = long[start::ratio][::-1]
        alike(lambda package, x=picked: [edits(package, x, long), edits(package, long, x)])


@pytest.mark.parametrize("corpus", [*corpora.TRANSLATION, "coco-thumb", "cnndm-realsumm"])
def test_real_text(corpus):
    hypotheses, references = corpora.sample(corpus, 3 if "cnndm" in corpus else 15)
    streams = list(zip(*references, strict=True))
    for options in (OPTIONS[0], OPTIONS[-1]):
        alike(lambda package, x=options: figures(package.corpus_ter(hypotheses, streams, *x)))


def test_a_bootstrap_a_tokenizer_of_ones_own_and_a_subclass():
    hypotheses, streams = ["a-b c", "d e", "f"], [["c a b", "d", "g"], ["a", "e d x", "f"]]

    def everything(package):
        metric = package.TER()
        interval = figures(metric.corpus_score(hypotheses, streams, 50))
        metric.tokenizer = lambda text: f"{text.replace('-', ' ')} end"
        custom = type("Custom", (package.TER,), {"_preprocess_segment": lambda _, x: x[::-1]})
        return interval, [figures(x.corpus_score(hypotheses, streams)) for x in (metric, custom())]

    alike(everything)


def test_evaluate():
    rows = {
        "predictions": ["It's John's, isn't it?", "b a"],
        "references": [["it's john's"], ["a b"]],
    }
    names = ("normalized", "ignore_punct", "support_zh_ja_chars", "case_sensitive")
    for options in OPTIONS:
        score = theirs.corpus_ter(rows["predictions"], [["it's john's", "a b"]], *options)
        expected = {name: getattr(score, name) for name in ("score", "num_edits", "ref_length")}
        result = evaluate.load("ter").compute(**rows, **dict(zip(names, options, strict=True)))
        assert result == expected
