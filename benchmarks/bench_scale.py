"""Time, peak memory and Ctrl-C on huge inputs, each in a child limited to 2 GB of address space."""

import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from benchmarks.report import duration

TIME_LIMIT = 300
METRICS = [
    "bleu",
    "chrf",
    "ter",
    "cider",
    "rouge2",
    "rougeL",
    "rougeLsum",
    "rougeW",
    "rougeS",
    "rougeSU4",
]
LARGEST = {
    "one line": 100_000,
    "many lines": 100_000,
    "one word repeated": 50_000,
    "common prefixes": 50_000,
    "one long token": 1_000_000,
    "empty rows": 1_000_000,
    "references in a row": 1000,
}
#: Sizes within each metric's limit at which one call outlasts the wait before Ctrl-C.
INTERRUPTED = {
    **{(name, "one line"): 1_000_000 for name in METRICS},
    ("ter", "one line"): 100_000,
    ("rougeW", "one line"): 100_000,
    ("rougeS", "one line"): 100_000,
    **{(name, "many pairs"): 1_000_000 for name in ("bleu", "chrf", "rougeL")},
}


def child(*arguments):
    command = [sys.executable, "-m", "benchmarks.scale_child", *map(str, arguments)]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[1]
    )


def numbers_printed(process):
    try:
        output, _ = process.communicate(timeout=TIME_LIMIT)
    finally:
        process.kill()
    assert process.returncode == 0
    return [float(number) for number in output.split()]


def time_and_memory(*job):
    with child("measure", *job) as process:
        seconds, peak = numbers_printed(process)
    return f"{duration(seconds)}, {peak / 1e6:.0f} MB"


def interruption(*job):
    with child("interrupt", *job) as process:
        process.stdout.readline()
        time.sleep(0.05)
        sent = time.monotonic()
        process.send_signal(signal.SIGINT)
        arrived, threads_left = numbers_printed(process)
    assert threads_left == 0
    return duration(arrived - sent)


def record(benchmark, run, job, **place):
    benchmark.extra_info.update(place, cell=benchmark.pedantic(run, job, rounds=1))


@pytest.mark.parametrize("name", METRICS)
@pytest.mark.parametrize("divisor", [10, 1], ids=["1x", "10x"])
@pytest.mark.parametrize("shape", LARGEST)
def test_long_text(benchmark, shape, divisor, name):
    size = LARGEST[shape] // divisor
    place = {"table": "Time and peak memory", "row": name, "column": f"{shape}, {size:,}"}
    record(benchmark, time_and_memory, (name, shape, size), in_docs=shape == "one line", **place)


@pytest.mark.parametrize(("name", "shape"), INTERRUPTED)
def test_ctrl_c(benchmark, name, shape):
    row = "inside one long pair" if shape == "one line" else "a batch on 2 workers"
    place = {"table": "From Ctrl-C to KeyboardInterrupt", "row": row, "column": name}
    record(benchmark, interruption, (name, shape, INTERRUPTED[name, shape]), in_docs=False, **place)


@pytest.mark.parametrize("name", ["dedupe", "self_bleu", "bleu", "chrf", "rougeL"])
@pytest.mark.parametrize("size", [10_000, 100_000, 1_000_000])
def test_collection(benchmark, size, name):
    column = name if name in ("dedupe", "self_bleu") else f"{name}, 4 against all"
    table = "Whole collections: time, and peak memory with the texts themselves"
    place = {"table": table, "row": f"{size:,} sentences", "column": column}
    record(benchmark, time_and_memory, (name, "4 against many", size), in_docs=True, **place)
