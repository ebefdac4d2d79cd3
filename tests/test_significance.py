"""Intervals and paired tests: against plain loops over ``corpus``, and against sacreBLEU."""

import itertools
import pickle
import tracemalloc
from random import Random

import numpy as np
import pytest
from sacrebleu import BLEU, CHRF
from sacrebleu.significance import PairedTest

import rapidgram as rg

METRICS = [rg.Bleu(), rg.Chrf(word_order=2), rg.Rouge(["rouge2", "rougeL"])]
each_metric = pytest.mark.parametrize("metric", METRICS, ids=["bleu", "chrf", "rouge"])
each_method = pytest.mark.parametrize("method", ["bootstrap", "randomization"])


def systems(rows, shares_kept=(0.7, 0.72), seed=0):
    """Return a noisy copy of the references for each share of words kept, then the references."""
    random = Random(seed)
    words = [f"w{number}" for number in range(50)]
    references = [random.choices(words, k=random.randint(5, 15)) for _ in range(rows)]
    return [
        [
            " ".join(word if random.random() < share else random.choice(words) for word in row)
            for row in references
        ]
        for share in (*shares_kept, 1)
    ]


def corpus_scores(metric, predictions, references):
    result = metric.corpus(predictions, references)
    return [each.fmeasure for each in result.values()] if type(result) is dict else [result.score]


def field(result, name):
    outcomes = result.values() if type(result) is dict else [result]
    return [getattr(outcome, name) for outcome in outcomes]


def resampled_scores(metric, predictions, references, samples, size):
    """Score the texts of the very resamples that seed 0 draws for a small corpus."""
    random = np.random.default_rng(np.random.SeedSequence(0, spawn_key=[0]))
    draws = random.integers(len(references), size=(samples, size))
    predictions, references = np.array(predictions), np.array(references)
    return np.array([corpus_scores(metric, predictions[rows], references[rows]) for rows in draws])


@each_metric
def test_scores_are_the_corpus_scores(metric):
    old, new, references = systems(137)
    before, after = (corpus_scores(metric, each, references) for each in (old, new))
    comparison = rg.paired_test(metric, old, new, references)
    assert field(rg.confidence_interval(metric, old, references), "score") == before
    assert field(comparison, "baseline") == before
    assert field(comparison, "candidate") == after
    assert field(comparison, "difference") == np.subtract(after, before).tolist()


@each_metric
def test_interval_equals_the_loop(metric):
    old, _, references = systems(30)
    low, high = np.quantile(resampled_scores(metric, old, references, 200, 30), [0.1, 0.9], axis=0)
    interval = rg.confidence_interval(metric, old, references, confidence=0.8, samples=200)
    # ROUGE's rows are rounded to 2**-47 before they are resampled.
    assert field(interval, "low") == pytest.approx(low, abs=1e-14)
    assert field(interval, "high") == pytest.approx(high, abs=1e-14)


@each_metric
def test_bootstrap_equals_the_loop(metric):
    old, new, references = systems(30)
    # Each row is there twice, the second time with the systems swapped.
    before, after = (
        resampled_scores(metric, each, references * 2, 200, 30) for each in (old + new, new + old)
    )
    result = rg.paired_test(metric, old, new, references, samples=200)
    as_wide = (abs(after - before) >= np.abs(field(result, "difference"))).sum(axis=0)
    assert field(result, "p_value") == ((1 + as_wide) / 201).tolist()


@each_metric
def test_randomization_nears_the_test_over_every_swap(metric):
    old, new, references = systems(7, (0.6, 0.8))
    gaps = []
    for pairs in itertools.product(*[[(a, b), (b, a)] for a, b in zip(old, new, strict=True)]):
        scores = [corpus_scores(metric, side, references) for side in zip(*pairs, strict=True)]
        gaps.append(abs(np.subtract(*scores)))
    exact = (np.array(gaps) >= gaps[0] - 1e-12).mean(axis=0)
    result = rg.paired_test(metric, old, new, references, method="randomization", samples=250_000)
    assert field(result, "p_value") == pytest.approx(exact, abs=0.004)  # Four standard errors.


def by_sacrebleu(metric, kind, old, new, references):
    test = PairedTest([("old", old), ("new", new)], {"": metric}, [references], kind, 2500)
    _, results = test()[1].values()
    return results


@each_method
@pytest.mark.parametrize(("ours", "theirs"), [(rg.Bleu, BLEU), (rg.Chrf, CHRF)])
def test_both_methods_agree_with_sacrebleus_randomization(method, ours, theirs, monkeypatch):
    monkeypatch.setenv("SACREBLEU_SEED", "1")
    corpus = systems(150)
    expected = by_sacrebleu(theirs(), "ar", *corpus)[1].p_value
    assert 0.01 < expected < 0.9
    standard_error = (expected * (1 - expected) / 2500) ** 0.5
    result = rg.paired_test(ours(), *corpus, method=method, samples=50_000)
    assert result.p_value == pytest.approx(expected, abs=3 * standard_error)


@pytest.mark.parametrize(("ours", "theirs"), [(rg.Bleu, BLEU), (rg.Chrf, CHRF)])
def test_the_interval_agrees_with_sacrebleus(ours, theirs, monkeypatch):
    monkeypatch.setenv("SACREBLEU_SEED", "1")
    old, new, references = systems(150)
    expected = by_sacrebleu(theirs(), "bs", old, new, references)[0].ci
    interval = rg.confidence_interval(ours(), old, references, samples=50_000)
    # The width of a 95% interval from 2,500 resamples has a standard error of 2%.
    assert interval.high - interval.low == pytest.approx(2 * expected / 100, rel=0.06)


