"""ROUGE-1.5.5 and py-rouge. The originals are set up as the tests set them up."""

import os
import re
import shutil
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.case import Case, Side, each, pairs, wrapped
from benchmarks.cases.drop_ins import numbers

HAS_PERL = bool(shutil.which("perl"))
HAS_PY_ROUGE = bool(os.environ.get("RAPIDGRAM_PY_ROUGE"))


def printed_figures(output):
    return list(map(float, re.findall(r"\d\.\d{5}", output)))


def our_report(flags, rows):
    from rapidgram.compat.rouge155 import report

    return lambda: str(report(rows.predictions, rows.references, flags))


def the_script(flags, rows):
    """Writing the files that it reads is not timed."""
    from support import perl

    folder = TemporaryDirectory()
    files = perl.write_configuration(Path(folder.name), rows.predictions, wrapped(rows.references))
    perl.data_folder(exceptions=True)
    return lambda: perl.perl_output(folder.name, [*flags.split(), *files], exceptions=True)


def report_case(label, flags, target, **details):
    return Case(
        f"drop-in ROUGE-1.5.5, {label}, with its bootstrap, news",
        target,
        pairs("news"),
        Side("rapidgram", partial(our_report, flags), printed_figures),
        original=Side("ROUGE-1.5.5", partial(the_script, flags), printed_figures, 200, HAS_PERL),
        tolerance=0,
        clock="wall",
        **details,
    )


def perl_rouge(module, rows):
    folder = TemporaryDirectory()
    scorer, references = import_module(module).PerlRouge, wrapped(rows.references)
    return lambda: scorer(temp_dir=folder.name).evaluate(rows.predictions, references)


def our_pyrouge(rows):
    from rapidgram.compat.pyrouge import Rouge155

    folder = TemporaryDirectory()
    for row, (prediction, reference) in enumerate(rows):
        Path(folder.name, f"{row}.out").write_text(prediction, encoding="utf-8")
        Path(folder.name, f"{row}.ref").write_text(reference, encoding="utf-8")

    def run():
        scorer = Rouge155(rouge_args="-n 2")
        scorer.system_dir = scorer.model_dir = folder.name
        scorer.system_filename_pattern, scorer.model_filename_pattern = r"(\d+)\.out", r"#ID#\.ref"
        return scorer.convert_and_evaluate()

    return run


def our_py_rouge():
    from rapidgram.compat.py_rouge import Rouge

    return Rouge(["rouge-n", "rouge-l"], max_n=2)


def their_py_rouge():
    from support import py_rouge

    return py_rouge.load().Rouge(["rouge-n", "rouge-l"], max_n=2)


def py_rouge_corpus(scorer, rows):
    return partial(scorer().get_scores, rows.predictions, rows.references)


def py_rouge_calls(scorer, rows):
    return each(scorer().get_scores, rows.predictions, rows.references)


CASES = [
    report_case(
        "-n 2 -m", "-n 2 -m", 400, headline="ROUGE-1.5.5's report as a drop-in, news summaries"
    ),
    report_case("pyrouge's flags", "-2 -1 -U -n 4 -w 1.2 -m", None),
    report_case("-n 2 -m -b 275", "-n 2 -m -b 275", None),
    Case(
        "drop-in PerlRouge evaluate, news",
        None,
        pairs("news"),
        Side("rapidgram", partial(perl_rouge, "rapidgram.compat.rouge_metric"), numbers),
        original=Side("rouge-metric", partial(perl_rouge, "rouge_metric"), numbers, 200),
        tolerance=0,
        clock="wall",
    ),
    Case("drop-in pyrouge, from files, news", None, pairs("news"), Side("rapidgram", our_pyrouge)),
    *(
        Case(
            f"drop-in py-rouge 1/2/L, {how}, news",
            150,
            pairs("news"),
            Side("rapidgram", partial(prepare, our_py_rouge), numbers),
            original=Side(
                "py-rouge 1.1", partial(prepare, their_py_rouge), numbers, 100, HAS_PY_ROUGE
            ),
            tolerance=0,
        )
        for how, prepare in [("a call for each pair", py_rouge_calls), ("corpus", py_rouge_corpus)]
    ),
]
