"""Metrics in forked and spawned processes, and in threads that share them."""

import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from threading import Event, Thread

import pytest

import rapidgram as rg
from drop_ins import DROP_INS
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


@pytest.mark.parametrize("name", DROP_INS)
def test_one_drop_in_in_eight_threads(name, rows):
    def score(row):
        return exact(DROP_INS[name](rows[0][row], rows[1][row : row + 2]))

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(score, range(400))) == list(map(score, range(400)))


def test_one_index_in_eight_threads(rows):
    texts, index = rows[0][:500], rg.DuplicateIndex(0.9)
    with ThreadPoolExecutor(8) as pool:
        kept = list(pool.map(lambda _: sum(map(index.add, texts)), range(8)))
        found = list(pool.map(index.search, texts))
    assert sum(kept) == len(index) == len(rg.dedupe(texts, 0.9))
    assert all(matches[0].score == 1 for matches in found)


@pytest.mark.parametrize(
    ("tokenizer", "item"),
    [(None, lambda: str(10**9)), (None, lambda: [str(10**9)]), ("words", lambda: str(10**9))],
    ids=["tokens", "references of tokens", "texts"],
)
def test_a_list_that_another_thread_empties_and_fills(tokenizer, item):
    metric, changing, done = rg.Rouge(["rouge1"], tokenizer=tokenizer), [], Event()
    prediction = str(10**9) if tokenizer else [str(10**9)]

    def churn():
        while not done.is_set():
            changing.extend([item() for _ in range(200)])
            changing.clear()

    with ThreadPoolExecutor(1) as pool:
        pool.submit(churn)
        try:
            for _ in range(3000):
                with suppress(ValueError):  # It held no reference just then.
                    assert metric.score(prediction, changing)["rouge1"].precision in (0, 1)
        finally:
            done.set()


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="this build has a GIL")
def test_no_module_turns_the_gil_back_on():
    script = """
import importlib.machinery, pathlib, sys, rapidgram
root = pathlib.Path(rapidgram.__file__).parents[1]
for path in (root / "rapidgram").rglob("*" + importlib.machinery.EXTENSION_SUFFIXES[0]):
    __import__(".".join(path.relative_to(root).parts).removesuffix("".join(path.suffixes)))
assert "rapidgram._kernels.grids.grid" in sys.modules and not sys._is_gil_enabled()
"""
    subprocess.run([sys.executable, "-c", script], check=True)
