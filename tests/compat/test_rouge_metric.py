"""The PyRouge drop-in against the original."""

import inspect
import pickle
from functools import partial
from random import Random

import numpy as np
import pytest
import rouge_metric as theirs
from hypothesis import given
from hypothesis import strategies as st

from rapidgram.compat import rouge_metric as ours
from support import corpora, strategies
from support.outcomes import assert_alike

pytestmark = pytest.mark.properties

alike = partial(assert_alike, ours, theirs)

EVERYTHING = {"rouge_w": True, "rouge_s": True, "rouge_su": True}
LENGTHS = st.one_of(strategies.SHORT, st.sampled_from([20, 40, 65]))
CORPORA = strategies.corpora_of(strategies.text_rows(LENGTHS) | strategies.awkward_rows(), 4)
OPTIONS = st.fixed_dictionaries(
    {
        "rouge_n": st.lists(st.sampled_from([1, 2, 4, 99]), max_size=3),
        "rouge_w_weight": st.sampled_from([1.2, 2, 2.0, 1, 1.5, 3.0]),
        "skip_gap": st.sampled_from([None, -1, -3, 0, 1, 4]),
        "multi_ref_mode": st.sampled_from(["average", "best"]),
        "alpha": st.sampled_from([0.5, 0, 1, 0.3]),
        "mode": st.sampled_from(["average", "individual"]),
        **dict.fromkeys(["rouge_l", *EVERYTHING], st.sampled_from([True, False])),
    }
)


@given(CORPORA, OPTIONS)
def test_texts(corpus, options):
    alike(lambda p: p.PyRouge(**options).evaluate(*corpus))


@given(CORPORA, OPTIONS)
def test_own_splitters(corpus, options):
    splitters = {"sentencizer": lambda text: text.split("a"), "tokenizer": lambda s: s.split(" ")}
    alike(lambda p: p.PyRouge(**options).evaluate(*corpus, **splitters))


@given(strategies.id_lists(6, LENGTHS), OPTIONS)
def test_tokens(lists, options):
    alike(lambda p: p.PyRouge(**options).evaluate_tokenized([lists[:2]], [[lists[2:5], lists[5:]]]))


@pytest.mark.parametrize("mode", ["average", "individual"])
@pytest.mark.parametrize("corpus", ["cnndm-realsumm", "wmt21-en-de", "coco-thumb"])
def test_corpora(corpus, mode):
    rows = corpora.sample(corpus, 30)
    alike(lambda p: p.PyRouge(**EVERYTHING, skip_gap=4, mode=mode).evaluate(*rows))


@pytest.mark.parametrize("vocabulary", [2, 5, 60])
@pytest.mark.parametrize("lengths", [(300, 300), (3, 17_000), (17_000, 3), (900, 70)])
def test_w_on_tables_too_large_to_store(vocabulary, lengths):
    random = Random(vocabulary)
    hyp, ref = ([random.choices(range(vocabulary), k=length)] for length in lengths)
    alike(lambda p: p.PyRouge((), False, True).evaluate_tokenized([hyp], [[ref]]))


def with_own_defaults(p):
    class Lowered(p.PyRouge):
        @staticmethod
        def _default_tokenizer(sent):
            return sent.lower().split()

    return Lowered().evaluate(["A b"], [["a B"]])


CALLS = [
    with_own_defaults,
    lambda p: (p.__version__, vars(p.PyRouge())),
    lambda p: p.PyRouge().evaluate([], []),
    lambda p: p.PyRouge(mode="individual").evaluate([], []),
    lambda p: p.PyRouge().evaluate(iter(["a b"]), iter([iter(["a"])])),
    lambda p: p.PyRouge().evaluate(np.array(["a b", "c"]), np.array([["a"], ["c"]])),
    lambda p: p.PyRouge().evaluate(["a"], [[]]),
    lambda p: p.PyRouge().evaluate(["a", "b"], [["a", "b"]]),
    lambda p: p.PyRouge().evaluate([None], [["a"]]),
    lambda p: p.PyRouge().evaluate(["a"], [[["a"]]]),
    lambda p: p.PyRouge(3).evaluate(["a"], [["a"]]),
    lambda p: p.PyRouge(rouge_w=True, rouge_w_weight=0.5).evaluate(["a"], [["a"]]),
    lambda p: p.PyRouge(alpha=2).evaluate(["a"], [["a"]]),
    lambda p: p.PyRouge(mode="x").evaluate(["a"], [["a"]]),
    lambda p: p.PyRouge(multi_ref_mode="x").evaluate(["a"], [["a"]]),
    lambda p: p.PyRouge(rouge_w=True, rouge_w_weight=200).evaluate(["a b c"], [["a b c"]]),
    lambda p: p.PyRouge((), False).evaluate(["a", "b"], [["a"], ["b"]]),
    lambda p: p.PyRouge(**EVERYTHING).evaluate_tokenized([[], ["ab"]], [[[]], [["ab", ""]]]),
    lambda p: pickle.loads(pickle.dumps(p.PyRouge(**EVERYTHING).evaluate))(["a b"], [["a c b"]]),
    lambda p: [
        [(name, parameter.default) for name, parameter in inspect.signature(f).parameters.items()]
        for f in (p.PyRouge, p.PyRouge.evaluate, p.PyRouge.evaluate_tokenized)
    ],
]


@pytest.mark.parametrize("call", CALLS)
def test_edge_cases_and_errors(call):
    alike(call)


@pytest.mark.parametrize("arguments", [("ab", [["a"], ["b"]]), (["cat dog"], ["cat dog"])])
def test_a_string_for_a_list_is_refused(arguments):
    with pytest.raises(TypeError, match=r"one string.*\[\[reference, \.\.\.\], \.\.\.\]"):
        ours.PyRouge().evaluate(*arguments)


def test_an_order_of_zero_is_refused():
    with pytest.raises(ValueError, match="rouge_n"):
        ours.PyRouge([0]).evaluate(["a"], [["a"]])


def test_reported_values():
    def rounded(hyp, ref, name):
        scores = ours.PyRouge(**EVERYTHING, skip_gap=4).evaluate([hyp], [[ref]])
        return [round(scores[name][stat], 5) for stat in "rp"]

    owls = "owls hunt small mice"
    assert rounded("owls often hunt mice", owls, "rouge-s4") == [0.5, 0.5]
    assert rounded("owls often hunt mice", owls, "rouge-su4") == [0.55556, 0.55556]
    assert rounded(owls, owls, "rouge-w-1.2") == [0.75786, 1.0]
    for candidate in ("A B C D H I K", "A H B K C I D"):
        assert rounded(candidate, "A B C D E F G", "rouge-w-1.2") == [0.38721, 0.57143]
