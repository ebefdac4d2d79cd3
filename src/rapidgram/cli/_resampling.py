"""Adds confidence intervals and p-values to corpus scores."""

from argparse import Namespace
from collections.abc import Sequence

import numpy

from rapidgram.cli._corpus import Chunk
from rapidgram.cli._formats.sources import Column
from rapidgram.cli._measures import Metric
from rapidgram.cli._scoring import Table
from rapidgram.significance import Systems, confidence_interval, paired_test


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
        ranges: dict[str, tuple[float, float]] = {}
        p_values: dict[str, float] = {}
        for metric in metrics:
            if options.confidence:
                found = _intervals(metric, predictions, references, options)
                ranges.update(zip(metric._titles(), found, strict=True))
            if options.test and predictions is not outputs[0]:
                tested = _p_values(metric, outputs[0], predictions, references, options)
                p_values.update(zip(metric._titles(), tested, strict=True))
        extended[system] = [
            figure._replace(interval=ranges.get(figure.name), p_value=p_values.get(figure.name))
            for figure in figures
        ]
    return extended


def _p_values(
    metric: Metric, baseline: Column, candidate: Column, references: Column, options: Namespace
) -> list[float]:
    settings = {"samples": options.test_n, "seed": options.seed, "workers": options.workers}
    tests = paired_test(metric, baseline, candidate, references, method=options.test, **settings)
    return [test.p_value for test in metric._listed(tests)]


def _intervals(
    metric: Metric, predictions: Column, references: Column, options: Namespace
) -> list[tuple[float, float]]:
    if options.score_only and metric._is_in_sacrebleu:
        return [_sacrebleu_interval(metric, predictions, references, options)]
    settings = {"samples": options.confidence_n, "seed": options.seed, "workers": options.workers}
    intervals = metric._listed(confidence_interval(metric, predictions, references, **settings))
    scale = metric._printed_scale
    return [(scale * each.low, scale * each.high) for each in intervals]


def _sacrebleu_interval(
    metric: Metric, predictions: Column, references: Column, options: Namespace
) -> tuple[float, float]:
    """``-b`` prints sacreBLEU's digits, which takes its draws and an interval around their mean."""
    from rapidgram.compat.sacrebleu._bootstrap import centre_and_reach, resampled_sums

    systems = Systems(metric, references, options.workers, predictions=predictions)
    sums = list(resampled_sums(systems.tables[0], options.confidence_n, options.seed))
    (scores,) = metric._printed_scale * systems.rate(numpy.array(sums))
    centre, reach = centre_and_reach(scores.tolist())
    return centre - reach, centre + reach
