"""Runs the command, and ends it well whatever happens."""

import io
import os
import sys
import time
from argparse import Namespace
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from itertools import chain

from rapidgram._terminal import printable
from rapidgram.cli._advice import idle_flags, unfinished_text
from rapidgram.cli._arguments import parse_arguments
from rapidgram.cli._corpus import Chunk, Corpus
from rapidgram.cli._errors import UserError
from rapidgram.cli._inputs import open_sources
from rapidgram.cli._measures import build_metrics
from rapidgram.cli._reports.corpus import report
from rapidgram.cli._scoring import corpus_scores

SECONDS_BEFORE_PROGRESS = 0.5

# What a shell reports for a program ended by SIGINT and by SIGPIPE.
INTERRUPTED = 130
PIPE_CLOSED = 141


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with ExitStack() as resources:
            texts = _run(parse_arguments(arguments), resources)
            for text in resources.enter_context(closing(texts)):
                print(text, flush=True)
    except UserError as error:
        _tell(f"error: {error}")
        return 1
    except MemoryError:
        _tell("error: out of memory")
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        # Python flushes standard output once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return PIPE_CLOSED
        _tell(f"error: cannot write the scores: {error.strerror}")
        return 1
    return 0


def _run(options: Namespace, resources: ExitStack) -> Generator[str]:
    note = partial(_note, options=options)
    corpus = Corpus(open_sources(options, note, resources), options)
    if options.test and len(corpus.systems) < 2:
        raise UserError("a paired test needs a baseline and another system: -i BASELINE SYSTEM")
    chunks = corpus.chunks()
    first = next(chunks)
    chunks = chain([first], chunks)
    if not options.force and (files := corpus.disordered()):
        raise UserError(
            f"{' and '.join(files)} have their ids in different orders: pass --id-field id to "
            "match the rows by them, or --force to pair them as they stand"
        )
    for message in idle_flags(options):
        note(message)
    for message in (
        () if options.force or options.quiet else unfinished_text(corpus.systems, first, options)
    ):
        note(f"{message} (--force silences this)")

    on_screen, watched = (bool(each and each.isatty()) for each in (sys.stdout, sys.stderr))
    color = on_screen and not options.no_color and not os.environ.get("NO_COLOR")
    # Scores that scroll by are their own sign of progress, and would break up the bar.
    if watched and not options.quiet and not (options.sentence_level and on_screen):
        chunks = resources.enter_context(closing(_with_progress(chunks, corpus)))

    kept: list[Chunk] = []
    if options.confidence or options.test or "cider" in options.metrics:
        kept = list(chunks)
        chunks = iter(kept)
    metrics = build_metrics(options, [row for chunk in kept for row in chunk.references])

    if options.align:
        from rapidgram.cli._reports.segments import alignment_report

        yield alignment_report(corpus, chunks, options, color)
    elif options.sentence_level:
        from rapidgram.cli._reports.segments import sentence_report

        yield from sentence_report(metrics, corpus, chunks, options)
    elif options.confidence or options.test:
        from rapidgram.cli._resampling import with_resampling

        table = corpus_scores(metrics, corpus, kept, options)
        yield report(with_resampling(table, metrics, kept, options), options, color)
    else:
        yield report(corpus_scores(metrics, corpus, chunks, options), options, color)


def _with_progress(chunks: Iterator[Chunk], corpus: Corpus) -> Generator[Chunk]:
    """Pass the chunks on. Only a run that turns out to be long pays for importing the bar."""
    deadline = time.monotonic() + SECONDS_BEFORE_PROGRESS
    for chunk in chunks:
        yield chunk
        if time.monotonic() > deadline:
            break
    else:
        return

    from tqdm import tqdm

    with tqdm(initial=chunk.stop, unit=" segments", unit_scale=True, leave=False) as bar:
        for chunk in chunks:
            yield chunk
            if share := corpus.share_read():
                bar.total = round(chunk.stop / share)
            bar.update(chunk.stop - bar.n)


def _note(message: str, options: Namespace) -> None:
    if not options.quiet:
        _tell(f"note: {message}")


def _tell(message: str) -> None:
    print(f"rapidgram: {printable(message)}", file=sys.stderr)
