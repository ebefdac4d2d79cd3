"""From the script's arguments to its output."""

import warnings

from rapidgram.compat.rouge155._script.configurations import Evaluation, read_list, read_xml
from rapidgram.compat.rouge155._script.formats import reader_for
from rapidgram.compat.rouge155._script.options import Options
from rapidgram.compat.rouge155._script.rows import Row, read_summary, score_rows

USAGE = """\
usage: python -m rapidgram.compat.rouge155 [FLAG ...] -a CONFIGURATION.xml
       python -m rapidgram.compat.rouge155 [FLAG ...] CONFIGURATION.xml SYSTEM
       python -m rapidgram.compat.rouge155 [FLAG ...] -z SEE|SPL|ISI LIST [SYSTEM]

Print what ROUGE-1.5.5.pl prints. Each line of a LIST names a summary's file, then its references'.

  -a       score every system
  -n N     ROUGE-1 to ROUGE-N
  -x       no ROUGE-L
  -w W     ROUGE-W with this weight
  -2 GAP   ROUGE-S, with any gap if negative; -u makes it ROUGE-SU, and -U gives both
  -m       stem
  -s       remove stop words
  -l N     keep the first N words of each text
  -b N     keep the first N bytes of each text
  -f A|B   pool the references (A), or take the best (B)
  -p ALPHA the weight of precision in F (0.5)
  -t 0|1|2 average the rows' scores (0), pool their counts (1), or print the counts (2)
  -c LEVEL the confidence level, in percent (95)
  -r N     the number of resamples (1000)
  -d       also print each row's scores
  -e DIR   a ROUGE data folder: if its table of WordNet's exceptions is empty, -m uses none
"""


def output_of(options: Options) -> str:
    if options.wants_help:
        return USAGE
    evaluations, systems = _what_to_score(options)
    return "".join(
        str(score_rows(_rows_of(system, evaluations, options.operands[0]), options, system))
        for system in systems
    )


def _what_to_score(options: Options) -> tuple[list[Evaluation], list[str]]:
    if not 1 <= len(options.operands) <= 2:
        raise ValueError("give the flags, then one configuration file, then at most one system id")
    path, *systems = options.operands
    if options.list_format:
        systems = systems or ["X"]
        evaluations = read_list(path, options.list_format, systems[0])
    elif options.all_systems or systems:
        evaluations = read_xml(path)
    else:
        raise ValueError(f"put -a before {path} to score every system, or a system's id after it")

    listed = sorted({system for evaluation in evaluations for system in evaluation.predictions})
    if not listed:
        raise ValueError(f"{path} lists no summaries")
    if not options.all_systems and systems[0] not in listed:
        raise ValueError(f"{path} has no system {systems[0]!r}, only {', '.join(listed)}")
    return evaluations, listed if options.all_systems else systems


def _rows_of(system: str, evaluations: list[Evaluation], configuration: str) -> list[Row]:
    rows = []
    for evaluation in evaluations:
        if system not in evaluation.predictions:
            warnings.warn(f"system {system} has no summary in EVAL {evaluation.id}", stacklevel=1)
            continue
        try:
            rows.append(_row(evaluation, evaluation.predictions[system]))
        except (OSError, ValueError) as error:
            raise ValueError(f"in entry {evaluation.id} of {configuration}, {error}") from None
    return rows


def _row(evaluation: Evaluation, path: str) -> Row:
    reader = reader_for(evaluation.input_format)
    if not evaluation.references:
        raise ValueError(f"{path} has no reference")
    references = [reader(read_summary(reference)) for reference in evaluation.references]
    return Row(evaluation.id, reader(read_summary(path)), references)
