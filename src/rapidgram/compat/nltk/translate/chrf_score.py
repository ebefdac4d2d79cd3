"""nltk's chrF: the mean, over orders and sentences, of each one's F-measure."""

from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache

from rapidgram._rules import checks
from rapidgram.compat.nltk.translate._chrf import CharacterScores, f_measure
from rapidgram.compat.nltk.translate.gleu_score import pooled_counts

Text = str | Iterable[str]

# These four control codes are whitespace to Python, but not to nltk. Noncharacters stand in.
_FOR_SEPARATORS = {0x1C + offset: 0xFDD0 + offset for offset in range(4)}


def sentence_chrf(
    reference: Text,
    hypothesis: Text,
    min_len: int = 1,
    max_len: int = 6,
    beta: float = 3.0,
    ignore_whitespace: bool = True,
) -> float:
    """Score one text, or its list of words, against one reference, from 0 to 1."""
    kernel = _kernel(min_len, max_len, beta, ignore_whitespace)
    scores: list[float] = kernel.score(_text(hypothesis), _text(reference))[min_len - 1 :]
    return sum(scores) / len(scores)


def corpus_chrf(
    references: Sequence[Text],
    hypotheses: Sequence[Text],
    min_len: int = 1,
    max_len: int = 6,
    beta: float = 3.0,
    ignore_whitespace: bool = True,
) -> float:
    """Return the mean over a corpus. ``references[i]`` is the one for ``hypotheses[i]``."""
    if len(references) != len(hypotheses):
        raise AssertionError(
            f"there are {len(hypotheses)} hypotheses but {len(references)} references"
        )
    kernel = _kernel(min_len, max_len, beta, ignore_whitespace)
    scores = kernel.batch(map(_text, hypotheses), map(_text, references))
    by_order: list[list[float]] = scores[min_len - 1 :].tolist()
    return sum(map(sum, by_order)) / len(by_order) / len(references)


def chrf_precision_recall_fscore_support(
    reference: Iterable[Hashable],
    hypothesis: Iterable[Hashable],
    n: int,
    beta: float = 3.0,
    epsilon: float = 1e-16,
) -> tuple[float, float, float, int]:
    """Return one order's figures and its matches. Without a match, each figure is `epsilon`."""
    theirs, ours = list(reference), list(hypothesis)
    matches = int(pooled_counts([theirs], ours, n, n)[0])
    if not matches:
        return epsilon, epsilon, epsilon, 0
    precision, recall = (matches / (len(side) - n + 1) for side in (ours, theirs))
    return precision, recall, f_measure(precision, recall, beta**2), matches


def _text(sentence: Text) -> str:
    text = sentence if type(sentence) is str else " ".join(sentence)
    has_separator = "\x1c" in text or "\x1d" in text or "\x1e" in text or "\x1f" in text
    return text.translate(_FOR_SEPARATORS) if has_separator else text


@lru_cache(typed=True)
def _kernel(min_len: int, max_len: int, beta: float, ignore_whitespace: bool) -> CharacterScores:
    checks.integer("min_len", min_len, 1)
    if not isinstance(beta, (int, float)):
        raise TypeError(f"beta must be an int or a float, not {type(beta).__name__}")
    return CharacterScores(max_len, beta**2, not ignore_whitespace)
