"""Which tokens earned a ROUGE score, as data, as text and as HTML."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from html import escape
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from rapidgram._kernels.showing.matches import find_matches
from rapidgram._kernels.showing.tokens import tokens_of
from rapidgram._rules import inputs
from rapidgram._rules.errors import Place
from rapidgram._rules.rouge import RougeType
from rapidgram._terminal import BOLD_GREEN, printable, styled
from rapidgram.alignment._pairing import lcs_pairs, ngram_pairs
from rapidgram.metrics.rouge import Rouge
from rapidgram.results import Score

ALIGNED_FAMILIES = ("N", "L", "Lsum")

# A see-through green and the inherited ink suit light and dark notebooks alike.
_MARK_STYLE = "background:rgba(46,160,67,.3);color:inherit;border-radius:3px;padding:1px 2px"
_GRID_STYLE = "display:grid;grid-template-columns:auto 1fr;gap:.3em 1em;line-height:1.6"
_NO_MATH = "tex2jax_ignore mathjax_ignore"  # Or Jupyter would typeset what lies between two $.


class Token(NamedTuple):
    """A token before stemming, whether it is in a match, and for ROUGE-Lsum its sentence."""

    text: str
    matched: bool
    sentence: int


@dataclass(frozen=True, repr=False)
class Alignment:
    """A ROUGE score with the tokens behind it. Print it, or show it in a notebook.

    ``pairs`` holds one (index in ``prediction``, index in ``reference``) for each match that the
    score counts. For an n-gram, the indices are those of its first token.
    """

    kind: str
    score: Score
    prediction: tuple[Token, ...]
    reference: tuple[Token, ...]
    pairs: tuple[tuple[int, int], ...]

    def text(self, color: bool = False) -> str:
        """Return the two texts with their matches in brackets, or in a terminal's colours."""
        mark = (lambda run: styled(run, BOLD_GREEN)) if color else "[{}]".format
        lines = [self._headline()]
        for label, tokens in self._sides():
            first, *others = _sentences(tokens, printable, mark) or [""]
            lines += [f"{label:12}{first}".rstrip(), *(f"{'':12}{other}" for other in others)]
        return "\n".join(lines)

    def html(self) -> str:
        """Return an HTML fragment with the matches in ``<mark>`` and the text escaped."""
        mark = f'<mark style="{_MARK_STYLE}">{{}}</mark>'.format
        cells = [f'<b style="grid-column:1/3">{escape(self._headline())}</b>']
        for label, tokens in self._sides():
            body = "<br>".join(_sentences(tokens, lambda run: escape(printable(run)), mark))
            cells += [
                f'<div style="opacity:.7">{label}</div>',
                f'<div dir="auto" style="overflow-wrap:anywhere">{body}</div>',
            ]
        return f'<div class="{_NO_MATH}" style="{_GRID_STYLE}">{"".join(cells)}</div>'

    def __repr__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        return self.html()

    def _headline(self) -> str:
        precision, recall, fmeasure = self.score
        return (
            f"{self.kind}: {len(self.pairs)} matched, "
            f"precision {precision:.1%}, recall {recall:.1%}, F {fmeasure:.1%}"
        )

    def _sides(self) -> list[tuple[str, tuple[Token, ...]]]:
        return [("prediction", self.prediction), ("reference", self.reference)]


def align(prediction: Any, reference: Any, kind: str = "rougeL", **options: Any) -> Alignment:
    """Show which tokens earned a ROUGE score.

    Args:
        prediction: One segment.
        reference: One segment, or several, of which the one with the best F is shown.
        kind: ``"rougeL"``, ``"rougeLsum"``, or ``"rouge1"``, ``"rouge2"``, ...
        options: Those of ``Rouge``, such as ``stem`` and ``tokenizer``.
    """
    _, family, order = RougeType.parse(kind)
    if family not in ALIGNED_FAMILIES:
        raise ValueError(f"{kind} cannot be aligned: use rougeL, rougeLsum, rouge1, rouge2, ...")
    metric = Rouge([kind], **options)
    if metric.multi_ref != "best":
        raise ValueError("an alignment shows one reference, so multi_ref must be 'best'")

    # Each side is read more than once, which an iterator would not survive.
    if metric.tokenizer is None:
        prediction = inputs.as_tokens(prediction, Place("prediction"))
        references = inputs.token_references(reference, Place("reference"))
    else:
        references = inputs.text_references(reference, Place("reference"))
    score = metric.score(prediction, references)[kind]
    best, ours, theirs, subsequences = find_matches(metric._kernel, prediction, references)
    pairs = ngram_pairs(ours, theirs, order) if order else lcs_pairs(ours, theirs, subsequences)

    options["stem"] = False
    unstemmed = Rouge([kind], **options)
    predicted, wanted = (
        _tokens(_read(unstemmed, segment), (pair[side] for pair in pairs), order or 1)
        for side, segment in enumerate([prediction, references[best]])
    )
    return Alignment(kind, score, predicted, wanted, tuple(sorted(pairs)))


def _read(metric: Rouge, segment: Any) -> list[Sequence[Hashable]]:
    """Return the segment's sentences of tokens. Only ROUGE-Lsum sees more than one."""
    reader = metric._kernel.reader
    parts = [] if segment is None else reader.divide(segment)
    return [tokens for part in parts if (tokens := tokens_of(reader, part))]


def _tokens(
    sentences: list[Sequence[Hashable]], starts: Iterable[int], order: int
) -> tuple[Token, ...]:
    matched = {start + offset for start in starts for offset in range(order)}
    placed = ((token, number) for number, sentence in enumerate(sentences) for token in sentence)
    return tuple(
        Token(str(token), position in matched, number)
        for position, (token, number) in enumerate(placed)
    )


def _sentences(
    tokens: Iterable[Token], quote: Callable[[str], str], mark: Callable[[str], str]
) -> list[str]:
    """Write out each sentence, quoting all of its text and marking each run of matches."""
    lines = []
    for _, sentence in groupby(tokens, attrgetter("sentence")):
        runs = []
        for matched, run in groupby(sentence, attrgetter("matched")):
            words = quote(" ".join(token.text for token in run))
            runs.append(mark(words) if matched else words)
        lines.append(" ".join(runs))
    return lines
