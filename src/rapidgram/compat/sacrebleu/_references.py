"""sacreBLEU's argument rules, and its streams of references turned into rows."""

from collections.abc import Sequence
from typing import Any

Streams = Sequence[Sequence[str | None]]
Rows = Sequence[Sequence[str]]

_LAYOUT = (
    "references[k][i] is reference k of hypotheses[i], as in corpus_score([hyp1, hyp2], "
    "[[ref1, ref2]]); if you hold a list of references for each hypothesis, pass "
    "list(itertools.zip_longest(*references))"
)


def sentence_row(hypothesis: Any, references: Any) -> Sequence[str]:
    """Return the references that are present."""
    if not isinstance(hypothesis, str):
        raise TypeError(f"hypothesis must be a str, not {type(hypothesis).__name__}")
    if type(references) is not list:
        _check_sequence(references, "references", "pass [reference] for one")
    if not references:
        raise IndexError("references is empty")
    return _present(references) if None in references else references


def check_hypotheses(hypotheses: Any) -> None:
    _check_sequence(hypotheses, "hypotheses", "pass a list of str, or call sentence_score")
    if not hypotheses:
        raise IndexError("hypotheses is empty")
    _check_texts(hypotheses, "hypotheses", {str})


def corpus_rows(streams: Any) -> Rows:
    """Return each segment's references, without the absent ones."""
    _check_sequence(streams, "references", _LAYOUT)
    if not streams:
        raise IndexError(f"references is empty: {_LAYOUT}")
    has_gaps = False
    for index, stream in enumerate(streams):
        _check_sequence(stream, f"references[{index}]", _LAYOUT)
        if len(stream) != len(streams[0]):
            raise ValueError(
                f"references[{index}] has {len(stream)} segments but references[0] has "
                f"{len(streams[0])}: {_LAYOUT}"
            )
        has_gaps |= type(None) in _check_texts(stream, f"references[{index}]", {str, type(None)})
    rows = zip(*streams, strict=True)
    return list(map(_present, rows) if has_gaps else rows)


def check_lengths(hypotheses: Sequence[str], segments: int) -> None:
    if len(hypotheses) != segments:
        raise ValueError(
            f"there are {len(hypotheses)} hypotheses but each stream of references has "
            f"{segments} segments: {_LAYOUT}"
        )


def _present(references: Sequence[str | None]) -> list[str]:
    return [reference for reference in references if reference is not None]


def _check_sequence(value: Any, name: str, advice: str) -> None:
    if isinstance(value, str) or not isinstance(value, Sequence):
        raise TypeError(f"{name} must be a list or tuple, not {type(value).__name__}: {advice}")


def _check_texts(texts: Sequence[Any], name: str, allowed: set[type]) -> set[type]:
    """Return the types found."""
    found = set(map(type, texts))
    if not found <= allowed:
        for row, text in enumerate(texts):
            if not isinstance(text, tuple(allowed)):
                raise TypeError(f"{name}[{row}] must be a str, not {type(text).__name__}")
    return found
