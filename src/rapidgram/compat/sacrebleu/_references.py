"""sacreBLEU's argument rules, and its streams of references turned into rows."""

from collections.abc import Iterable, Sequence
from typing import Any

from rapidgram.compat._lost_rows import loses_rows
from rapidgram.compat._not_text import not_text

Streams = Sequence[Sequence[str | None]]
Rows = Sequence[Sequence[str]]

_TEXT_OR_ABSENT: set[type] = {str, type(None)}
_LAYOUT = (
    "references[k][i] is reference k of hypotheses[i], as in corpus_score([hyp1, hyp2], "
    "[[ref1, ref2]]); if you hold a list of references for each hypothesis, pass "
    "list(itertools.zip_longest(*references))"
)


def check_sentence(hypothesis: Any, references: Any) -> None:
    if not isinstance(hypothesis, str):
        raise not_text(hypothesis, "hypothesis")
    if type(references) is not list:
        _check_kind(references, Sequence, "references", "pass [reference] for one")
    if not references:
        raise IndexError("references is empty")


def check_corpus(hypotheses: Any, streams: Any) -> None:
    """Only ``corpus_score`` is this strict: the constructor takes any iterables."""
    _check_kind(hypotheses, Sequence, "hypotheses", "pass a list of str, or call sentence_score")
    if not hypotheses:
        raise IndexError("hypotheses is empty")
    if streams is not None:
        _check_kind(streams, Sequence, "references", _LAYOUT)
        if not streams:
            raise IndexError(f"references is empty: {_LAYOUT}")
        _check_kind(streams[0], Sequence, "references[0]", _LAYOUT)


def sentence_row(references: Sequence[Any]) -> list[str]:
    """Return the references that are present."""
    row = [reference for reference in references if isinstance(reference, str)]
    if len(row) < len(references):
        _check_texts(references, "references", _TEXT_OR_ABSENT)
    return row


def corpus_rows(references: Any) -> Rows:
    """Return each segment's references, without the absent ones."""
    _check_kind(references, Iterable, "references", _LAYOUT)
    streams: list[Any] = list(references)
    has_gaps = False
    for index, stream in enumerate(streams):
        _check_kind(stream, Iterable, f"references[{index}]", _LAYOUT)
        stream = streams[index] = list(stream)
        if len(stream) != len(streams[0]):
            raise loses_rows(
                ValueError(
                    f"references[{index}] has {len(stream)} segments but references[0] has "
                    f"{len(streams[0])}: {_LAYOUT}"
                )
            )
        has_gaps |= type(None) in _check_texts(stream, f"references[{index}]", _TEXT_OR_ABSENT)
    rows = zip(*streams, strict=True)
    return list(map(sentence_row, rows) if has_gaps else rows)


def check_hypotheses(hypotheses: Sequence[str], segments: int) -> None:
    _check_texts(hypotheses, "hypotheses", {str})
    if len(hypotheses) != segments:
        raise loses_rows(
            ValueError(
                f"there are {len(hypotheses)} hypotheses but each stream of references has "
                f"{segments} segments: {_LAYOUT}"
            )
        )


def _check_kind(value: Any, kind: type, name: str, advice: str) -> None:
    if isinstance(value, str) or not isinstance(value, kind):
        error = TypeError(f"{name} must be a list or tuple, not {type(value).__name__}: {advice}")
        raise loses_rows(error) if isinstance(value, str) else error


def _check_texts(texts: Sequence[Any], name: str, allowed: set[type]) -> set[type]:
    """Return the types found."""
    found = set(map(type, texts))
    if not found <= allowed:
        for row, text in enumerate(texts):
            if not isinstance(text, tuple(allowed)):
                raise not_text(text, name, row)
    return found
