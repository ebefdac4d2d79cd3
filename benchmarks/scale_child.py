"""One huge job in a process of its own: `python -m benchmarks.scale_child MODE METRIC SHAPE SIZE`.

It prints the job's seconds and the peak memory, or with the mode "interrupt" the clock when
Ctrl-C arrived and the number of threads left.
"""

import re
import resource
import signal
import sys
import time
from functools import partial
from pathlib import Path

import rapidgram as rg
from benchmarks.generated import Writer

ADDRESS_SPACE = 2 << 30


def one_line(size):
    return [[text.replace("\n", " ")] for text in Writer().long_pair(size)]


def common_prefixes(size):
    words = [f"{'prefix' * 4}{number}" for number in range(size)]
    return [" ".join(words)], [" ".join(reversed(words))]


def many_references(size):
    prediction, *references = Writer().texts(size + 1, 20)
    return [prediction], [references]


SHAPES = {
    "one line": one_line,
    "many lines": lambda size: [[text] for text in Writer().long_pair(size)],
    "one word repeated": lambda size: [["word " * size]] * 2,
    "common prefixes": common_prefixes,
    "one long token": lambda size: [["a" * size]] * 2,
    "empty rows": lambda size: [[""] * size] * 2,
    "references in a row": many_references,
    "many pairs": lambda size: [texts * (size // 1000) for texts in Writer().versions(1000, 50)],
}


def prepare(name, shape, size):
    if name == "dedupe":
        return partial(rg.dedupe, Writer().texts(size, 15))
    if name == "self_bleu":
        return partial(rg.self_bleu, Writer().texts(size, 15))
    if name.startswith("rouge"):
        metric = rg.Rouge([name])
    else:
        metric = (
            rg.Cider(Writer().texts(1000, 15)) if name == "cider" else getattr(rg, name.title())()
        )
    if shape == "4 against many":
        texts = Writer().texts(size, 15)
        return partial(metric.pairwise, texts[:4], texts)
    workers = {"workers": 2} if shape == "many pairs" else {}
    return partial(metric.batch, *SHAPES[shape](size), **workers)


def status(field):
    # getrusage would report the parent's peak if that was higher.
    return int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1])


def measure(job):
    Path("/proc/self/clear_refs").write_text("5")  # Forget the peak of generating the input.
    start = time.perf_counter()
    job()
    print(time.perf_counter() - start, status("VmHWM") * 1024)


def run_until_interrupted(job):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background shell ignores it.
    threads = status("Threads")
    try:
        print("ready", flush=True)
        while True:
            job()
    except KeyboardInterrupt:
        print(time.monotonic(), status("Threads") - threads)


if __name__ == "__main__":
    mode, name, shape, size = sys.argv[1:]
    resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE, ADDRESS_SPACE))
    (run_until_interrupted if mode == "interrupt" else measure)(prepare(name, shape, int(size)))
