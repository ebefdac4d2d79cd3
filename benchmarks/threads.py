"""How `score` scales from one thread to two: `python -m benchmarks.threads`, without a GIL."""

import time
from itertools import cycle, islice
from threading import Thread

import rapidgram as rg
from benchmarks.data import Data

CALLS = 100_000
PAIRS = list(Data(held_out=True).pairs("sentence"))


def work(metric, pairs):
    for pair in islice(cycle(pairs), CALLS):
        metric.score(*pair)


def calls_a_second(metrics):
    """Each thread has pairs of its own."""
    shares = [PAIRS[index :: len(metrics)] for index in range(len(metrics))]
    threads = [Thread(target=work, args=job) for job in zip(metrics, shares, strict=True)]
    start = time.perf_counter()
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    return len(threads) * CALLS / (time.perf_counter() - start)


if __name__ == "__main__":
    for kind in (rg.Rouge, rg.Bleu, rg.Chrf):
        one, own, shared = (
            max(calls_a_second(metrics) for _ in range(5))
            for metrics in ([kind()], [kind(), kind()], [kind()] * 2)
        )
        print(f"{kind.__name__}: {own / one:.1f}x with a metric each, {shared / one:.1f}x with one")
