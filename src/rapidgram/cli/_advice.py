"""Notes on flags that do nothing, and on text that looks as if it were not ready to be scored."""

from argparse import Namespace
from collections.abc import Iterator, Sequence

from rapidgram.cli._corpus import Chunk

MANY_LINES = 100
USUAL_MARKERS = ("<q>", "<n>", "<t>", "</t>", "\\n")


def idle_flags(options: Namespace) -> Iterator[str]:
    """Yield a note for each flag that looks general but reaches none of the chosen metrics."""
    if options.tokenize and "bleu" not in options.metrics:
        yield "-tok is for BLEU alone; ROUGE takes --rouge-tokenize"
    if options.lowercase and "bleu" not in options.metrics:
        yield "-lc is for BLEU alone; chrF takes --chrf-lowercase"
    for_punctuation = options.ter_normalized or options.ter_no_punct
    if (for_punctuation or options.ter_case_sensitive) and "ter" not in options.metrics:
        yield "the --ter flags are for TER alone"
    if options.ter_asian_support and not for_punctuation:
        yield "--ter-asian-support is for --ter-normalized and --ter-no-punct alone"
    if options.stem and not any(name.startswith("rouge") for name in options.metrics):
        yield "--stem is for ROUGE alone"
    if options.sentences and "rougeLsum" not in options.metrics:
        yield "--sentences is for rougeLsum alone"


def unfinished_text(systems: Sequence[str], first: Chunk, options: Namespace) -> Iterator[str]:
    references = first.references
    if not isinstance(references[0], str):
        references = [row[0] for row in references]
    for name, column in [*zip(systems, first.predictions, strict=True), ("", references)]:
        subject, text = name or "a reference", "\n".join([*column, ""])
        common = min(MANY_LINES, 1 + len(column) // 10)
        if "@" in text and text.count("@@ ") >= common:
            yield f"{subject} has BPE's @@, and subwords score unlike words: join them first"
        if name and "bleu" in options.metrics and text.count(" .\n") >= MANY_LINES:
            yield f"many lines of {name} end in ' .': BLEU is only comparable on detokenized text"
        for marker in USUAL_MARKERS if "<" in text or "\\" in text else ():
            if text.count(marker) >= common:
                yield f"{subject} has {marker}, which is scored as text: see --sentence-markers"
        if name and _are_objects(column) and not _are_objects(references):
            yield f"{name} is scored as text, though it looks like JSON records: see --read-as"


def _are_objects(texts: Sequence[str]) -> bool:
    return all(text.startswith('{"') for text in texts)
