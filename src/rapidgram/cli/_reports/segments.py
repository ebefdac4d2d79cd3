"""Reports on single segments: every one's scores, or one's alignment."""

from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from rapidgram._rules.errors import InputError
from rapidgram._rules.rouge import RougeType
from rapidgram._terminal import printable
from rapidgram.cli._corpus import Chunk, Corpus
from rapidgram.cli._errors import UserError
from rapidgram.cli._measures import Metric, rouge_options
from rapidgram.cli._reports.labels import short_labels
from rapidgram.cli._scoring import refusal, scored_chunks, sentence_scores, signature_of


def sentence_report(
    metrics: Sequence[Metric], corpus: Corpus, chunks: Iterable[Chunk], options: Namespace
) -> Iterator[str]:
    """Yield the lines of each chunk as soon as it is scored."""
    labels = [
        {"system": system, "name": name, "signature": signature_of(metric, options)}
        for system in corpus.systems
        for metric in metrics
        for name in metric._titles()
    ]
    layout = "\t".join([f"%.{options.width}f"] * len(labels))

    def lines_of(chunk: Chunk, threads: int) -> str:
        columns = sentence_scores(metrics, corpus, chunk, threads)
        numbers = range(chunk.start + 1, chunk.stop + 1)
        if options.score_only:
            return _laid_out(layout, columns)
        if options.format == "json":
            rows = zip(numbers, zip(*columns, strict=True), strict=True)
            return "\n".join(_json_lines(labels, rows, options.width))
        lines = _laid_out(f"%d\t{layout}", [numbers, *columns])
        if chunk.start:
            return lines
        signatures = [f"# {signature_of(metric, options)}" for metric in metrics]
        headings = "\t".join(["segment", *_headings(corpus.systems, labels)])
        return "\n".join([*signatures, headings, lines])

    return scored_chunks(lines_of, corpus, chunks, options.workers)


def _laid_out(layout: str, columns: Sequence[Sequence[float]]) -> str:
    """Format all the lines in one step, since no other thread can run meanwhile."""
    cells = tuple(chain.from_iterable(zip(*columns, strict=True)))
    return "\n".join([layout] * len(columns[0])) % cells


def _headings(systems: Sequence[str], labels: Sequence[dict[str, str]]) -> Iterator[str]:
    short = dict(zip(systems, short_labels(systems), strict=True))
    for label in labels:
        system = f"{short[label['system']]} " if len(systems) > 1 else ""
        yield printable(system + label["name"])


def _json_lines(
    labels: Sequence[dict[str, str]], rows: Iterable[tuple[int, Sequence[float]]], width: int
) -> Iterator[str]:
    import json

    for number, row in rows:
        for label, score in zip(labels, row, strict=True):
            yield json.dumps({"segment": number, "score": round(score, width), **label})


def alignment_report(
    corpus: Corpus, chunks: Iterable[Chunk], options: Namespace, color: bool
) -> str:
    from rapidgram.alignment import ALIGNED_FAMILIES, align

    for name in options.metrics:
        if not name.startswith("rouge") or RougeType.parse(name).family not in ALIGNED_FAMILIES:
            raise UserError(f"--align shows rougeL, rougeLsum, rouge1, rouge2, ..., not {name}")

    # Every row is read: files of unequal length would show the wrong pair.
    number, rows, found = options.align, 0, None
    for chunk in chunks:
        rows = chunk.stop
        if chunk.start < number <= rows:
            found = chunk
    if found is None:
        raise UserError(f"--align {number} is past the last segment, which is {rows}")

    index, blocks = number - found.start - 1, []
    for system, predictions in zip(corpus.systems, found.predictions, strict=True):
        for kind in dict.fromkeys(options.metrics):
            try:
                shown = align(
                    predictions[index], found.references[index], kind, **rouge_options(options)
                )
            except InputError as error:
                raise refusal(system, number, error) from None
            blocks.append(f"{printable(system)}, segment {number}\n{shown.text(color)}")
    return "\n\n".join(blocks)
