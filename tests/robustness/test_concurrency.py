"""Metrics in forked and spawned processes, and in threads that share them."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event, Thread

import pytest

import rapidgram as rg
from isolation import in_child, posix_only
from support.exact import exact
from workloads import metric_named, pairs

pytestmark = pytest.mark.robustness
each_metric = pytest.mark.parametrize("name", ["bleu", "chrf", "rougeLsum"])


@pytest.fixture(scope="module")
def rows():
    return pairs(3000)


@contextmanager
def meanwhile(action):
    done = Event()

    def repeat():
        while not done.wait(0.0001):
            action()

    thread = Thread(target=repeat)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def threaded_batch(metric, rows):
    return exact(metric.batch(*rows, workers=4))


@each_metric
def test_a_spawned_process(name, rows):
    metric = metric_named(name)
    assert in_child(threaded_batch, metric, rows) == threaded_batch(metric, rows)


def fork_after_and_during_a_batch(metric, rows):
    expected = threaded_batch(metric, rows)
    assert in_child(threaded_batch, metric, rows, method="fork") == expected
    with meanwhile(lambda: metric.batch(*rows, workers=4)):
        for _ in range(3):
            assert in_child(threaded_batch, metric, rows, method="fork") == expected
    assert threaded_batch(metric, rows) == expected


@posix_only
@each_metric
def test_a_forked_process(name, rows):
    in_child(fork_after_and_during_a_batch, metric_named(name), rows)


@each_metric
def test_one_metric_in_eight_threads(name, rows):
    metric = metric_named(name)

    def every_verb(first):
        predictions, references = (side[first::3] for side in rows)
        return exact(
            [
                metric.score(" ".join(predictions[:100]), " ".join(references[:100])),
                [metric.score(*row) for row in zip(predictions, references[:50], strict=False)],
                metric.batch(predictions, references, workers=2),
                metric.corpus(predictions, references),
                metric.pairwise(predictions[:20], references[:20], workers=2),
            ]
        )

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(every_verb, range(16))) == list(map(every_verb, range(16)))


@pytest.mark.parametrize("tokenizer", ["words", None])
def test_lists_that_another_thread_refills(tokenizer, rows):
    metric = rg.Rouge(tokenizer=tokenizer)

    def fresh(text):
        """Return equal content in new objects, so that the old ones are freed."""
        return text.split() if tokenizer is None else " ".join(text.split())

    predictions = [fresh(text) for text in rows[0]]
    references = [[fresh(text), fresh(text)] for text in rows[1]]
    expected = exact(metric.batch(predictions, references))

    def refill():
        predictions[:] = map(fresh, rows[0])
        for several, text in zip(references, rows[1], strict=True):
            several[:] = fresh(text), fresh(text)

    with meanwhile(refill):
        for _ in range(10):
            assert threaded_batch(metric, (predictions, references)) == expected
