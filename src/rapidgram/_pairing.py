"""Which tokens of a prediction and a reference ROUGE pairs with each other.

A text is a list of sentences, none empty, and a position counts tokens from the text's start.
Each function returns (prediction position, reference position) pairs, one for each match.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain, groupby

from rapidgram._kernels.traces import Tracer

Sentences = Sequence[Sequence[Hashable]]
Pair = tuple[int, int]


def ngram_pairs(prediction: Sentences, reference: Sentences, order: int) -> list[Pair]:
    """Pair the starts of equal n-grams."""

    def ngrams(sentences: Sentences) -> Iterator[tuple[int, Hashable]]:
        tokens = tuple(chain.from_iterable(sentences))
        return ((start, tokens[start : start + order]) for start in range(len(tokens) - order + 1))

    return _clipped_pairs(ngrams(prediction), ngrams(reference))


def lcs_pairs(prediction: Sentences, reference: Sentences) -> list[Pair]:
    """Pair the tokens of the union LCS, which for one sentence a side is the plain LCS."""
    numbers: dict[Hashable, int] = {}
    predicted, wanted = (
        [[numbers.setdefault(token, len(numbers)) for token in sentence] for sentence in text]
        for text in (prediction, reference)
    )
    claims = _claims(predicted, wanted)

    # A predicted token earns one hit, however many LCSs it is on. The longest one keeps it, and
    # the others make do with any equal token that is still free.
    partners: dict[int, int] = {}
    for position, (_, partner) in sorted(claims.items(), key=lambda item: (-item[1][0], item[0])):
        partners.setdefault(partner, position)
    unpaired = claims.keys() - partners.values()
    return [
        *partners.items(),
        *_clipped_pairs(
            (item for item in enumerate(chain(*predicted)) if item[0] not in partners),
            (item for item in enumerate(chain(*wanted)) if item[0] in unpaired),
        ),
    ]


def _claims(prediction: list[list[int]], reference: list[list[int]]) -> dict[int, tuple[int, int]]:
    """Map each reference position on an LCS to the longest such LCS's length and its partner."""
    tracer = Tracer(reference, prediction)
    wanted = list(chain(*reference))
    sentence_of = [index for index, sentence in enumerate(reference) for _ in sentence]
    claims: dict[int, tuple[int, int]] = {}
    end = 0
    for index, sentence in enumerate(prediction):
        end += len(sentence)
        backwards = sentence[::-1]  # The trace, too, takes the last token that fits.
        for _, group in groupby(tracer.trace(index), sentence_of.__getitem__):
            positions, passed = list(group), 0
            for position in reversed(positions):
                passed = backwards.index(wanted[position], passed) + 1
                if position not in claims or claims[position][0] < len(positions):
                    claims[position] = len(positions), end - passed
    return claims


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
