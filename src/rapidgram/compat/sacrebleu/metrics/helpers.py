"""N-grams as Counters, for callers that weight or pool them. The kernels do not use these."""

from collections import Counter
from collections.abc import Iterator, Sequence


def extract_all_word_ngrams(
    line: str, min_order: int, max_order: int
) -> tuple[Counter[tuple[str, ...]], int]:
    """Return the n-grams of all these orders, as tuples of words, and the number of words."""
    words = tuple(line.split())
    orders = range(min_order, max_order + 1)
    return Counter(words[span] for n in orders for span in _spans(words, n)), len(words)


def extract_word_ngrams(tokens: Sequence[str], n: int) -> Counter[str]:
    """Return the n-grams of one order, their words joined by spaces."""
    return Counter(" ".join(tokens[span]) for span in _spans(tokens, n))


def extract_char_ngrams(line: str, n: int, include_whitespace: bool = False) -> Counter[str]:
    """Return the character n-grams of one order."""
    text = line if include_whitespace else "".join(line.split())
    return Counter(text[span] for span in _spans(text, n))


def extract_all_char_ngrams(
    line: str, max_order: int, include_whitespace: bool = False
) -> list[Counter[str]]:
    """Return the character n-grams of each order from 1."""
    return [extract_char_ngrams(line, n, include_whitespace) for n in range(1, max_order + 1)]


def _spans(items: Sequence[str], n: int) -> Iterator[slice]:
    return map(slice, range(len(items)), range(n, len(items) + 1), strict=False)