@each_metric
@each_method
@pytest.mark.parametrize("rows", [20, 100])
def test_systems_that_do_not_differ_reach_p_below_5_percent_in_5_percent(metric, method, rows):
    trials, alarms = 1000, 0
    *outputs, references = map(np.array, systems(rows, (0.6, 0.8)))
    for seed, swaps in enumerate(np.random.default_rng(0).random((trials, rows)) < 0.5):
        one, other = np.where(swaps, outputs, outputs[::-1])
        # With 199 samples, exactly 10 of the 200 possible p-values are at most 0.05.
        test = rg.paired_test(metric, one, other, references, method=method, samples=199, seed=seed)
        alarms += np.array(field(test, "p_value")) <= 0.05
    three_standard_errors = 3 * (0.05 * 0.95 / trials) ** 0.5
    assert alarms / trials == pytest.approx(0.05, abs=three_standard_errors)


@each_method
@pytest.mark.parametrize("rows", [1, 2, 3])
def test_a_handful_of_rows_proves_nothing(method, rows):
    result = rg.paired_test(rg.Chrf(), ["x"] * rows, ["a"] * rows, ["a"] * rows, method=method)
    assert result.p_value > 0.2


@each_metric
@each_method
@pytest.mark.parametrize("rows", [1, 333])
def test_identical_systems_give_one(metric, method, rows):
    old, _, references = systems(rows)
    result = rg.paired_test(metric, old, list(old), references, method=method)
    assert set(field(result, "p_value")) == {1.0}
    assert set(field(result, "difference")) == {0.0}


@each_metric
def test_one_differing_row_always_ties_under_randomization(metric):
    old, _, references = systems(333)
    result = rg.paired_test(metric, old, ["w1", *old[1:]], references, method="randomization")
    assert set(field(result, "p_value")) == {1.0}


@each_method
def test_a_clear_lead_gets_the_lowest_p_value_either_way(method):
    old, new, references = systems(100, (0.3, 0.9))
    for pair in [(old, new), (new, old)]:
        assert rg.paired_test(rg.Bleu(), *pair, references, method=method).p_value == 1 / 1001


@each_metric
@each_method
def test_only_the_seed_changes_the_draws(metric, method):
    old, new, references = systems(1000, (0.7, 0.705))

    def run(**options):
        return (
            rg.paired_test(metric, old, new, references, method=method, **options),
            rg.confidence_interval(metric, old, references, **options),
        )

    assert run() == run(workers=2) == run(workers=3) == pickle.loads(pickle.dumps(run(workers=-1)))
    assert run(seed=1) != run()
    assert run(seed=None) != run(seed=None)


def test_the_rouge_score_is_the_mean_and_not_a_resample():
    prefixes = [" ".join("abcdefg"[:length]) for length in range(1, 8)]
    intervals = rg.confidence_interval(rg.Rouge(["rouge1"]), prefixes, [prefixes[-1]] * 7)
    assert round(intervals["rouge1"].score, 5) == 0.68259


@each_method
def test_memory_is_far_below_samples_times_rows(method):
    old, new, references = systems(2000)
    tracemalloc.start()
    try:
        rg.paired_test(rg.Bleu(), old, new, references, method=method, samples=10_000)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 2000 * 10_000 / 2  # Not even half a byte a cell.


def test_takes_iterators_and_padded_ids():
    old, new, references = np.random.default_rng(0).integers(0, 4, (3, 40, 12))
    bleu = rg.Bleu(tokenizer=None, ignore_ids=[0])
    expected = rg.paired_test(bleu, old, new, references)
    assert expected.baseline == bleu.corpus(old, references).score
    assert rg.paired_test(bleu, iter(old), iter(new), map(iter, references.tolist())) == expected
    several = [[iter(ids), iter(ids)] for ids in references.tolist()]
    assert rg.paired_test(bleu, old, new, several) == expected
    same = iter(old)
    assert rg.paired_test(bleu, same, same, references).p_value == 1


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        ({"metric": rg.bleu}, TypeError, "must be a metric object"),
        ({"candidate": ["a"]}, ValueError, "candidate has 1 rows but references has 2"),
        ({"baseline": ["a", None]}, TypeError, r"baseline\[1\] is None"),
        ({"candidate": "ab"}, TypeError, "candidate is one string"),
        ({"references": ["a", []]}, ValueError, r"references\[1\] holds no reference"),
        ({"baseline": [], "candidate": [], "references": []}, ValueError, "corpus is empty"),
        ({"method": "t-test"}, ValueError, "method must be one of"),
        ({"samples": 0}, ValueError, "samples must be at least 1"),
        ({"seed": 0.5}, TypeError, "seed must be an integer"),
        ({"workers": 0}, ValueError, "workers must be at least 1"),
    ],
)
def test_refusals(change, error, message):
    texts = dict.fromkeys(["baseline", "candidate", "references"], ("a", "b"))
    with pytest.raises(error, match=message):
        rg.paired_test(**{"metric": rg.Bleu(), **texts, **change})


def test_confidence_is_a_fraction():
    with pytest.raises(ValueError, match="confidence must be from 0 to 1"):
        rg.confidence_interval(rg.Bleu(), ["a"], ["a"], confidence=95)
