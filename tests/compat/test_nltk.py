"""The nltk drop-in against the original."""

import copy
import fractions
import inspect
import math
import pickle
import warnings
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.translate import bleu_score as theirs

from rapidgram.compat import nltk
from rapidgram.compat.nltk.translate import bleu_score as ours
from support import corpora, strategies
from support.outcomes import assert_alike

pytestmark = [pytest.mark.properties, pytest.mark.filterwarnings(r"ignore:\s*The hypothesis")]
alike = partial(assert_alike, ours, theirs)

METHODS = [None, *(f"method{number}" for number in range(8))]
ROWS = strategies.id_rows(st.one_of(strategies.SHORT, st.sampled_from([20, 65])))
WEIGHTING = st.lists(st.sampled_from([0, 0.1, 0.25, 1 / 3, 1]), min_size=1, max_size=6).map(tuple)
WEIGHTS = st.one_of(st.just((0.25,) * 4), WEIGHTING, st.lists(WEIGHTING, min_size=1, max_size=3))
SETTINGS = st.sampled_from([(), (0, 0, 1), (0.3, 2.5, 0.7)])
H, R = ["a", "b", "c", "x", "e"], ["a", "b", "c", "d", "e", "f"]


def smoother(module, method, settings=()):
    return method and getattr(module.SmoothingFunction(*settings), method)


def terms(precision):
    if isinstance(precision, fractions.Fraction):
        return precision.numerator, precision.denominator
    return precision


@pytest.mark.parametrize("method", METHODS)
@given(ROWS, WEIGHTS, SETTINGS, st.booleans())
def test_sentence_bleu(method, row, weights, settings, reweigh):
    alike(
        lambda m: m.sentence_bleu(row[1], row[0], weights, smoother(m, method, settings), reweigh)
    )


@given(strategies.corpora_of(ROWS), WEIGHTS, st.sampled_from(METHODS), st.booleans())
def test_corpus_bleu(corpus, weights, method, reweigh):
    alike(lambda m: m.corpus_bleu(corpus[1], corpus[0], weights, smoother(m, method), reweigh))


@given(st.lists(st.floats(-1, 1), min_size=1, max_size=4), st.integers(0, 40))
def test_weights_of_very_different_sizes(weights, spread):
    scaled = [weight * 10.0 ** (-spread * order) for order, weight in enumerate(weights)]
    alike(lambda m: m.sentence_bleu([R], H, scaled, smoother(m, "method1")))


@pytest.mark.parametrize("corpus", ["wmt21-de-en", "wmt22-en-zh", "coco-thumb"])
@pytest.mark.parametrize("method", METHODS)
def test_real_text(corpus, method):
    split = list if corpus.endswith("zh") else str.split
    predictions, references = corpora.sample(corpus, 40)
    hypotheses = list(map(split, predictions))
    references = [list(map(split, row)) for row in references]
    alike(lambda m: m.corpus_bleu(references, hypotheses, smoothing_function=smoother(m, method)))
    for row in zip(references, hypotheses, strict=True):
        alike(lambda m, row=row: m.sentence_bleu(*row, smoothing_function=smoother(m, method)))


@given(ROWS, st.integers(1, 6))
def test_the_parts(row, order):
    hypothesis, references = row
    alike(lambda m: terms(m.modified_precision(references, hypothesis, order)))
    alike(lambda m: m.closest_ref_length(references, len(hypothesis)))
    alike(lambda m: m.brevity_penalty(len(references[0]), len(hypothesis)))


@given(ROWS, st.sampled_from(METHODS[1:]))
def test_a_smoothing_method_called_directly(row, method):
    hypothesis, references = row

    def smooth(module):
        given = [module.modified_precision(references, hypothesis, n) for n in range(1, 5)]
        smoothed = smoother(module, method)(given, references, hypothesis)
        return list(map(terms, smoothed)), list(map(terms, given))

    alike(smooth)


def test_a_custom_smoother_gets_fractions_and_the_last_row():
    def score(module):
        seen = []

        def halve(p_n, **keywords):
            seen.append((list(map(terms, p_n)), keywords))
            return [precision / 2 for precision in p_n]

        return module.corpus_bleu([[R], [H, R]], [H, R], smoothing_function=halve), seen

    alike(score)


def test_a_subclass_can_replace_a_method():
    def score(module):
        class Floor(module.SmoothingFunction):
            def method4(self, p_n, *args, **keywords):
                return [precision if precision.numerator else 0.01 for precision in p_n]

        methods = Floor().method4, Floor().method7, Floor(0.5).method1
        return [module.sentence_bleu([R], H, smoothing_function=method) for method in methods]

    alike(score)


