"""Which tokens of a prediction and a reference ROUGE pairs with each other.

A text is a list of ids. Each function returns (prediction position, reference position) pairs,
one for each match.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator

Pair = tuple[int, int]


def ngram_pairs(prediction: list[int], reference: list[int], order: int) -> list[Pair]:
    """Pair the starts of equal n-grams."""

    def ngrams(ids: list[int]) -> Iterator[tuple[int, Hashable]]:
        return ((at, tuple(ids[at : at + order])) for at in range(len(ids) - order + 1))

    return _clipped_pairs(ngrams(prediction), ngrams(reference))


def lcs_pairs(
    prediction: list[int], reference: list[int], subsequences: list[list[Pair]]
) -> list[Pair]:
    """Pair the tokens of the union of these LCSs."""
    # A token earns one hit, however many LCSs it is on, and the longest one decides its partner.
    # A reference token whose partner is taken makes do with any equal token that is still free.
    claims: dict[int, tuple[int, int, int]] = {}
    for pairs in sorted(subsequences, key=len, reverse=True):
        for partner, position in pairs:
            claims.setdefault(position, (-len(pairs), position, partner))
    partners: dict[int, int] = {}
    for _, position, partner in sorted(claims.values()):
        partners.setdefault(partner, position)
    unpaired = claims.keys() - partners.values()
    return [
        *partners.items(),
        *_clipped_pairs(
            (item for item in enumerate(prediction) if item[0] not in partners),
            (item for item in enumerate(reference) if item[0] in unpaired),
        ),
    ]


def _clipped_pairs(
    predicted: Iterable[tuple[int, Hashable]], wanted: Iterable[tuple[int, Hashable]]
) -> list[Pair]:
    """Pair each item's k-th position on one side with its k-th on the other."""
    places = defaultdict(list)
    for position, item in wanted:
        places[item].append(position)
    for positions in places.values():
        positions.reverse()
    return [(position, places[item].pop()) for position, item in predicted if places.get(item)]
