"""Writes results into the documentation."""

import re
from pathlib import Path

from benchmarks.report import Comparison, times

ROOT = Path(__file__).parent.parent
README = ROOT / "README.md"
PERFORMANCE = ROOT / "docs" / "performance.md"
CHART = ROOT / "docs" / "speed.svg"

# Mid tones on a transparent ground, which read on both light and dark pages.
INK = "#7a828c"
BAR = "#2f81f7"


def replace_section(page: Path, name: str, content: str) -> None:
    start, end = f"<!-- {name}:start -->", f"<!-- {name}:end -->"
    text, found = re.subn(
        f"{start}.*?{end}",
        lambda _: f"{start}\n{content}\n{end}",
        page.read_text(encoding="utf-8"),
        flags=re.DOTALL,
    )
    if not found:
        raise SystemExit(f"{page} has no {start} ... {end}")
    page.write_text(text, encoding="utf-8")


def draw_chart(comparisons: list[Comparison], file: Path = CHART) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    rows = sorted(comparisons, key=lambda row: row.ratio(row.fastest))
    ratios = [row.ratio(row.fastest) for row in rows]
    labels = [f"{times(row.ratio(row.fastest))} vs {row.fastest.package}" for row in rows]

    # The fixed salt keeps the file's ids the same from run to run.
    with rc_context({"font.size": 11, "text.color": INK, "svg.hashsalt": "rapidgram"}):
        figure = Figure(figsize=(9, 0.9 + 0.4 * len(rows)), layout="constrained")
        axes = figure.subplots()
        bars = axes.barh([row.case.headline for row in rows], ratios, height=0.62, color=BAR)
        axes.bar_label(bars, labels, padding=6)
        axes.set(xticks=[], xlim=(0, 1.55 * max(ratios)))
        axes.tick_params(length=0, labelcolor=INK, pad=8)
        axes.spines[:].set_visible(False)
        figure.suptitle("Times faster than the fastest other package, one thread", weight="bold")
        figure.savefig(file, transparent=True, metadata={"Date": None})
