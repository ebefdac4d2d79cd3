"""Times each side of each case. Ours is timed only once its scores agree with the others'."""

import time
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from itertools import product

import pytest

from benchmarks.case import OURSELVES
from benchmarks.cases import CASES

BY_NAME = {case.name: case for case in CASES}


def label(side):
    """The package with its version, or None if it is not installed."""
    if side.package in OURSELVES:
        return side.package
    if side.is_installed is not None:
        return side.package if side.is_installed else None
    try:
        return f"{side.package} {version(side.package)}"
    except PackageNotFoundError:
        return None


@cache
def workload(name, data):
    return BY_NAME[name].workload(data)


@cache
def disagreement(name, data):
    """How our scores differ from another side's, if they do. Worked out once for all passes."""
    case = BY_NAME[name]
    try:
        for other in [case.oracle] if case.oracle else filter(label, case.others):
            case.check(other, workload(name, data))
    except AssertionError as error:
        return " ".join(str(error).split())
    return None


def sides(passes):
    for turn, case in product(range(passes), CASES):
        marks = [] if case.clock == "any" else [pytest.mark.benchmark(timer=time.perf_counter)]
        for side in (case.ours, *case.others):
            yield pytest.param(
                case, side, turn, id=f"{case.name}: {side.package}: {turn}", marks=marks
            )


def pytest_generate_tests(metafunc):
    # A busy neighbour slows a machine for seconds on end, so rounds are spread over the whole run.
    passes = metafunc.config.getoption("--passes")
    metafunc.parametrize(("case", "side", "turn"), list(sides(passes)))


def test_side(benchmark, data, case, side, turn):
    if not label(side):
        pytest.skip(f"{side.package} is not installed")
    rows = workload(case.name, data)
    if side is case.ours:
        fault = disagreement(case.name, data)
        assert not fault, fault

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
