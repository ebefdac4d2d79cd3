"""The script's averages and intervals, and how it prints them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cmp_to_key

import numpy
from numpy.typing import NDArray

from rapidgram.compat.rouge155._averaging import printed_scores, resampled_sums
from rapidgram.compat.rouge155._flags import Flags
from rapidgram.results import Interval, Score

Floats = NDArray[numpy.float64]

# What -t may ask for.
_SCORES, _COUNTS, _TOTALS = range(3)
_RULE_LENGTH = 45


class Report(Mapping[str, Score]):
    """A ``Score`` of three ``Interval``s for each of the script's labels. ``str`` is its output.

    With ``-t 2``, which prints only totals, each interval is the one ratio of those.
    """

    def __init__(self, overlaps: Floats, flags: Flags, system: str, ids: Sequence[str]) -> None:
        """``overlaps`` has shape (rows, measures, 3): the hits, our size and the reference's."""
        self._flags, self._system = flags, system
        self._names = [f"{name}.{system}" for name in ids]
        self._labels = [label for label, _, _ in flags.measures]
        # For each row and measure: recall, precision and F, or the three counts in their place.
        self._figures = overlaps[:, :, ::-1].copy()
        if flags.counting_unit == _SCORES:
            for index, (_, family, _) in enumerate(flags.measures):
                root = 1 / flags.weight if family == "W" else 1
                self._figures[:, index] = printed_scores(overlaps[:, index], root, flags.alpha)

        ordered = self._figures[sorted(range(len(ids)), key=self._names.__getitem__)]
        if flags.counting_unit == _TOTALS:
            self._totals = ordered.cumsum(axis=0)[-1]  # Unlike `sum`, this adds in order.
            intervals = numpy.stack([_ratios(self._totals, flags.alpha)] * 3, axis=-1)
        else:
            intervals = _bootstrap(ordered, flags)
        self._scores = {
            label: Score(*(Interval(*map(_as_printed, each[at])) for at in (1, 0, 2)))
            for label, each in zip(self._labels, intervals.tolist(), strict=True)
        }

    def __getitem__(self, label: str) -> Score:
        return self._scores[label]

    def __iter__(self) -> Iterator[str]:
        return iter(self._scores)

    def __len__(self) -> int:
        return len(self._scores)

    def __repr__(self) -> str:
        shown_rows = range(len(self._names) if self._flags.shows_rows else 0)
        rows = sorted(shown_rows, key=cmp_to_key(self._compare_rows))
        lines = []
        for index, label in enumerate(self._labels):
            start = f"{self._system} {label}"
            lines += ["-" * _RULE_LENGTH, *(f"{start} {line}" for line in self._summary(index))]
            if rows:
                lines += ["." * _RULE_LENGTH, *(f"{start} {self._row(row, index)}" for row in rows)]
        return "".join(f"{line}\n" for line in lines)

    def _summary(self, index: int) -> list[str]:
        if self._flags.counting_unit == _TOTALS:
            return ["M_count: {} P_count: {} H_count: {}".format(*map(int, self._totals[index]))]
        precision, recall, fmeasure = self[self._labels[index]]
        level = self._flags.confidence
        return [
            f"Average_{letter}: {score:.5f} ({level}%-conf.int. {low:.5f} - {high:.5f})"
            for letter, (score, low, high) in zip("RPF", (recall, precision, fmeasure), strict=True)
        ]

    def _row(self, row: int, index: int) -> str:
        style = ".5f" if self._flags.counting_unit == _SCORES else ".15g"
        figures = (format(figure, style) for figure in self._figures[row, index].tolist())
        return "Eval {} R:{} P:{} F:{}".format(self._names[row], *figures)

    def _compare_rows(self, first: int, second: int) -> int:
        """By the numbers that their names start with or, unless both have one, by the names."""
        ours, theirs = self._names[first], self._names[second]
        numbers = [int(found[0]) for name in (ours, theirs) if (found := re.match("[0-9]+", name))]
        if len(numbers) == 2 and numbers[0] != numbers[1]:
            return numbers[0] - numbers[1]
        return (ours > theirs) - (ours < theirs)


def _bootstrap(figures: Floats, flags: Flags) -> Floats:
    """Return an array of shape (measures, 3, 3): each figure's average and its interval's ends."""
    rows, resamples = len(figures), flags.resamples
    sums = resampled_sums(figures.reshape(rows, -1), resamples).reshape(
        resamples, *figures.shape[1:]
    )
    samples = sums / rows if flags.counting_unit == _SCORES else _ratios(sums, flags.alpha)
    samples.sort(axis=0)
    average = samples.cumsum(axis=0)[-1] / resamples

    tail = resamples * ((100 - float(flags.confidence)) / 2) / 100
    top = resamples - tail - 1
    # Both ends move on by the upper one's fraction, and past the last sample the script finds 0.
    samples = numpy.concatenate([samples, numpy.zeros_like(samples[:1])])
    low, high = (
        samples[at] + (samples[at + 1] - samples[at]) * (top - int(top))
        for at in (int(tail), int(top))
    )
    return numpy.stack([average, low, high], axis=-1)


def _ratios(counts: Floats, alpha: float) -> Floats:
    """Turn the reference's size, ours and the hits, on the last axis, into R, P and F."""
    theirs, ours, hits = numpy.moveaxis(counts, -1, 0)
    recall, precision = _share(hits, theirs), _share(hits, ours)
    fmeasure = _share(precision * recall, (1 - alpha) * precision + alpha * recall)
    return numpy.stack([recall, precision, fmeasure], axis=-1)


def _share(part: Floats, whole: Floats) -> Floats:
    shares: Floats = numpy.divide(part, whole, out=numpy.zeros_like(part), where=whole > 0)
    return shares


def _as_printed(value: float) -> float:
    return round(value, 5)
