"""Metrics by name, and seeded text of any size."""

from itertools import accumulate
from random import Random

import rapidgram as rg

METRICS = [
    *("bleu", "chrf", "ter", "cider"),
    *("rouge2", "rougeL", "rougeLsum", "rougeW", "rougeS", "rougeSU4"),
]
VOCABULARY = 20_000


def metric_named(name, **options):
    if name.startswith("rouge"):
        return rg.Rouge([name], **options)
    if name == "cider":
        return rg.Cider(["one row", "another"], **options)
    return (
        rg.Chrf(word_order=2, **options) if name == "chrf" else getattr(rg, name.title())(**options)
    )


def headline(result):
    """Return the score, or the F of the only ROUGE type, on a scale on which 1 is perfect."""
    if isinstance(result, rg.TerResult):
        return 1 - result.score if result.reference_length else 0.0
    if isinstance(result, rg.CiderResult):
        return result.score / 10
    if isinstance(result, dict):
        (score,) = result.values()
        return score.fmeasure
    return result.score


def words(count, seed=0):
    """Return words whose frequencies follow Zipf's law."""
    weights = list(accumulate(1 / rank for rank in range(1, VOCABULARY + 1)))
    ranks = Random(seed).choices(range(VOCABULARY), cum_weights=weights, k=count)
    return [f"w{rank}" for rank in ranks]


def sentences(tokens, length=20):
    return [" ".join(tokens[start : start + length]) for start in range(0, len(tokens), length)]


def pairs(count):
    """Return enough predictions and references to be worth several threads, from 1,000 up."""
    return sentences(words(20 * count, seed=1)), sentences(words(20 * count, seed=2))
