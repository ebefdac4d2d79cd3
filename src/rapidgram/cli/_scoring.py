"""From chunks of rows to figures on the 0 to 100 scale."""

from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from rapidgram.cli._corpus import Chunk, Corpus
from rapidgram.cli._errors import UserError
from rapidgram.cli._measures import Metric, by_name
from rapidgram.metrics import Bleu
from rapidgram.results import BleuResult, Score

PERCENT = 100


class Figure(NamedTuple):
    """One system's corpus score on one measure."""

    name: str
    score: float
    signature: str
    parts: dict[str, Any]
    note: str | None = None
    interval: tuple[float, float] | None = None
    p_value: float | None = None


# Each system's figures, with the measures in the same order.
Table = dict[str, list[Figure]]


def corpus_scores(
    metrics: Sequence[Metric], corpus: Corpus, chunks: Iterable[Chunk], options: Namespace
) -> Table:
    totals: dict[tuple[str, Metric], Any] = {}
    for chunk in chunks:
        for system, metric, total in _apply("stats", metrics, corpus, chunk, options.workers):
            totals[system, metric] = totals.get((system, metric), 0) + total

    table: Table = {system: [] for system in corpus.systems}
    for (system, metric), total in totals.items():
        signature = _signature(metric, corpus, options)
        table[system] += [
            _figure(name, metric, result, signature)
            for name, result in by_name(metric, total.result()).items()
        ]
    return table


def sentence_scores(
    metrics: Sequence[Metric], corpus: Corpus, chunk: Chunk, workers: int
) -> list[list[float]]:
    """Return a column of the chunk's scores for each measure of each system."""
    return [
        (PERCENT * (scores.fmeasure if isinstance(scores, Score) else scores)).tolist()
        for _, metric, outcome in _apply("batch", metrics, corpus, chunk, workers)
        for scores in by_name(metric, outcome).values()
    ]


def _apply(
    verb: str, metrics: Sequence[Metric], corpus: Corpus, chunk: Chunk, workers: int
) -> Iterator[tuple[str, Metric, Any]]:
    for system, predictions in zip(corpus.systems, chunk.predictions, strict=True):
        for metric in metrics:
            try:
                outcome = getattr(metric, verb)(predictions, chunk.references, workers)
            except ValueError:
                # The error counts rows from the start of the chunk, which means nothing to a user.
                rows = zip(predictions, chunk.references, strict=True)
                for number, row in enumerate(rows, chunk.start + 1):
                    on_segment(system, number, metric.score, *row)
                raise
            yield system, metric, outcome


def on_segment(system: str, number: int, call: Callable[..., Any], *row: Any) -> Any:
    """Call a function on one row, and name the row if it is refused."""
    try:
        return call(*row)
    except ValueError as error:
        raise UserError(f"{system}, segment {number}: {error}") from None


def _figure(name: str, metric: Metric, result: Any, signature: str) -> Figure:
    if isinstance(metric, Bleu):
        return _bleu_figure(name, metric, result, signature)
    score = result.fmeasure if isinstance(result, Score) else result.score
    parts = {"precision": PERCENT * result.precision, "recall": PERCENT * result.recall}
    return Figure(name, PERCENT * score, signature, parts)


def _bleu_figure(name: str, metric: Bleu, result: BleuResult, signature: str) -> Figure:
    parts = {
        "precisions": [PERCENT * precision for precision in result.precisions],
        "brevity_penalty": result.brevity_penalty,
        "prediction_length": result.prediction_length,
        "reference_length": result.reference_length,
    }
    # Bleu leaves out an order that has no n-gram. sacreBLEU's corpus score, like the paper's,
    # counts it as a precision of 0, unless add-k has given it something to divide by.
    smoothed = metric.smoothing == "add-k" and metric.smoothing_value
    if result.score and not all(result.totals) and not smoothed:
        note = f"corpus BLEU is 0 because no segment has {metric.max_order} tokens; try -sl"
        return Figure(name, 0.0, signature, parts, note)
    return Figure(name, PERCENT * result.score, signature, parts)


def _signature(metric: Metric, corpus: Corpus, options: Namespace) -> str:
    fields = [metric.signature, f"references:{corpus.references_per_row}"]
    if isinstance(metric, Bleu):
        fields.append("effective_order:no")
    if options.confidence:
        fields.append(f"interval:{options.confidence_n}")
    if options.test:
        fields.append(f"{options.test}:{options.test_n}")
    if options.confidence or options.test:
        fields.append(f"seed:{options.seed}")
    return "|".join(fields)
