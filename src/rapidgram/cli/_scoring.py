"""From chunks of rows to figures as they are printed."""

from __future__ import annotations

from argparse import Namespace
from collections import namedtuple
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice

from rapidgram._rules import checks
from rapidgram._rules.errors import InputError, Place
from rapidgram._terminal import printable
from rapidgram._typing import TYPE_CHECKING
from rapidgram.cli._corpus import Chunk, Corpus
from rapidgram.cli._errors import UserError
from rapidgram.cli._measures import Metric

if TYPE_CHECKING:
    from typing import Any


# The threads share the rows of the first chunks, which may be few and costly. Then each takes whole
# ones, so that none waits for the reading.
SHARED_CHUNKS_PER_THREAD = 4

_SHORT_NAMES = {
    "max_order": "n",
    "smoothing": "s",
    "smoothing_value": "sv",
    "lowercase": "lc",
    "tokenizer": "tok",
    "normalize": "nr",
    "char_order": "nc",
    "word_order": "nw",
    "w_exponent": "w",
    "multi_ref": "mr",
    "sentences": "sent",
    "unicode": "u",
    "version": "v",
    "references": "#",
}


class Figure(namedtuple("Figure", "name score signature parts higher_is_better interval p_value")):
    """One system's corpus score on one measure."""

    name: str
    score: float
    signature: str
    parts: dict[str, Any]
    higher_is_better: bool
    interval: tuple[float, float] | None
    p_value: float | None


# Each system's figures, with the measures in the same order.
Table = dict[str, list[Figure]]


def corpus_scores(
    metrics: Sequence[Metric], corpus: Corpus, chunks: Iterable[Chunk], options: Namespace
) -> Table:
    def totals_of(chunk: Chunk, threads: int) -> list[tuple[str, Metric, Any]]:
        return list(_apply(Metric.stats, metrics, corpus, chunk, threads))

    totals: dict[tuple[str, Metric], Any] = {}
    for chunk_totals in scored_chunks(totals_of, corpus, chunks, options.workers):
        for system, metric, total in chunk_totals:
            totals[system, metric] = totals.get((system, metric), 0) + total

    table: Table = {system: [] for system in corpus.systems}
    for (system, metric), total in totals.items():
        signature = _signature(metric, corpus, options)
        table[system] += [
            Figure(name, score, signature, parts, metric._higher_is_better, None, None)
            for name, (score, parts) in zip(
                metric._titles(), metric._figures(total.result()), strict=True
            )
        ]
    return table


def scored_chunks[T](
    score: Callable[[Chunk, int], T], corpus: Corpus, chunks: Iterable[Chunk], workers: int
) -> Iterator[T]:
    """Yield `score(chunk, its threads)` for each chunk, in order."""
    threads, chunks = checks.worker_count(workers), iter(chunks)
    # Waiting for a pipe would hold back the scores and errors of the chunks before.
    reads_ahead = threads > 1 and not corpus.has_pipe()
    for chunk in islice(chunks, threads * SHARED_CHUNKS_PER_THREAD if reads_ahead else None):
        yield score(chunk, threads)
    if following := next(chunks, None):
        from rapidgram.cli._threads import map_chunks

        yield from map_chunks(lambda chunk: score(chunk, 1), chain([following], chunks), threads)


def sentence_scores(
    metrics: Sequence[Metric], corpus: Corpus, chunk: Chunk, workers: int
) -> list[list[float]]:
    """Return a column of the chunk's scores for each measure of each system."""
    return [
        column
        for _, metric, scores in _apply(Metric._scores, metrics, corpus, chunk, workers)
        for column in (metric._printed_scale * scores).tolist()
    ]


def _apply(
    verb: Callable[..., Any], metrics: Sequence[Metric], corpus: Corpus, chunk: Chunk, workers: int
) -> Iterator[tuple[str, Metric, Any]]:
    for system, predictions in zip(corpus.systems, chunk.predictions, strict=True):
        for metric in metrics:
            try:
                outcome = verb(metric, predictions, chunk.references, workers)
            except InputError as error:
                raise refusal(system, chunk.start + 1, error) from None
            yield system, metric, outcome


def refusal(system: str, first_number: int, error: InputError) -> UserError:
    """Name the refused segment by its number in the file, and not by its row in the call."""
    place = error.place
    side = "references" if place.argument == "references" else "prediction"
    number = first_number + (place.row or 0)
    text = Place(side, reference=place.reference)
    return UserError(f"{system}, segment {number}: {text} {error.problem}")


def _signature(metric: Metric, corpus: Corpus, options: Namespace) -> str:
    fields = [_whole_signature(metric, options), f"references:{corpus.references_per_row}"]
    if options.confidence:
        fields.append(f"interval:{options.confidence_n}")
    if options.test:
        fields.append(f"{options.test}:{options.test_n}")
    if options.confidence or options.test:
        fields.append(f"seed:{options.seed}")
    return _abbreviated("|".join(fields)) if options.short else "|".join(fields)


def signature_of(metric: Metric, options: Namespace) -> str:
    """Return what decides a segment's score."""
    signature = _whole_signature(metric, options)
    return _abbreviated(signature) if options.short else signature


def _whole_signature(metric: Metric, options: Namespace) -> str:
    markers = " ".join(sorted(options.sentence_markers))
    return metric.signature + (f"|markers:{printable(markers)}" if markers else "")


def _abbreviated(signature: str) -> str:
    fields = (field.partition(":") for field in signature.split("|"))
    return "|".join(_SHORT_NAMES.get(name, name) + colon + value for name, colon, value in fields)
