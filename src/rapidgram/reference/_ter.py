"""Translation edit rate (Snover et al., 2006), with the limits of sacreBLEU's search."""

import math
from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby, islice, product
from typing import NamedTuple

from rapidgram._rules.kinds import FIXED_POINT_BITS
from rapidgram._rules.ter import TerOptions
from rapidgram.reference._metric import TokenMetric
from rapidgram.reference._segments import Tokens
from rapidgram.results import TerResult

LONGEST_PHRASE = 10
FURTHEST_MATCH = 50
MOST_CANDIDATES = 1000
USUAL_REACH = 25

Words = list[Hashable]
Table = dict[tuple[int, int], float]


class Shift(NamedTuple):
    start: int
    length: int
    target: int

    def apply(self, words: Words) -> Words:
        stop = self.start + self.length
        rest = words[: self.start] + words[stop:]
        place = self.target - self.length if self.target > stop else self.target
        return rest[:place] + words[self.start : stop] + rest[place:]


class Ter(TerOptions, TokenMetric[TerResult]):
    """The fewest edits over the references, for each word of their mean length."""

    def _width(self) -> int:
        return 2

    def _count(self, prediction: Tokens, references: Sequence[Tokens]) -> list[int]:
        fewest = min(_edits(list(prediction), list(reference)) for reference in references)
        length = sum(map(len, references)) / len(references)
        return [fewest, int(math.ldexp(length, FIXED_POINT_BITS))]

    def _formula(self, sums: Sequence[int], rows: int) -> TerResult:
        edits, length = sums[0], sums[1] / (1 << FIXED_POINT_BITS)
        return TerResult(edits / length if length else float(edits > 0), edits, length)


def _edits(words: Words, reference: Words) -> int:
    """Make the best shift for as long as one lowers the distance."""
    corner = len(words), len(reference)
    shifts, allowed = 0, MOST_CANDIDATES
    while True:
        table = _table(words, reference)
        candidates = list(islice(_candidates(words, reference, table), allowed))
        allowed -= len(candidates)
        if not allowed or not candidates:
            break
        distances = {each: _table(each.apply(words), reference)[corner] for each in set(candidates)}
        best = min(distances, key=lambda x: (distances[x], -x.length, x.start, x.target))
        if distances[best] >= table[corner]:
            break
        words, shifts = best.apply(words), shifts + 1
    return shifts + int(table[corner])


def _table(words: Words, reference: Words) -> Table:
    """Return the Levenshtein distances of those pairs of prefixes that lie near the diagonal."""
    slope = len(reference) / max(len(words), 1)
    reach = math.ceil(slope / 2 + USUAL_REACH) if slope > 2 * USUAL_REACH else USUAL_REACH
    table: Table = {(0, column): column for column in range(len(reference) + 1)}
    for row in range(1, len(words) + 1):
        middle = math.floor(row * slope)
        for column in range(max(middle - reach, 0), min(middle + reach, len(reference) + 1)):
            table[row, column] = min(_ways(words, reference, table, row, column).values())
    return table


def _ways(words: Words, reference: Words, table: Table, row: int, column: int) -> Table:
    """Return the cost of reaching a cell from each one before it, the preferred one first."""
    differs = not (row and column) or words[row - 1] != reference[column - 1]
    steps = {(row - 1, column - 1): differs, (row - 1, column): 1, (row, column - 1): 1}
    return {cell: table.get(cell, math.inf) + cost for cell, cost in steps.items()}


def _candidates(words: Words, reference: Words, table: Table) -> Iterator[Shift]:
    """Yield the moves of each wrong phrase that is missing elsewhere, to around that place."""
    our_matches, their_matches = set(), set()
    consumed = {0: 0}  # For each prefix of the reference, the words that go with it.
    row, column = len(words), len(reference)
    while row or column:
        ways = _ways(words, reference, table, row, column)
        before = min(ways, key=ways.__getitem__)
        if before[1] < column:
            consumed[column] = row
        if table[before] == table[row, column]:
            our_matches.add(row - 1)
            their_matches.add(column - 1)
        row, column = before

    for start, place in product(range(len(words)), range(len(reference))):
        for length in range(1, min(LONGEST_PHRASE, len(words) - start) + 1):
            if abs(start - place) > FURTHEST_MATCH:
                break
            if words[start : start + length] != reference[place : place + length]:
                break
            ours, theirs = range(start, start + length), range(place, place + length)
            is_matched = our_matches.issuperset(ours) or their_matches.issuperset(theirs)
            if not is_matched and consumed[place + 1] - 1 not in ours:
                targets = groupby(consumed[prefix] for prefix in range(place, place + length + 1))
                yield from (Shift(start, length, target) for target, _ in targets)
