"""Scores files of records into a CSV file."""

from collections.abc import Iterator, Mapping, Sequence
from glob import glob
from pathlib import Path

from rapidgram.compat.rouge_score.scoring import (
    AggregateScore,
    BaseScorer,
    BootstrapAggregator,
    Score,
)

_LETTERS = {"precision": "P", "recall": "R", "fmeasure": "F"}


def compute_scores_and_write_to_csv(
    target_filepattern: str,
    prediction_filepattern: str,
    output_filename: str,
    scorer: BaseScorer,
    aggregator: BootstrapAggregator | None,
    delimiter: str = "\n",
) -> None:
    """Score the matching files, paired in sorted order.

    The CSV file holds each type's interval or, with no aggregator, a line for each record.
    """
    targets, predictions = sorted(glob(target_filepattern)), sorted(glob(prediction_filepattern))
    if not targets or len(targets) != len(predictions):
        raise ValueError(
            f"{target_filepattern} matches {len(targets)} files and {prediction_filepattern} "
            f"matches {len(predictions)}: each target file needs one prediction file"
        )
    rows = [
        scorer.score(target, prediction)
        for paths in zip(targets, predictions, strict=True)
        for target, prediction in _paired_records(*paths, delimiter)
    ]
    if aggregator:
        for row in rows:
            aggregator.add_scores(row)
        lines = _interval_lines(aggregator.aggregate())
    elif rows:
        lines = _record_lines(rows)
    else:
        return
    text = "".join(",".join(fields) + "\n" for fields in lines)
    Path(output_filename).write_text(text, encoding="utf-8")


def _paired_records(
    target_path: str, prediction_path: str, delimiter: str
) -> Iterator[tuple[str, str]]:
    targets, predictions = _records(target_path, delimiter), _records(prediction_path, delimiter)
    if len(targets) != len(predictions):
        raise ValueError(
            f"{target_path} has {len(targets)} records but {prediction_path} has {len(predictions)}"
        )
    return zip(targets, predictions, strict=True)


def _records(path: str, delimiter: str) -> list[str]:
    records = Path(path).read_text(encoding="utf-8").split(delimiter)
    return records if records[-1] else records[:-1]


def _interval_lines(intervals: Mapping[str, AggregateScore]) -> Iterator[list[str]]:
    yield ["score_type", *AggregateScore._fields]
    for name in sorted(intervals):
        for field in ("recall", "precision", "fmeasure"):
            bounds = (f"{getattr(bound, field):f}" for bound in intervals[name])
            yield [f"{name}-{_LETTERS[field]}", *bounds]


def _record_lines(rows: Sequence[Mapping[str, Score]]) -> Iterator[list[str]]:
    columns = [(name, field) for name in sorted(rows[0]) for field in _LETTERS]
    yield ["id", *(f"{name}-{_LETTERS[field]}" for name, field in columns)]
    for number, row in enumerate(rows):
        yield [str(number), *(f"{getattr(row[name], field):f}" for name, field in columns)]
