"""Corpus scores as text, JSON or LaTeX, or bare in the layouts of sacreBLEU's ``-b``."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Callable, Sequence

from rapidgram._terminal import BOLD, columns_taken, printable, styled
from rapidgram._typing import TYPE_CHECKING
from rapidgram.cli._reports.labels import short_labels
from rapidgram.cli._scoring import Figure, Table

if TYPE_CHECKING:
    from typing import Any

_LATEX = str.maketrans(
    {
        **{char: f"\\{char}" for char in "#$%&_{}"},
        **{char: f"{{{char}}}" for char in "[*"},  # Or the \\ of the row above would take them.
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
    }
)
_PART_LABELS = {
    "brevity_penalty": "BP",
    "prediction_length": "length",
    "reference_length": "reference length",
}


def report(table: Table, options: Namespace, color: bool) -> str:
    width, bare = options.width, options.score_only
    if bare and len(table) == 1:
        return _bare_scores(_first(table), width, as_list=options.format == "json")
    if options.format == "json":
        return _bare_json(table, width, bool(options.test)) if bare else _json(table, width)
    signatures = [] if bare else list(dict.fromkeys(each.signature for each in _first(table)))
    if options.format == "latex":
        return "\n".join([*_latex(table, width), *(f"% {line}" for line in signatures)])
    lines = _listing(_first(table), width) if len(table) == 1 else _text_table(table, width, color)
    return "\n".join([*lines, "", *signatures]).rstrip()


def _bare_scores(figures: Sequence[Figure], width: int, as_list: bool) -> str:
    lines = []
    for figure in figures:
        line = f"{figure.score:.{width}f}"
        if figure.interval:
            line += " (μ = {1:.{0}f} ± {2:.{0}f})".format(
                width, *_centre_and_reach(figure.interval)
            )
        lines.append(line)
    return "[\n" + ",\n".join(lines) + "\n]" if as_list and len(lines) > 1 else "\n".join(lines)


def _bare_json(table: Table, width: int, tested: bool) -> str:
    import json

    def cell(figure: Figure) -> object:
        if not tested and not figure.interval:
            return f"{figure.score:.{width}f}"
        mean, reach = _centre_and_reach(figure.interval) if figure.interval else (None, None)
        return {"score": figure.score, "p_value": figure.p_value, "mean": mean, "ci": reach}

    records = [
        {"system": system, **{figure.name: cell(figure) for figure in figures}}
        for system, figures in table.items()
    ]
    if tested:
        records[0]["system"] = f"Baseline: {records[0]['system']}"
    return json.dumps(records, indent=4)


def _centre_and_reach(interval: tuple[float, float]) -> tuple[float, float]:
    low, high = interval
    return (low + high) / 2, (high - low) / 2


def _json(table: Table, width: int) -> str:
    import json

    records = []
    for system, figures in table.items():
        for figure, best in zip(figures, _best_scores(table), strict=True):
            record: dict[str, Any] = {
                "system": system,
                "name": figure.name,
                "score": round(figure.score, width),
            }
            if len(table) > 1:
                record["best"] = figure.score == best
            if figure.interval:
                record["interval"] = [round(end, width) for end in figure.interval]
            if figure.p_value is not None:
                record["p_value"] = figure.p_value
            records.append({**record, "signature": figure.signature, **figure.parts})
    return json.dumps(records if len(records) > 1 else records[0], indent=1)


def _listing(figures: Sequence[Figure], width: int) -> list[str]:
    """Give each of one system's scores a line, with its parts."""
    rows = []
    for figure in figures:
        parts = [f"95% CI {_interval(figure, width)}"] if figure.interval else []
        for name, value in figure.parts.items():
            if isinstance(value, list):
                shown = "/".join(f"{item:.{width}f}" for item in value)
            else:
                decimals = (
                    0 if isinstance(value, int) else 3 if name == "brevity_penalty" else width
                )
                shown = f"{value:.{decimals}f}"
            parts.append(f"{_PART_LABELS.get(name, name)} {shown}")
        rows.append([figure.name, f"{figure.score:.{width}f}", ", ".join(parts)])
    return ["  ".join(row).rstrip() for row in _padded(rows, left=(0, 2))]


def _text_table(table: Table, width: int, color: bool) -> list[str]:
    rows = _padded(_cells(table, width, printable, "{}*".format, "{} ".format), left=(0,))
    for row in rows[1:] if color else ():
        row[1:] = [styled(cell, BOLD) if cell.endswith("*") else cell for cell in row[1:]]
    legend = "* best"
    if any(figure.p_value is not None for figures in table.values() for figure in figures):
        legend += "; p: how often chance alone gives so wide a gap from the first system"
    return [*("  ".join(row).rstrip() for row in rows), legend]


def _latex(table: Table, width: int) -> list[str]:
    def quote(text: str) -> str:
        return printable(text).translate(_LATEX).replace("--", "-{}-{}")  # Not a dash.

    mark = r"\textbf{{{}}}".format if len(table) > 1 else str
    rows = _padded(_cells(table, width, quote, mark, str), left=(0,))
    header, *body = (" & ".join(row) + r" \\" for row in rows)
    opening = r"\begin{tabular}{l" + "r" * (len(rows[0]) - 1) + "}"
    return [opening, r"\toprule", header, r"\midrule", *body, r"\bottomrule", r"\end{tabular}"]


def _cells(
    table: Table,
    width: int,
    quote: Callable[[str], str],
    as_best: Callable[[str], str],
    as_other: Callable[[str], str],
) -> list[list[str]]:
    """Return a header and a row for each system. A score is followed by its interval and its p."""
    columns = [["System", *map(quote, short_labels(list(table)))]]
    for figures, best in zip(zip(*table.values(), strict=True), _best_scores(table), strict=True):
        scores = (
            (as_best if figure.score == best else as_other)(f"{figure.score:.{width}f}")
            for figure in figures
        )
        columns.append([as_other(quote(figures[0].name)), *scores])
        if figures[0].interval:
            columns.append([quote("95% CI"), *(_interval(figure, width) for figure in figures)])
        if figures[-1].p_value is not None:
            columns.append(["p", "", *(f"{figure.p_value:.4f}" for figure in figures[1:])])
    return [list(row) for row in zip(*columns, strict=True)]


def _padded(rows: Sequence[Sequence[str]], left: Sequence[int]) -> list[list[str]]:
    """Pad each column to one width, aligned to the right unless its index is in ``left``."""
    columns = []
    for index, cells in enumerate(zip(*rows, strict=True)):
        widest = max(map(columns_taken, cells))
        spaced = ((cell, " " * (widest - columns_taken(cell))) for cell in cells)
        columns.append([cell + gap if index in left else gap + cell for cell, gap in spaced])
    return [list(row) for row in zip(*columns, strict=True)]


def _interval(figure: Figure, width: int) -> str:
    return " to ".join(f"{end:.{width}f}" for end in figure.interval or ())


def _best_scores(table: Table) -> list[float]:
    return [
        (max if figures[0].higher_is_better else min)(each.score for each in figures)
        for figures in zip(*table.values(), strict=True)
    ]


def _first(table: Table) -> list[Figure]:
    return next(iter(table.values()))
