"""Google's GLEU (Wu et al., 2016): the lower of precision and recall, over all orders together."""

from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache

from rapidgram._rules.options import LINEAR_LIMIT
from rapidgram.compat.nltk.translate._overlaps import PooledOrders

Tokens = Iterable[Hashable]


def sentence_gleu(
    references: Iterable[Tokens], hypothesis: Tokens, min_len: int = 1, max_len: int = 4
) -> float:
    """Score one sequence of tokens against the best of its references, from 0 to 1."""
    matches, total = pooled_counts(references, hypothesis, min_len, max_len)
    return matches / total if total else 0.0


def corpus_gleu(
    list_of_references: Sequence[Iterable[Tokens]],
    hypotheses: Sequence[Tokens],
    min_len: int = 1,
    max_len: int = 4,
) -> float:
    """Score a corpus from its pooled counts. A `max_len` of -1 counts n-grams of any length."""
    if len(list_of_references) != len(hypotheses):
        raise AssertionError(
            f"there are {len(hypotheses)} hypotheses but {len(list_of_references)} lists of "
            "references: list_of_references[i] holds all the references for hypotheses[i]"
        )
    matches = total = 0.0
    for references, hypothesis in zip(list_of_references, hypotheses, strict=True):
        row_matches, row_total = pooled_counts(references, hypothesis, min_len, max_len)
        matches += row_matches
        total += row_total
    return matches / total if total else 0.0


def pooled_counts(
    references: Iterable[Tokens], hypothesis: Tokens, min_len: int, max_len: int
) -> list[float]:
    several = [each if type(each) is list else list(each) for each in references]
    if not several:
        return [0.0, 0.0]
    tokens = hypothesis if type(hypothesis) is list else list(hypothesis)
    return _kernel(min_len, max_len).score(tokens, several)


@lru_cache(typed=True)
def _kernel(min_len: int, max_len: int) -> PooledOrders:
    return PooledOrders(min_len, LINEAR_LIMIT if max_len == -1 else max_len)
