"""The rouge and rouge-chinese drop-ins against their originals."""

import inspect
import json
import os
import pickle
import sys
from functools import partial
from importlib import import_module
from unittest import mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rapidgram.compat import rouge, rouge_chinese
from support import corpora, strategies
from support.outcomes import assert_alike

pytestmark = [
    pytest.mark.properties,
    pytest.mark.filterwarnings("ignore:.*invalid escape sequence"),
]

PIECES = [*"aaabbc   ..\n\t\xa0。！？?”’，…A", "......", "……", " a b ", "\ud83d"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)
LENGTHS = st.sampled_from([1, 2, 5, 9, 30, 64, 65, 130])
PAIRS = st.one_of(
    st.tuples(TEXTS, TEXTS),
    st.tuples(strategies.TEXTS, strategies.TEXTS),
    strategies.sentences(2, LENGTHS).map(lambda pair: [text.replace("\n", ".") for text in pair]),
)
METRICS = ["rouge-1", "rouge-2", "rouge-3", "rouge-5", "rouge-l", "ROUGE-L"]
OPTIONS = st.fixed_dictionaries(
    {"exclusive": st.booleans()},
    optional={
        "metrics": st.lists(st.sampled_from(METRICS), max_size=4),
        "stats": st.lists(st.sampled_from("rpfF"), max_size=3),
        "return_lengths": st.booleans(),
    },
)


def original(name):
    if name == "rouge":
        return import_module(name)
    # Installing it would overwrite the rouge package, so it has a folder of its own.
    folder = os.environ.get("RAPIDGRAM_ROUGE_CHINESE")
    if not folder:
        pytest.skip("RAPIDGRAM_ROUGE_CHINESE is not set")
    with mock.patch.object(sys, "path", [*sys.path, folder]):
        return import_module(name)


@pytest.fixture(scope="module", params=["rouge", "rouge_chinese"])
def ours(request):
    return import_module(f"rapidgram.compat.{request.param}")


@pytest.fixture(scope="module")
def alike(ours):
    return partial(assert_alike, ours, original(ours.__name__.rpartition(".")[2]))


@given(PAIRS, OPTIONS)
def test_one_pair(alike, pair, options):
    alike(lambda p: p.Rouge(**options).get_scores(*pair))
    alike(lambda p: p.Rouge(raw_results=True, exclusive=options["exclusive"]).get_scores(*pair))


@given(strategies.corpora_of(st.tuples(TEXTS, TEXTS)), OPTIONS, st.booleans(), st.booleans())
def test_lists(alike, corpus, options, avg, ignore_empty):
    alike(lambda p: p.Rouge(**options).get_scores(*corpus, avg, ignore_empty))


@pytest.mark.parametrize("exclusive", [True, False])
@pytest.mark.parametrize("corpus", ["cnndm-realsumm", "wmt22-en-ru", "wmt22-en-zh", "csds-zh"])
def test_corpora(alike, corpus, exclusive):
    hyps, refs = corpora.sample(corpus, 30)
    refs = [row[0] for row in refs]
    if corpus.endswith("zh"):
        hyps, refs = ([" ".join(text) for text in texts] for texts in (hyps, refs))
    alike(lambda p: p.Rouge(exclusive=exclusive).get_scores(hyps, refs))
    alike(lambda p: p.Rouge(exclusive=exclusive).get_scores(hyps, refs, avg=True))


@given(st.lists(TEXTS, max_size=3), st.lists(TEXTS, max_size=3), st.integers(0, 7), st.booleans())
def test_module_functions(alike, hyp, ref, n, exclusive):
    for raw in (False, True):
        alike(lambda p, raw=raw: p.rouge_score.rouge_n(hyp, ref, n, raw, exclusive))
        alike(lambda p, raw=raw: p.rouge_score.rouge_l_summary_level(hyp, ref, raw, exclusive))
    alike(lambda p: p.rouge_score.multi_rouge_n([hyp, ref], [(0, 1), (1, 1)], n, exclusive))


@given(TEXTS)
def test_chinese_sentences(text):
    assert_alike(rouge_chinese, original("rouge_chinese"), lambda p: p.Rouge().cut_sent(text))


def with_own_metric(p):
    with mock.patch.dict(p.Rouge.AVAILABLE_METRICS, six=partial(p.rouge_score.rouge_n, n=6)):
        scorer = p.Rouge(["six", "rouge-l", "rouge-1"])
        return scorer.get_scores("a b  c. d e f. . g", "a b c d e f")


def with_own_sentences(p):
    class Commas(p.Rouge):
        def cut_sent(self, para):
            return para.split(",")

    return Commas().get_scores("a\nb, ,c.", "c. a,b")


