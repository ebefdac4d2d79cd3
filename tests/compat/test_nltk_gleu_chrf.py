"""The drop-ins for nltk's GLEU and chrF, against the originals."""

from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rapidgram.compat.nltk import translate as ours
from support import corpora, strategies
from support.outcomes import assert_alike

theirs = pytest.importorskip("nltk.translate")
pytestmark = pytest.mark.properties

alike = partial(assert_alike, ours, theirs)
LOWEST, HIGHEST = st.integers(1, 3), st.sampled_from([1, 2, 4, 6, 70])
BETAS = st.sampled_from([3.0, 1, 0, 0.3])


@given(
    rows=strategies.corpora_of(strategies.id_rows(st.integers(0, 12) | st.just(70))),
    lowest=LOWEST,
    highest=HIGHEST | st.integers(-1, 0),
)
def test_gleu(rows, lowest, highest):
    hypotheses, references = rows
    alike(lambda p: p.gleu_score.corpus_gleu(references, hypotheses, lowest, highest))
    alike(lambda p: p.gleu(map(iter, references[0]), iter(hypotheses[0]), lowest, highest))


@given(
    rows=strategies.corpora_of(strategies.awkward_rows()),
    options=st.tuples(LOWEST, HIGHEST, BETAS, st.booleans()),
)
def test_chrf(rows, options):
    hypotheses, references = rows[0], [row[0] for row in rows[1]]
    alike(lambda p: p.chrf_score.corpus_chrf(references, hypotheses, *options))
    alike(lambda p: p.chrf(references[0].split(), hypotheses[0], *options))


@given(pair=strategies.id_lists(2, strategies.SHORT), order=LOWEST, beta=BETAS)
def test_one_order_of_chrf(pair, order, beta):
    alike(lambda p: p.chrf_score.chrf_precision_recall_fscore_support(*pair, order, beta, 1e-9))


@pytest.mark.parametrize(
    "call",
    [
        lambda p: p.gleu([], ["a"]),
        lambda p: p.gleu(["abc"], "abd"),
        lambda p: p.gleu_score.corpus_gleu([], []),
        lambda p: p.gleu_score.corpus_gleu([[]], []),
        lambda p: p.chrf_score.corpus_chrf([], []),
        lambda p: p.chrf_score.corpus_chrf(["a"], []),
        lambda p: p.chrf([1], [1]),
        lambda p: p.chrf("a\x1cb\x1f c\x85", "a\x1cbc"),
        lambda p: p.chrf(np.str_("a b"), "a b", ignore_whitespace=False),
    ],
)
def test_odd_calls(call):
    alike(call)


@pytest.mark.parametrize("corpus", ["wmt21-de-en", "wmt22-en-zh", "cnndm-realsumm"])
def test_real_text(corpus):
    hypotheses, references = corpora.sample(corpus, 100)
    tokens = (
        [[each.split() for each in row] for row in references],
        list(map(str.split, hypotheses)),
    )
    alike(lambda p: p.gleu_score.corpus_gleu(*tokens))
    alike(lambda p: p.chrf_score.corpus_chrf([row[0] for row in references], hypotheses))
