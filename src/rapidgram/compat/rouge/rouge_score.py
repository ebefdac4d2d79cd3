"""Single measures on lists of sentences, whose words lie between single spaces."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from rapidgram._kernels.reading.reader import Sentences
from rapidgram.compat._originals import hand_over
from rapidgram.compat.rouge._kernel import PairCounter, figures

__getattr__ = hand_over(__name__)
_counter = lru_cache(maxsize=64)(PairCounter)
_RAW_STATS = ("hyp", "ref", "overlap")


def f_r_p_rouge_n(
    evaluated_count: int, reference_count: int, overlapping_count: int
) -> dict[str, float]:
    """Return F, precision and recall from counts."""
    recall, precision, fmeasure = figures(evaluated_count, reference_count, overlapping_count)
    return {"f": fmeasure, "p": precision, "r": recall}


def rouge_n(
    evaluated_sentences: Sequence[str],
    reference_sentences: Sequence[str],
    n: int = 2,
    raw_results: bool = False,
    exclusive: bool = True,
) -> dict[str, Any]:
    """Return ROUGE-N, or with ``raw_results`` its counts."""
    return _measure(n, evaluated_sentences, reference_sentences, raw_results, exclusive)


def rouge_l_summary_level(
    evaluated_sentences: Sequence[str],
    reference_sentences: Sequence[str],
    raw_results: bool = False,
    exclusive: bool = True,
    **_: Any,
) -> dict[str, Any]:
    """Return ROUGE-L over every pair of sentences, or with ``raw_results`` its counts."""
    return _measure("union", evaluated_sentences, reference_sentences, raw_results, exclusive)


def multi_rouge_n(
    sequences: Sequence[Sequence[str]],
    scores_ids: Iterable[Sequence[int]],
    n: int = 2,
    exclusive: bool = True,
) -> list[dict[str, Any]]:
    """Return ROUGE-N for each (hypothesis, reference) pair of indices into ``sequences``."""
    for index, sentences in enumerate(sequences):
        if not len(sentences):
            raise AssertionError(f"sequences[{index}] has no sentence")
    return [rouge_n(sequences[hyp], sequences[ref], n, False, exclusive) for hyp, ref in scores_ids]


def _measure(
    measure: int | str, hyp: Sequence[str], ref: Sequence[str], raw_results: bool, exclusive: bool
) -> dict[str, Any]:
    _require_sentences(hyp, ref)
    ours, theirs = (Sentences([sentence.split(" ") for sentence in side]) for side in (hyp, ref))
    counter = _counter((measure,), bool(exclusive), False)
    return counter.scores(ours, theirs, [""], _RAW_STATS if raw_results else "fpr")[""]


def _require_sentences(hyp: Sequence[str], ref: Sequence[str], row: int | None = None) -> None:
    if not (len(hyp) and len(ref)):
        # Callers look for these words.
        message = "Reference is empty." if len(hyp) else "Hypothesis is empty."
        raise ValueError(message if row is None else f"{message} It is in row {row}.")
