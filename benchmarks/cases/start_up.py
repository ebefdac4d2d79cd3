"""Jobs that start a new interpreter."""

import subprocess
import sys
from functools import partial
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.case import Case, Side
from benchmarks.data import Rows

FIRST_SCORE = """
import sys, time
prediction, reference = sys.argv[1:]
start = time.perf_counter()
{}
print(time.perf_counter() - start, scores["rougeL"].fmeasure)
"""
NATIVE = "import rapidgram; scores = rapidgram.rouge(prediction, reference)"
SCORER = """from {} import rouge_scorer
scores = rouge_scorer.RougeScorer(["rouge1", "rouge2", "rougeL"]).score(reference, prediction)"""


def python(*arguments):
    """The numbers that a new interpreter prints."""
    output = subprocess.check_output([sys.executable, *arguments], text=True)
    return [float(number) for number in output.split()]


def first_score(package, code):
    def prepare(rows):
        script = FIRST_SCORE.format(code)
        return partial(python, "-c", script, rows.predictions[0], rows.references[0])

    return Side(package, prepare, itemgetter(1))


def command(package, *flags):
    def prepare(rows):
        folder = TemporaryDirectory()  # Removed once the call below is dropped.
        for name, lines in [("system", rows.predictions), ("reference", rows.references)]:
            Path(folder.name, name).write_text("\n".join(lines) + "\n", encoding="utf-8")

        def run():
            files = [Path(folder.name, "reference"), "-i", Path(folder.name, "system")]
            return python("-m", package, *files, "-m", "bleu", "-b", "-w", "4", *flags)

        return run

    return Side(package, prepare)


CASES = [
    *(
        Case(
            f"import and first ROUGE score, {interface}",
            25,
            lambda data: data.pairs("sentence").where(str.isascii).head(1),
            first_score("rapidgram", code),
            original=first_score("rouge-score", SCORER.format("rouge_score")),
            unit="run",
            clock="own",  # The interpreter's own start is no part of an import.
        )
        for interface, code in [
            ("native", NATIVE),
            ("drop-in", SCORER.format("rapidgram.compat.rouge_score")),
        ]
    ),
    Case(
        "the command, BLEU of 1,000 lines",
        4,
        lambda data: Rows.of([*data.pairs("German"), *data.pairs("sentence")]).head(1000),
        command("rapidgram"),
        original=command("sacrebleu"),
        unit="run",
        items=lambda rows: 1,
        clock="wall",
    ),
]
