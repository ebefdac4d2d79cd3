"""files2rouge's function and its command."""

import argparse
import time

from rapidgram.compat.files2rouge._lines import Path, read_rows
from rapidgram.compat.rouge155._script.options import parse_for_wrapper
from rapidgram.compat.rouge155._script.rows import score_rows

DEFAULT_ROUGE_N = 2


def run(
    summ_path: Path,
    ref_path: Path,
    rouge_args: str | None = None,
    verbose: bool = False,
    saveto: Path | None = None,
    rouge_n: int = DEFAULT_ROUGE_N,
    no_rouge_l: bool = False,
    eos: str = ".",
    ignore_empty_reference: bool = False,
    ignore_empty_summary: bool = False,
    stemming: bool = True,
    *,
    data_folder: str | None = None,
) -> None:
    """Print the script's output for two files that have a summary on each line.

    Args:
        rouge_args: The script's flags, in place of ``-c 95 -r 1000 -n 2 -a``.
        verbose: Has no effect, since there is nothing to log.
        saveto: A file that also gets the scores.
        eos: Ends a sentence wherever it follows a space.
        data_folder: A ROUGE data folder. If its table has WordNet's exceptions, they are used.
    """
    if rouge_args is not None and (rouge_n != DEFAULT_ROUGE_N or no_rouge_l):
        raise ValueError("rouge_args replaces rouge_n and no_rouge_l: put -n or -x in it instead")
    start = time.perf_counter()
    words = (rouge_args or f"-c 95 -r 1000 -n {rouge_n} -a").split()
    words += ["-x"] * bool(no_rouge_l) + ["-m"] * bool(stemming)
    options = parse_for_wrapper(words, exceptions=False, data_folder=data_folder)
    rows, left_out = read_rows(
        summ_path, ref_path, eos, ignore_empty_summary, ignore_empty_reference
    )
    scores = score_rows(rows, options, "1")

    if saveto is not None:
        with open(saveto, "w", encoding="utf-8") as file:
            print(scores, file=file)
    # Programs parse this output, so it keeps the original's lines.
    print(f"Preparing documents... {left_out} line(s) ignored\nRunning ROUGE...\n{scores}")
    print(f"Elapsed time: {time.perf_counter() - start:.3f} seconds")


def main() -> None:
    """Run the command on ``sys.argv``. It takes the references first, unlike ``run``."""
    parser = argparse.ArgumentParser(
        prog="python -m rapidgram.compat.files2rouge",
        description="Print ROUGE-1.5.5's scores for two files that have a summary on each line.",
    )
    add = parser.add_argument
    add("ref_path", metavar="reference", help="the file of references")
    add("summ_path", metavar="summary", help="the file of summaries to score")
    add("-n", "--rouge_n", type=int, default=DEFAULT_ROUGE_N, help="the highest order (2)")
    add("-a", "--args", dest="rouge_args", help="the script's flags, in place of the defaults")
    add("-s", "--saveto", help="a file that also gets the scores")
    add("-e", "--eos", default=".", help="what ends a sentence when it follows a space (.)")
    for short, name, meaning in [
        ("-nol", "--no_rouge_l", "leave out ROUGE-L"),
        ("-nm", "--no_stemming", "do not stem"),
        ("-ir", "--ignore_empty_reference", "leave out the lines whose reference is blank"),
        ("-is", "--ignore_empty_summary", "leave out the lines whose summary is blank"),
        ("-v", "--verbose", "has no effect"),
        ("-m", "--stemming", argparse.SUPPRESS),
    ]:
        add(short, name, action="store_true", help=meaning)
    arguments = vars(parser.parse_args())
    if arguments.pop("stemming"):
        raise ValueError("leave out -m: stemming is on unless -nm is given")
    stemming = not arguments.pop("no_stemming")
    run(**arguments, stemming=stemming)
