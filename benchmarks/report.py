"""Markdown tables from what the benchmarks recorded."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from tabulate import tabulate

from benchmarks.case import Case
from benchmarks.cases import CASES


@dataclass(frozen=True)
class Timing:
    package: str
    seconds: float


@dataclass(frozen=True)
class Comparison:
    case: Case
    ours: Timing | None
    #: The fastest other package, which may be the original.
    fastest: Timing | None
    original: Timing | None

    def ratio(self, other: Timing | None) -> float | None:
        return other.seconds / self.ours.seconds if self.ours and other else None


def compare(records: list[dict]) -> list[Comparison]:
    timings = defaultdict(list)
    for record in records:
        timings[record["case"], record["role"]].append(Timing(record["package"], record["seconds"]))

    def best(case, *roles):
        found = [timing for role in roles for timing in timings[case.name, role]]
        return min(found, key=lambda timing: timing.seconds, default=None)

    measured = {record["case"] for record in records}
    return [
        Comparison(case, best(case, "ours"), best(case, "peer", "original"), best(case, "original"))
        for case in CASES
        if case.name in measured
    ]


def figure(number: float) -> str:
    return f"{number:,.0f}" if number >= 99.95 else f"{number:#.3g}"


def times(ratio: float | None) -> str:
    if ratio is None:
        return ""
    return f"{ratio:,.0f}×" if ratio >= 20 else f"{ratio:.1f}×"


def duration(seconds: float) -> str:
    for unit, size in [("s", 1), ("ms", 1e-3), ("µs", 1e-6)]:
        if seconds >= size:
            return f"{figure(seconds / size)} {unit}"
    return f"{figure(seconds / 1e-9)} ns"


def markdown(rows: list[list[str]], headers: list[str]) -> str:
    return tabulate(rows, headers, tablefmt="github", disable_numparse=True)


def _named(timing: Timing | None) -> str:
    return f"{duration(timing.seconds)} ({timing.package})" if timing else ""


def targets_table(comparisons: list[Comparison]) -> str:
    def cells(row):
        ratio, target = row.ratio(row.fastest), row.case.target
        return [
            row.case.name,
            f"{duration(row.ours.seconds)} a {row.case.unit}" if row.ours else "not measured",
            _named(row.fastest),
            times(ratio),
            _named(row.original),
            times(row.ratio(row.original)),
            f"{target:,}×" if target else "",
            ("yes" if ratio >= target else "**no**") if ratio and target else "",
        ]

    headers = ["job", "rapidgram", "fastest other", "ratio", "original", "ratio", "target", "met"]
    return markdown([cells(row) for row in comparisons], headers)


def ratios_table(comparisons: list[Comparison], label: Callable[[Case], str]) -> str:
    """The table for readers. The original has a column only where it is not the fastest other."""

    def against(row, other):
        return f"**{times(row.ratio(other))}** {other.package}" if other else ""

    rows = [
        [
            label(row.case),
            f"{duration(row.ours.seconds)} a {row.case.unit}",
            against(row, row.fastest),
            against(row, row.original) if row.original != row.fastest else "",
        ]
        for row in comparisons
    ]
    width = 4 if any(row[-1] for row in rows) else 3
    fastest = "against the fastest other" if width == 4 else "against"
    headers = ["job", "rapidgram", fastest, "against the original"]
    return markdown([row[:width] for row in rows], headers[:width])


def grids(records: list[dict]) -> str:
    """One table for each `table` named in the records, with each `cell` at its row and column."""
    tables = defaultdict(lambda: defaultdict(dict))
    for record in records:
        tables[record["table"]][record["row"]][record["column"]] = record["cell"]
    parts = []
    for title, rows in tables.items():
        columns = list(dict.fromkeys(column for row in rows.values() for column in row))
        body = [[name, *(row.get(column, "") for column in columns)] for name, row in rows.items()]
        parts.append(f"**{title}**\n\n{markdown(body, ['', *columns])}")
    return "\n\n".join(parts)
