"""Signals reach a running kernel, and stop its threads. The benchmarks time how soon."""

import _thread
import gc
import os
import signal
import time
from contextlib import contextmanager
from itertools import count
from threading import Timer

import pytest

import rapidgram as rg
from drop_ins import DROP_INS
from isolation import in_child, posix_only
from support.exact import exact
from workloads import METRICS, headline, metric_named, pairs, words

pytestmark = [posix_only, pytest.mark.robustness]


class Alarm(Exception):
    pass


@pytest.fixture(autouse=True)
def without_the_collector():
    """Python drops an exception that lands in a finalizer or in a callback of the collector."""
    gc.disable()
    yield
    gc.enable()


@contextmanager
def ticking(handler, seconds=0.001):
    signal.signal(signal.SIGALRM, lambda *_: handler())
    signal.setitimer(signal.ITIMER_REAL, seconds, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        # A last tick may still be on its way, and must find a handler.
        signal.signal(signal.SIGALRM, lambda *_: None)


def raising_at(last_tick, error):
    ticks = count(1)

    def handler():
        if next(ticks) == last_tick:
            raise error

    return handler


def assert_stops_midway(function, *arguments, **options):
    # Pending signals merge, so a kernel that never looked up would see no fifth tick.
    threads = _thread._count()
    with pytest.raises(Alarm), ticking(raising_at(5, Alarm)):
        function(*arguments, **options)
    assert _thread._count() == threads


@pytest.fixture(scope="module")
def long_text():
    return " ".join(words(100_000))


@pytest.mark.parametrize("name", METRICS)
def test_inside_one_row(name, long_text):
    metric = metric_named(name)
    assert_stops_midway(metric.score, long_text, [long_text] * 100)
    assert headline(metric.score("a b c d", "a b c d")) == pytest.approx(1)


@pytest.mark.parametrize("name", DROP_INS)
def test_inside_a_drop_in(name, long_text):
    assert_stops_midway(DROP_INS[name], long_text, [long_text] * 20)
    assert DROP_INS[name]("a b c d", ["a b c d"])


@pytest.mark.parametrize("name", ["rougeW", "rougeS"])
def test_among_references_that_match_nothing(name, long_text):
    assert_stops_midway(metric_named(name).score, long_text, ["unseen"] * 10_000)


@pytest.mark.parametrize("workers", [1, 3])
@pytest.mark.parametrize("verb", ["batch", "corpus", "pairwise"])
@pytest.mark.parametrize("name", ["bleu", "chrf", "rougeW"])
def test_bulk_verbs(name, verb, workers, long_text):
    rows = [long_text] * 200
    assert_stops_midway(getattr(metric_named(name), verb), rows, rows, workers=workers)


@pytest.mark.parametrize("function", ["self_bleu", "dedupe"])
def test_functions_of_one_collection(function, long_text):
    assert_stops_midway(getattr(rg, function), [long_text] * 200)


@pytest.mark.parametrize("workers", [1, 3])
def test_while_resampling(workers):
    assert_stops_midway(
        rg.confidence_interval, rg.Bleu(), *pairs(500), samples=10**6, workers=workers
    )


@pytest.mark.parametrize("tokenizer", ["words", "intl"])
def test_inside_one_huge_token(tokenizer):
    assert_stops_midway(rg.Bleu(tokenizer=tokenizer).score, "é" * 50_000_000, "a")


def test_at_any_moment_in_the_life_of_the_threads():
    metric, rows = rg.Rouge(), pairs(2000)
    expected = exact(metric.batch(*rows))
    threads = _thread._count()
    for microseconds in range(20, 4000, 20):
        with pytest.raises(Alarm), ticking(lambda: None, microseconds / 1e6):
            # Armed only now: an Alarm on the way into the block would leave the timer running.
            alarm = raising_at(2, Alarm)
            signal.signal(signal.SIGALRM, lambda *_, alarm=alarm: alarm())
            for _ in range(1000):
                assert exact(metric.batch(*rows, workers=4)) == expected
        assert _thread._count() == threads


def test_a_handler_may_use_the_metric_that_it_interrupted():
    metric, rows = rg.Chrf(), pairs(2000)
    expected = metric.batch(*rows).tolist()
    inner = []
    # Work adds up from call to call, so now and then even a small one looks for signals.
    with ticking(lambda: inner.append(metric.score("a b", "a b").score)):
        for _ in range(10):
            assert [metric.score(*row).score for row in zip(*rows, strict=True)] == expected
    assert set(inner) == {1.0}


def seconds_until_ctrl_c(workers):
    # Each of these rows takes minutes.
    metric, text = metric_named("rougeW"), " ".join(words(100_000))
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sender = Timer(0.3, os.kill, (os.getpid(), signal.SIGINT))
    start = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        sender.start()
        metric.batch([text] * 4, [[text] * 50] * 4, workers=workers)
    sender.join()
    assert _thread._count() == 0
    return time.monotonic() - start


@pytest.mark.parametrize("workers", [1, 2])
def test_a_real_sigint(workers):
    assert in_child(seconds_until_ctrl_c, workers) < 30
