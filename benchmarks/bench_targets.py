"""Times each side of each case. Ours is timed only once its scores agree with the others'."""

import time
from functools import lru_cache
from importlib.metadata import PackageNotFoundError, version

import pytest

from benchmarks.cases import CASES

BY_NAME = {case.name: case for case in CASES}
OURSELVES = ("rapidgram", "one worker")


def label(side):
    """The package with its version, or None if it is not installed."""
    if side.package in OURSELVES:
        return side.package
    try:
        return f"{side.package} {version(side.package)}"
    except PackageNotFoundError:
        return None


@lru_cache(maxsize=1)
def workload(name, data):
    return BY_NAME[name].workload(data)


def sides():
    for case in CASES:
        marks = [] if case.clock == "any" else [pytest.mark.benchmark(timer=time.perf_counter)]
        for side in (case.ours, *case.others):
            yield pytest.param(case, side, id=f"{case.name}: {side.package}", marks=marks)


@pytest.mark.parametrize(("case", "side"), list(sides()))
def test_side(benchmark, data, case, side):
    if not label(side):
        pytest.skip(f"{side.package} is not installed")
    rows = workload(case.name, data)
    if side is case.ours:
        for other in filter(label, case.others):
            case.check(other, rows)

    rows = rows.head(side.rows)
    call = side.prepare(rows)
    if case.clock == "own":
        reported = []
        benchmark(lambda: reported.append(call()[0]))
        seconds = min(reported)
    else:
        benchmark(call)
        seconds = benchmark.stats["min"]

    role = "ours" if side is case.ours else "original" if side is case.original else "peer"
    benchmark.extra_info.update(
        case=case.name, role=role, package=label(side), seconds=seconds / case.items(rows)
    )
