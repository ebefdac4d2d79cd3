"""`workers` starts threads only where they pay, and their number never changes a result."""

import os

import pytest

import rapidgram as rg
from rapidgram._kernels.running import jobs
from support.exact import exact
from workloads import pairs

pytestmark = pytest.mark.robustness

ROWS = pairs(6000)
POOLS = [side[:600] for side in ROWS]
CALLS = {
    "batch": lambda metric, workers: metric.batch(*ROWS, workers),
    "stats": lambda metric, workers: metric.stats(*ROWS, workers),
    "pairwise": lambda metric, workers: metric.pairwise(*POOLS, workers),
    "resampling": lambda metric, workers: rg.confidence_interval(metric, *POOLS, workers=workers),
}
each_metric = pytest.mark.parametrize("metric", [rg.Bleu(), rg.Chrf(), rg.Rouge()])
each_call = pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)


@pytest.fixture
def started(monkeypatch):
    """The threads started so far, on a system that refuses a third."""
    threads, start = [], jobs.start_new_thread

    def start_two_at_most(*arguments):
        if len(threads) == 2:
            raise RuntimeError("can't start new thread")
        threads.append(start(*arguments))

    monkeypatch.setattr(jobs, "start_new_thread", start_two_at_most)
    return threads


@each_metric
@each_call
def test_the_threads_that_the_system_allows_give_the_same_bits(metric, call, started):
    expected = exact(call(metric, 1))
    assert not started
    assert exact(call(metric, 8)) == expected
    assert len(started) == 2


@each_metric
@pytest.mark.parametrize("verb", ["batch", "corpus", "pairwise"])
def test_a_small_input_starts_no_thread(metric, verb, started):
    getattr(metric, verb)(*pairs(20), workers=8)
    assert not started


def test_the_first_bad_row_is_the_one_named(started):
    predictions = [*ROWS[0][:1000], *[None] * 5000]
    with pytest.raises(TypeError, match=r"predictions\[1000\] is None"):
        rg.Chrf().batch(predictions, ROWS[1], workers=8)
    assert started


def test_every_core_means_those_that_python_says_are_open(monkeypatch, started):
    monkeypatch.setattr(os, "process_cpu_count", lambda: 1)
    rg.Chrf().batch(*ROWS, workers=-1)
    assert not started
    monkeypatch.setattr(os, "process_cpu_count", lambda: 3)
    rg.Chrf().batch(*ROWS, workers=-1)
    assert len(started) == 2