CALLS = [
    with_own_metric,
    with_own_sentences,
    lambda p: p.__version__,
    lambda p: len(p.rouge_score.Ngrams("aab")),
    lambda p: vars(p.Rouge(["ROUGE-1"], ["F"])),
    lambda p: vars(p.FilesRouge(raw_results=True, stats=["x"]).rouge),
    lambda p: (list(p.Rouge.AVAILABLE_METRICS), p.Rouge.AVAILABLE_STATS, p.Rouge.DEFAULT_STATS),
    lambda p: p.Rouge(["rouge-w"]),
    lambda p: p.Rouge(stats=["x"]),
    lambda p: p.Rouge().get_scores("a", ["a"]),
    lambda p: p.Rouge().get_scores(["a"], "a"),
    lambda p: p.Rouge().get_scores(["a"], ("a",)),
    lambda p: p.Rouge().get_scores(["a"], [["a"]]),
    lambda p: p.Rouge().get_scores([None], ["a"]),
    lambda p: p.Rouge().get_scores(["a", "b"], ["a"]),
    lambda p: p.Rouge().get_scores(iter(["a", ""]), ("a", "b"), ignore_empty=True),
    lambda p: p.Rouge().get_scores(np.array(["a b"]), np.array(["a"])),
    lambda p: p.Rouge(raw_results=True).get_scores("a?\0.?\0 b", "a. .\n \nb"),
    lambda p: p.rouge_score.f_r_p_rouge_n(0, 2, 0),
    lambda p: p.rouge_score.f_r_p_rouge_n(7, 3, 2),
    lambda p: p.Rouge().get_scores([], []),
    lambda p: p.Rouge().get_scores([], [], avg=True),
    lambda p: p.Rouge().get_scores("...", "the kettle boiled"),
    lambda p: p.Rouge().get_scores(["...", "tea"], ["milk", "tea"], ignore_empty=True),
    lambda p: p.Rouge().get_scores(["", "tea"], ["milk", "tea"], ignore_empty=True),
    lambda p: p.Rouge().get_scores(*["猫 睡 了 。 狗 叫 了 。"] * 2),
    lambda p: p.FilesRouge().get_scores("no such file", __file__),
    lambda p: pickle.loads(pickle.dumps(p.Rouge(exclusive=False).get_scores))("a a", "a"),
    lambda p: [
        [(name, parameter.default) for name, parameter in inspect.signature(f).parameters.items()]
        for f in (p.Rouge, p.Rouge.get_scores, p.FilesRouge.get_scores, p.rouge_score.rouge_n)
    ],
]


@pytest.mark.parametrize("call", CALLS)
def test_edge_cases_and_errors(alike, call):
    alike(call)


@pytest.fixture
def files(tmp_path):
    def write(hyps, refs):
        (tmp_path / "hyp").write_bytes(hyps.encode())
        (tmp_path / "ref").write_bytes(refs.encode())
        return tmp_path / "hyp", tmp_path / "ref"

    return write


@pytest.mark.parametrize("options", [{}, {"avg": True, "ignore_empty": True}])
@pytest.mark.parametrize("hyps", ["a b\n猫。 c\n", "a b\r\n\r\n", "a\u2028b\nc\n", "a\n"])
def test_files(alike, files, hyps, options):
    paths = files(hyps, "a\n猫。 c d\n")
    alike(lambda p: p.FilesRouge(return_lengths=True).get_scores(*paths, **options))


def test_a_last_line_is_read_whole(ours, files):
    assert ours.FilesRouge().get_scores(*files("a bc", "a bc\n"))[0]["rouge-1"]["p"] == 1.0


def test_no_row_is_dropped_silently(ours):
    with pytest.raises(AssertionError, match=r"refs\[i\] is the one reference for hyps\[i\]"):
        ours.Rouge().get_scores(["a", "b"], ["a"], ignore_empty=True)


def test_empty_text_is_named(ours):
    with pytest.raises(ValueError, match=r"^Hypothesis is empty\.$"):
        ours.Rouge().get_scores("", "a")
    with pytest.raises(ValueError, match=r"^Reference is empty\..*row 1"):
        ours.Rouge().get_scores(["a", "a"], ["a", ""])


def test_counts_can_be_averaged(ours):
    scores = ours.Rouge(["rouge-1"], raw_results=True).get_scores(["a", "a b"], ["a", "c"], True)
    assert scores == {"rouge-1": {"hyp": 1.5, "ref": 1.0, "overlap": 0.5}}


def test_a_long_sentence_gets_its_score():
    scores = rouge.Rouge().get_scores(["go" + " tick" * 1200], ["go"], avg=True)["rouge-l"]
    assert (scores["r"], scores["p"]) == (1.0, 0.5)


def test_distinct_ngrams_of_long_texts(alike):
    hyp, ref = (
        [" ".join(map(str, ids))] for ids in np.random.default_rng(0).choice(40, (2, 40_000))
    )
    alike(lambda p: p.rouge_score.rouge_n(hyp, ref, 3, raw_results=True))


@pytest.mark.parametrize(("exclusive", "f"), [(True, 0.999999995), (False, 0.3999999968)])
def test_repeated_words(ours, exclusive, f):
    (scores,) = ours.Rouge(exclusive=exclusive).get_scores("rain rain rain rain", "rain")
    assert round(scores["rouge-1"]["f"], 12) == f


def test_worked_example(ours):
    (scores,) = ours.Rouge().get_scores(
        " ".join("这开的花儿真美丽啊"), " ".join("这花儿开的真美丽啊")
    )
    assert [score["r"] for score in scores.values()] == [1.0, 0.625, 7 / 9]


def test_the_readme_example_of_the_original():
    example = json.loads((corpora.root() / "rouge-example.json").read_text(encoding="utf-8"))
    pair = example["prediction"], example["references"][0]
    (scores,) = rouge.Rouge(["rouge-1", "rouge-2"], "fpr", exclusive=False).get_scores(*pair)
    scores |= rouge.Rouge(["rouge-l"], "fpr").get_scores(*pair)[0]
    assert [list(score.values()) for score in scores.values()] == [
        [0.4786324739396596, 0.6363636363636364, 0.3835616438356164],
        [0.2608695605353498, 0.3488372093023256, 0.20833333333333334],
        [0.44705881864636676, 0.5277777777777778, 0.3877551020408163],
    ]
