"""Self-BLEU equals the plain loop over ``score``."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rapidgram as rg

TEXTS = st.lists(st.lists(st.sampled_from("abc"), max_size=9).map(" ".join), min_size=2, max_size=7)
OPTIONS = [{}, {"max_order": 2, "smoothing": "none"}, {"weights": (0, 1, 2), "smoothing": "add-k"}]


def by_loop(texts, **options):
    bleu = rg.Bleu(**options)
    return [bleu.score(text, texts[:i] + texts[i + 1 :]).score for i, text in enumerate(texts)]


@pytest.mark.properties
@given(TEXTS, st.sampled_from(OPTIONS))
def test_equals_the_loop(texts, options):
    assert rg.self_bleu(texts, **options).tolist() == by_loop(texts, **options)


def test_takes_padded_ids():
    ids = np.random.default_rng(0).integers(0, 6, (30, 200))
    options = {"tokenizer": None, "ignore_ids": [0]}
    assert rg.self_bleu(ids, workers=2, **options).tolist() == by_loop(list(ids), **options)


@pytest.mark.parametrize("as_tokens", [False, True])
def test_a_collection_read_in_rounds_on_several_threads(as_tokens):
    random = np.random.default_rng(0)
    words = np.array([f"{'длинное' * 3 * (number % 4 == 0)}{number}" for number in range(400)])
    rows = [words[random.zipf(1.3, size) % 400].tolist() for size in random.integers(1, 400, 2000)]
    texts, options = (rows, {"tokenizer": None}) if as_tokens else (list(map(" ".join, rows)), {})
    scores = rg.self_bleu(texts, **options)
    for row in (0, 1000, 1999):
        others = texts[:row] + texts[row + 1 :]
        assert scores[row] == rg.Bleu(**options).score(texts[row], others).score
    assert rg.self_bleu(texts, workers=5, **options).tolist() == scores.tolist()


def test_no_texts_give_no_scores():
    assert rg.self_bleu([]).shape == (0,)


def test_one_text_has_no_reference():
    with pytest.raises(ValueError, match="needs two"):
        rg.self_bleu(["alone"])


def test_an_error_names_the_row():
    with pytest.raises(TypeError, match=r"texts\[1\] is None"):
        rg.self_bleu(["one", None])
