"""Writes results into the documentation."""

import re
from operator import attrgetter
from pathlib import Path

from benchmarks.case import OURSELVES
from benchmarks.cases import GROUPS
from benchmarks.report import Comparison, grids, ratios_table, times

ROOT = Path(__file__).parent.parent
README = ROOT / "README.md"
PERFORMANCE = ROOT / "docs" / "performance.md"
CHART = ROOT / "docs" / "speed.svg"

# Mid tones on a transparent ground, which read on both light and dark pages.
INK = "#7a828c"
BAR = "#2f81f7"


def comparisons(rows: list[Comparison], setting: str) -> None:
    own = [row for row in rows if row.fastest and row.fastest.package in OURSELVES]
    tables = {
        name: [row for row in rows if row.case in cases and row not in own]
        for name, cases in GROUPS.items()
    }
    for name, table in {**tables, "ourselves": own}.items():
        replace_section(PERFORMANCE, name, ratios_table(table, attrgetter("name")))
    replace_section(PERFORMANCE, "setting", setting)
    headlines = [row for row in rows if row.case.headline]
    replace_section(README, "headline", ratios_table(headlines, attrgetter("headline")))
    draw_chart(headlines)


def excerpts(group: str, records: list[dict]) -> None:
    replace_section(PERFORMANCE, group, grids([each for each in records if each["in_docs"]]))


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


def draw_chart(rows: list[Comparison]) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    rows = sorted(rows, key=lambda row: row.ratio(row.fastest))
    ratios = [row.ratio(row.fastest) for row in rows]
    labels = [f"{times(row.ratio(row.fastest))} vs {row.fastest.package}" for row in rows]

    # The fixed salt keeps the file's ids the same from run to run.
    style = {"font.size": 11, "text.color": INK, "svg.hashsalt": "rapidgram"}
    with rc_context({**style, "svg.fonttype": "none"}):
        figure = Figure(figsize=(9, 0.9 + 0.4 * len(rows)), layout="constrained")
        axes = figure.subplots()
        bars = axes.barh([row.case.headline for row in rows], ratios, height=0.62, color=BAR)
        axes.bar_label(bars, labels, padding=6)
        axes.set(xscale="log", xlim=(1, max(ratios) ** 1.9), xticks=[])
        axes.minorticks_off()
        axes.tick_params(length=0, labelcolor=INK, pad=8)
        axes.spines[:].set_visible(False)
        figure.suptitle(
            "Times faster than the fastest other package (one thread, log scale)", weight="bold"
        )
        figure.savefig(CHART, transparent=True, metadata={"Date": None})
