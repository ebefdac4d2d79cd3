"""Adds confidence intervals and p-values to corpus scores."""

from argparse import Namespace
from collections.abc import Sequence

import numpy

from rapidgram.cli._corpus import Chunk
from rapidgram.cli._errors import UserError
from rapidgram.cli._measures import Metric, by_name
from rapidgram.cli._scoring import PERCENT, Table
from rapidgram.cli._sources import Column
from rapidgram.metrics import Bleu, Chrf, Rouge
from rapidgram.significance import confidence_interval, paired_test


def with_resampling(
    table: Table, metrics: Sequence[Metric], chunks: Sequence[Chunk], options: Namespace
) -> Table:
    """Return the table with the intervals, and the p-values against its first system, asked for."""
    references = [row for chunk in chunks for row in chunk.references]
    outputs = [
        [row for chunk in chunks for row in chunk.predictions[index]] for index in range(len(table))
    ]
    extended: Table = {}
    for (system, figures), predictions in zip(table.items(), outputs, strict=True):
        if figures[0].note:
            raise UserError(f"nothing to resample in {system}: {figures[0].note}")
        intervals, p_values = {}, {}
        for metric in metrics:
            if options.confidence:
                intervals.update(_intervals(metric, predictions, references, options))
            if options.test and predictions is not outputs[0]:
                p_values.update(_p_values(metric, outputs[0], predictions, references, options))
        extended[system] = [
            figure._replace(interval=intervals.get(figure.name), p_value=p_values.get(figure.name))
            for figure in figures
        ]
    return extended


def _p_values(
    metric: Metric, baseline: Column, candidate: Column, references: Column, options: Namespace
) -> dict[str, float]:
    settings = {"samples": options.test_n, "seed": options.seed, "workers": options.workers}
    tests = paired_test(metric, baseline, candidate, references, method=options.test, **settings)
    return {name: test.p_value for name, test in by_name(metric, tests).items()}


def _intervals(
    metric: Metric, predictions: Column, references: Column, options: Namespace
) -> dict[str, tuple[float, float]]:
    if options.score_only and not isinstance(metric, Rouge):
        return by_name(metric, _sacrebleu_interval(metric, predictions, references, options))
    settings = {"samples": options.confidence_n, "seed": options.seed, "workers": options.workers}
    intervals = by_name(metric, confidence_interval(metric, predictions, references, **settings))
    return {name: (PERCENT * each.low, PERCENT * each.high) for name, each in intervals.items()}


def _sacrebleu_interval(
    metric: Bleu | Chrf, predictions: Column, references: Column, options: Namespace
) -> tuple[float, float]:
    """``-b`` prints sacreBLEU's digits, which takes its draws and an interval around their mean."""
    statistics = metric._kernel.statistics(predictions, references, options.workers)
    random, rows = numpy.random.default_rng(options.seed), len(statistics)
    sums = [
        statistics[random.integers(rows, size=rows)].sum(0) for _ in range(options.confidence_n)
    ]
    scores = numpy.sort(PERCENT * metric._kernel.scores_of(numpy.array(sums))[0])
    tail = len(scores) // 40
    mean, reach = float(scores.mean()), float(scores[-1 - tail] - scores[tail]) / 2
    return mean - reach, mean + reach
