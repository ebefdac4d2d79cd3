"""Longest common subsequences from full tables, as in Lin (2004), section 3."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from rapidgram.reference._segments import Tokens


def lcs_table(reference: Tokens, prediction: Tokens) -> list[list[int]]:
    """Return the LCS length of ``reference[:i]`` and ``prediction[:j]`` at ``[i][j]``."""
    table = [[0] * (len(prediction) + 1) for _ in range(len(reference) + 1)]
    for i, wanted in enumerate(reference, 1):
        for j, given in enumerate(prediction, 1):
            if wanted == given:
                table[i][j] = table[i - 1][j - 1] + 1
            else:
                table[i][j] = max(table[i - 1][j], table[i][j - 1])
    return table


def lcs_positions(reference: Tokens, prediction: Tokens) -> set[int]:
    """Return the reference positions of one LCS. On a tie the reference's token is dropped."""
    table = lcs_table(reference, prediction)
    positions = set()
    i, j = len(reference), len(prediction)
    while i and j:
        if reference[i - 1] == prediction[j - 1]:
            i, j = i - 1, j - 1
            positions.add(i)
        elif table[i - 1][j] >= table[i][j - 1]:
            i -= 1
        else:
            j -= 1
    return positions


def union_lcs(reference: Sequence[Tokens], prediction: Sequence[Tokens]) -> int:
    """Count the reference tokens in an LCS with any predicted sentence, clipped as unigrams are."""
    united = Counter(
        wanted[position]
        for wanted in reference
        for position in set().union(*(lcs_positions(wanted, given) for given in prediction))
    )
    return (united & Counter(chain.from_iterable(prediction))).total()


def weighted_lcs(reference: Tokens, prediction: Tokens, exponent: float) -> float:
    """Return the weighted LCS, in which a run of k matches is worth ``k ** exponent``."""
    worth = [[0.0] * (len(prediction) + 1) for _ in range(len(reference) + 1)]
    run = [[0] * (len(prediction) + 1) for _ in range(len(reference) + 1)]
    for i, wanted in enumerate(reference, 1):
        for j, given in enumerate(prediction, 1):
            if wanted == given:
                k = run[i - 1][j - 1]
                worth[i][j] = worth[i - 1][j - 1] + ((k + 1) ** exponent - k**exponent)
                run[i][j] = k + 1
            else:
                worth[i][j] = max(worth[i - 1][j], worth[i][j - 1])
    return worth[-1][-1]
