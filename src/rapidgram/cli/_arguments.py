"""The command line. A flag that sacreBLEU also has keeps its spelling and its meaning."""

from __future__ import annotations

import argparse
import codecs
import os
import sys
from collections.abc import Callable, Sequence
from functools import partial

from rapidgram import __version__
from rapidgram._rules.bleu import SMOOTHINGS
from rapidgram._rules.options import TOKENIZERS
from rapidgram._rules.rouge import SENTENCE_RULES, RougeType
from rapidgram._typing import TYPE_CHECKING
from rapidgram.cli._errors import UserError
from rapidgram.cli._formats import MODULES
from rapidgram.cli._sacrebleu_flags import MISSING_TOKENIZERS, add_refused_flags, spelled_out

if TYPE_CHECKING:
    from typing import NoReturn

MOST_SAMPLES = 10_000_000
METRICS = (
    "bleu, chrf, ter, cider, rouge1, rouge2, ..., rougeL, rougeLsum, rougeW, rougeS, rougeSU4, ..."
)

EXAMPLES = """examples:
  rapidgram reference.txt -i system.txt -m bleu chrf
  rapidgram reference.txt -i baseline.txt new.txt --paired-bs
  rapidgram summaries.jsonl -m rouge1 rouge2 rougeLsum --stem
  rapidgram results.csv --prediction-field output --references-field gold1,gold2
  rapidgram reference.txt -i system.txt --align 3"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message} (see rapidgram --help)")


def parse_arguments(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = _Parser(
        prog="rapidgram",
        usage="%(prog)s [REF ...] [-i SYSTEM ...] [-m METRIC ...] [options]",
        description="Score systems against references with BLEU, chrF, TER, CIDEr-D and ROUGE.",
        epilog=EXAMPLES,
        # Left to measure the terminal, argparse would import shutil on every run.
        formatter_class=partial(argparse.RawDescriptionHelpFormatter, width=80),
    )
    parser.add_argument("-V", "--version", action="version", version=f"%(prog)s {__version__}")
    for add_group in (_add_input, _add_metrics, _add_resampling, _add_output, add_refused_flags):
        add_group(parser)
    options = parser.parse_intermixed_args(
        list(spelled_out(sys.argv[1:] if arguments is None else arguments))
    )

    if options.workers < 1 and options.workers != -1:
        parser.error("--workers must be at least 1, or -1 for every core")
    if (options.sentence_level or options.align) and (options.confidence or options.test):
        parser.error("-ci and the paired tests are for corpus scores, not for -sl or --align")
    if options.sentence_level and options.format == "latex" and not options.score_only:
        parser.error("-sl prints text or json, not latex")
    if options.align and (options.score_only or options.format not in (None, "text")):
        parser.error("--align prints text, so it takes neither -b nor -f")
    if options.test == "bootstrap" and not options.confidence:  # It brings intervals with it.
        options.confidence, options.confidence_n = True, options.paired_bs_n
    options.test_n = options.paired_bs_n if options.test == "bootstrap" else options.paired_ar_n
    options.references_field = options.references_field or ["references"]
    options.metrics = options.metrics or ["rougeL" if options.align else "bleu"]
    options.format = options.format or ("json" if options.score_only else "text")
    return options


def _add_input(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group(
        "input",
        "A file's name gives its format: *.jsonl, *.json, *.csv, *.tsv, *.parquet, *.xml, or\n"
        "else text with a segment a line. Any may be *.gz.",
    ).add_argument
    add("references", nargs="*", metavar="REF", help="reference files")
    add(
        "-i", "--input", nargs="+", action="extend", metavar="SYSTEM",
        help="system outputs (default: standard input, or the predictions in REF's records)",
    )  # fmt: skip
    add(
        "--read-as", type=_formats, default=(None, None), metavar="FORMAT[,FORMAT]",
        help=f"of all files, or of references and of systems: auto, {', '.join(MODULES)}",
    )  # fmt: skip
    add(
        "--jsonl", dest="read_as", action="store_const", const=("jsonl", "jsonl"),
        help="the same as --read-as jsonl",
    )  # fmt: skip
    add("--prediction-field", default="prediction", metavar="NAME", help="default: prediction")
    add(
        "--references-field", action="append", metavar="NAME[,NAME...]",
        help="default: references",
    )  # fmt: skip
    add("--id-field", metavar="NAME", help="match rows by this field, and not by their order")
    add(
        "-nr", "--num-refs", type=_whole_number(1), default=1, metavar="N",
        help="a line of references holds this many, separated by tabs",
    )  # fmt: skip
    add(
        "--sentence-markers", nargs="+", action="extend", type=_marker, default=[], metavar="TEXT",
        help="strings such as '<q>' that end a sentence and are no words",
    )  # fmt: skip
    add(
        "-e", "--encoding", type=_encoding, default="utf-8",
        help="of files with no byte order mark (default: utf-8)",
    )  # fmt: skip
    add("--force", action="store_true", help="score text that looks unfinished, without a word")


def _add_metrics(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("metrics").add_argument
    add(
        "-m", "--metrics", nargs="+", action="extend", type=_metric, metavar="METRIC",
        help=f"{METRICS} (default: bleu)",
    )  # fmt: skip
    add("--workers", type=int, default=1, metavar="N", help="threads (default: 1; -1: every core)")
    add(
        "--no-normalize", dest="normalize", action="store_false",
        help="keep decomposed accents and invisible characters, as sacrebleu does",
    )  # fmt: skip

    add = parser.add_argument_group("BLEU").add_argument
    add(
        "-tok", "--tokenize", choices=(*TOKENIZERS, "none", *MISSING_TOKENIZERS), metavar="NAME",
        help=f"{', '.join(TOKENIZERS)} or none (default: 13a-unspaced, which also splits Chinese)",
    )  # fmt: skip
    add("-l", "--language-pair", default="", metavar="SRC-TGT", help="*-zh implies -tok zh")
    add("-lc", "--lowercase", action="store_true", help="ignore case")
    add(
        "-s", "--smooth-method", choices=SMOOTHINGS, default="exp", metavar="NAME",
        help="%(choices)s (default: exp)",
    )  # fmt: skip
    add("-sv", "--smooth-value", type=float, metavar="X", help="for floor (0.1) and add-k (1)")

    add = parser.add_argument_group("chrF").add_argument
    add("-cc", "--chrf-char-order", type=int, default=6, metavar="N", help="default: 6")
    add("-cw", "--chrf-word-order", type=int, default=0, metavar="N", help="2 gives chrF++")
    add("--chrf-beta", type=float, default=2, metavar="X", help="default: 2")
    add("--chrf-lowercase", action="store_true", help="ignore case")
    add("--chrf-whitespace", action="store_true", help="count whitespace as characters")
    add("--chrf-eps-smoothing", action="store_true", help="average F over the orders, as nltk does")

    add = parser.add_argument_group("TER").add_argument
    for flag, meaning in (
        ("case-sensitive", "keep case"),
        ("normalized", "split punctuation from words, as Tercom does"),
        ("no-punct", "delete punctuation"),
        ("asian-support", "let those two reach Han characters and CJK punctuation"),
    ):
        add(f"--ter-{flag}", action="store_true", help=meaning)

    add = parser.add_argument_group("ROUGE").add_argument
    add("--stem", action="store_true", help="apply Porter's stemmer")
    add(
        "--rouge-tokenize", choices=TOKENIZERS, default="words", metavar="NAME",
        help="as -tok (default: words; ascii is rouge-score's)",
    )  # fmt: skip
    add(
        "--sentences", choices=SENTENCE_RULES, metavar="RULE",
        help="for rougeLsum: auto finds them (the default); lines takes each line for one",
    )  # fmt: skip


def _add_resampling(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("significance")
    group.add_argument("-ci", "--confidence", action="store_true", help="add 95%% intervals")
    tests = group.add_mutually_exclusive_group()
    for flag, method in (("bs", "bootstrap"), ("ar", "randomization")):
        tests.add_argument(
            f"-p{flag}", f"--paired-{flag}", dest="test", action="store_const", const=method,
            help=f"test each system against the first, by {method}",
        )  # fmt: skip
    for short, name, samples in (
        ("-cin", "--confidence", 1000),
        ("-pbsn", "--paired-bs", 1000),
        ("-parn", "--paired-ar", 10_000),
    ):
        group.add_argument(
            short, f"{name}-n", type=_whole_number(1, MOST_SAMPLES), default=samples, metavar="N",
            help=f"samples for {name} (default: {samples})",
        )  # fmt: skip
    group.add_argument(
        "-j", "--paired-jobs", dest="workers", type=_jobs, metavar="N",
        help="the same as --workers; 0 is every core",
    )  # fmt: skip
    group.add_argument(
        "--seed", type=_whole_number(0), default=12345, metavar="N", help="default: 12345"
    )


def _add_output(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("output")
    add = group.add_argument
    add("-f", "--format", choices=("text", "json", "latex"), help="default: text (json with -b)")
    add("-b", "--score-only", action="store_true", help="print only the scores, as sacrebleu does")
    add("-w", "--width", type=_whole_number(0, 100), default=1, metavar="N", help="decimals (1)")
    add("-sh", "--short", action="store_true", help="abbreviate the signatures")
    add("-q", "--quiet", action="store_true", help="show no progress bar and no notes")
    add("-nc", "--no-color", action="store_true", help="use no colour, as with NO_COLOR=1")
    add = group.add_mutually_exclusive_group().add_argument
    add("-sl", "--sentence-level", action="store_true", help="score each segment on its own")
    add(
        "--align", type=_whole_number(1), metavar="LINE",
        help="show which tokens of this segment (from 1) earn its ROUGE score",
    )  # fmt: skip


def _metric(name: str) -> str:
    """Take a name in any case, and ROUGE's as papers write them too: ROUGE-L is rougeL."""
    if name.lower() in ("bleu", "chrf", "ter", "cider", "cider-d"):
        return name.lower().removesuffix("-d")
    spelled = name.upper().replace("ROUGE-", "ROUGE").replace("ROUGE", "rouge")
    try:
        return RougeType.parse(spelled.replace("SUM", "sum")).name
    except ValueError:
        advice = f"use {METRICS}"
        if os.path.exists(name):
            advice = "name the reference files before -m"
        elif name.lower() == "chrf++":
            advice = "use -m chrf -cw 2"
        raise argparse.ArgumentTypeError(f"{name!r} is no metric: {advice}") from None


def _formats(text: str) -> tuple[str | None, str | None]:
    names = text.lower().split(",")
    if len(names) > 2 or not {*names} <= {"auto", *MODULES}:
        raise argparse.ArgumentTypeError(
            f"expected one or two of auto, {', '.join(MODULES)}, not {text!r}"
        )
    first, last = (None if name == "auto" else name for name in (names[0], names[-1]))
    return first, last


def _marker(text: str) -> str:
    if not text:
        raise argparse.ArgumentTypeError("a marker cannot be empty")
    return text


def _jobs(text: str) -> int:
    return _whole_number(0)(text) or -1


def _encoding(name: str) -> str:
    try:
        "a".encode(name)  # Unlike a look-up, this refuses codecs that are not for text.
    except LookupError, ValueError:
        raise argparse.ArgumentTypeError(f"unknown text encoding {name!r}") from None
    return codecs.lookup(name).name


def _whole_number(low: int, high: int | None = None) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if text.isdecimal() and low <= int(text) and (high is None or int(text) <= high):
            return int(text)
        allowed = f"from {low}" if high is None else f"from {low} to {high}"
        raise argparse.ArgumentTypeError(f"expected a whole number {allowed}, not {text!r}")

    return convert
