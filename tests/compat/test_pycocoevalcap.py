"""The drop-in for pycocoevalcap. The original is 100 MB of Java, so only .ci/run installs it."""

import contextlib
import io
from importlib import import_module

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rapidgram.compat.pycocoevalcap.bleu.bleu import Bleu
from rapidgram.compat.pycocoevalcap.cider.cider import Cider
from rapidgram.compat.pycocoevalcap.rouge.rouge import Rouge
from support import corpora, strategies
from support.outcomes import assert_alike

pytestmark = pytest.mark.properties
GTS = {7: ["a cat sits on a mat", "a cat"], "b": ["a dog runs fast"]}
RES = {"b": ["a dog runs"], 7: ["a cat sits"]}
ROWS = st.lists(strategies.text_rows() | strategies.awkward_rows(), min_size=1, max_size=5)


def alike(ours, gts, res, *options, **call_options):
    pytest.importorskip("pycocoevalcap")
    theirs = import_module(ours.__module__.removeprefix("rapidgram.compat."))

    def call(kind):
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            scores = kind(*options).compute_score(gts, res, **call_options)
        return scores, printed.getvalue(), kind().method()

    assert_alike(ours, getattr(theirs, ours.__name__), call)


def as_dicts(rows):
    return {i: row[1] for i, row in enumerate(rows)}, {i: [row[0]] for i, row in enumerate(rows)}


def test_recorded_values():
    assert Bleu().compute_score(GTS, RES, verbose=0)[0][3] == 0.03162277658916645
    assert Rouge().compute_score(GTS, RES)[0] == 0.9178082191780822
    assert Cider().compute_score(GTS, RES)[0] == 4.771101224235262
    assert Rouge().calc_score(["a b c d"], ["a", "a b c d e f g h"]) == 1


@given(rows=ROWS, n=st.integers(1, 5), verbose=st.integers(0, 2))
def test_bleu(rows, n, verbose):
    alike(Bleu, *as_dicts(rows), n, verbose=verbose)


@given(rows=ROWS)
def test_rouge(rows):
    alike(Rouge, *as_dicts(rows))


@given(rows=ROWS, n=st.sampled_from([4, 4, 3, 5, 11]), sigma=st.sampled_from([6.0, 1, 0.37]))
def test_cider(rows, n, sigma):
    alike(Cider, *as_dicts([*rows, ("a b c d", ["a b c d"])]), None, None, n, sigma)


@pytest.mark.parametrize("scorer", [Bleu, Rouge, Cider])
def test_real_captions(scorer):
    for system in corpora.systems("coco-thumb"):
        alike(scorer, *as_dicts(list(zip(*corpora.load("coco-thumb", system), strict=True))))


@pytest.mark.parametrize("scorer", [Bleu, Rouge, Cider])
@pytest.mark.parametrize(
    ("gts", "res", "message"),
    [
        ({1: ["a"]}, {1: ["a"], 2: ["a"]}, "only one has 2"),
        ({1: ["a"]}, {1: ["a", "b"]}, r"res\[1\] must be a list of one"),
        ({1: "a"}, {1: ["a"]}, r"gts\[1\] must be a list"),
        ({"x": ["a", None]}, {"x": ["a"]}, r"gts\['x'\]\[1\] must be a str"),
    ],
)
def test_mistakes_name_the_image(scorer, gts, res, message):
    with pytest.raises((AssertionError, AttributeError), match=message):
        scorer().compute_score(gts, res)
    alike(scorer, gts, res)


def test_patch_reaches_the_scorers_and_leaves_the_rest(python):
    pytest.importorskip("pycocoevalcap")
    script = f"""
        import sys
        from pycocoevalcap import eval as coco

        class Halved(coco.Rouge):
            def calc_score(self, *arguments):
                return super().calc_score(*arguments) / 2

        for scorer in coco.Bleu(4), coco.Rouge(), coco.Cider(), Halved(), coco.Cider(n=5):
            print(scorer.compute_score({GTS}, {RES}))
        print(*(each.__module__.split(".")[0] for each in (coco.Cider, coco.Meteor)))
    """
    *plain, _ = python(script=script).splitlines()
    *patched, homes = python("-m", "rapidgram.compat", "main.py", script=script).splitlines()
    assert (patched, homes) == (plain, "rapidgram pycocoevalcap")