@pytest.mark.parametrize(
    "arguments",
    [
        ([[1, 2, 3, 4]], [1.0, 2, 3, 4]),
        ([[1, 2, 3, 4]], [True, 2, 3, 4]),
        ([[1, 2, 3, 4]], list("1234")),
        (np.array([[1, 2, 3, 4], [1, 2, 5, 6]]), np.array([1.0, 2, 3, 4])),
        ([range(5)], (0, 1, 2, 3)),
        ([b"abcde"], b"abcdf"),
        (np.array(["abcde"]), np.str_("abcdf")),
        (np.array([b"abcde"]), np.bytes_(b"abcdf")),
        ([[("a", 1), None, "b"]], [("a", 1), None, "c"]),
        (R, R),
        ([[]], H),
        ([R], []),
        ([R], [], [(1,), (0.5, 0.5)]),
        ([R], H, np.array([0.5, 0.5])),
        ([R], H, np.array([0.3, 0.7], dtype=np.float32)),
        ([R], H, np.array([[1, 0], [0.5, 0.5]])),
        ([R], H, [(0.5, 0.5)]),
        ([R], H, (0, 0, 0, 1)),
        ([R], H, (1, 1e-20, 1e-40, 1e-60)),
        ([R], H, (0.5, math.inf)),
        ([R], H, (fractions.Fraction(1, 3),) * 3),
        ([H[:2]], H[:2], [0.25] * 4, None, True),
        ([R], [["a"], "b"]),
        ([R], iter(H)),
        ([R], None),
        ([], H),
        ([], []),
    ],
)
def test_odd_arguments(arguments):
    alike(lambda m: m.sentence_bleu(*arguments))


@pytest.mark.parametrize("arguments", [([[R]], [H, H]), ([], []), ([[R], []], [H, H])])
def test_bad_corpora(arguments):
    alike(lambda m: m.corpus_bleu(*arguments))


def test_a_mismatch_shows_the_layout():
    with pytest.raises(AssertionError, match=r"list_of_references\[i\] holds all"):
        ours.corpus_bleu([[R, R]], [H, H])


def test_each_order_with_no_match_warns():
    def warned(module):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            module.sentence_bleu([R], ["a", "x", "c"], (1, 0, 0, 0))
        return [warning.category.__name__ for warning in caught]

    alike(warned)
    assert warned(ours) == ["UserWarning"] * 3


def test_the_worked_example():
    score = ours.sentence_bleu([list("这花儿开的真美丽啊")], list("这开的花儿真美丽啊"))
    assert abs(score - 0.41535092372063953) <= math.ulp(score)


@pytest.mark.parametrize(
    ("hypothesis", "reference", "method", "expected"),
    [
        ("good night", "good night", None, 1.491668146240062e-154),
        ("the pot was on", "the kettle is on now", None, 1.1931009847695213e-231),
        ("open", "open the gate", "method4", 0.1353352832366127),
        ("the bus was late today", "the bus was late today", None, 1.0),
        ("the bus was late today", "the bus was late today", "method5", 1.1167470964180197),
        ("the bus was late today", "the bus was late today", "method7", 1.1167470964180197),
        ("7 8 0 0 0 0 0 0", "5 6 0 0 0 0 0 0", None, 0.6803749333171202),
    ],
)
def test_reported_quirks_are_kept(hypothesis, reference, method, expected):
    score = ours.sentence_bleu(
        [reference.split()], hypothesis.split(), smoothing_function=smoother(ours, method)
    )
    assert score == pytest.approx(expected, rel=1e-15, abs=0)  # The C library's last bit.


def test_strings_are_scored_as_characters():
    alike(lambda m: m.sentence_bleu(["the lamp is lit"], "the ramp is wet"))


def test_method_6_refuses_a_hypothesis_with_no_trigram_match():
    with pytest.raises(AssertionError, match="trigram"):
        ours.sentence_bleu([R], ["a", "b", "x", "d"], smoothing_function=smoother(ours, "method6"))


def test_a_precision_keeps_its_terms_and_acts_as_a_number():
    precision = ours.modified_precision([R], H, 2)
    for same in (precision, copy.deepcopy(precision), pickle.loads(pickle.dumps(precision))):
        assert terms(same) == (2, 4)
        assert same == precision == 0.5 == fractions.Fraction(1, 2)
    assert hash(precision) == hash(0.5)
    assert 0.4 < precision < 1


def test_self_bleu_through_attributes_of_the_package():
    texts = [H, R, H[1:], R[:4]]

    def self_bleu(module):
        return [
            module.sentence_bleu(
                texts[:at] + texts[at + 1 :],
                text,
                (1 / 3,) * 3,
                smoothing_function=module.SmoothingFunction().method1,
            )
            for at, text in enumerate(texts)
        ]

    assert self_bleu(nltk.translate.bleu_score) == self_bleu(theirs)
    assert nltk.bleu is nltk.translate.bleu is ours.sentence_bleu


def test_functions_and_smoothers_pickle():
    score = partial(ours.sentence_bleu, [R], smoothing_function=ours.SmoothingFunction(0.3).method1)
    assert pickle.loads(pickle.dumps(score))(H) == score(H) > 0.1


@pytest.mark.parametrize(
    "name",
    ["sentence_bleu", "corpus_bleu", "modified_precision", "closest_ref_length", "brevity_penalty"],
)
def test_signatures(name):
    assert inspect.signature(getattr(ours, name)) == inspect.signature(getattr(theirs, name))


def test_the_rest_of_nltk_is_the_original():
    from nltk.translate import nist_score
    from rapidgram.compat.nltk.translate.nist_score import sentence_nist

    assert sentence_nist is nist_score.sentence_nist
    assert list(nltk.bigrams("abc")) == [("a", "b"), ("b", "c")]
