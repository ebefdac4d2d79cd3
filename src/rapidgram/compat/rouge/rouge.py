"""The scorers for texts and for files."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from os import PathLike
from os.path import isfile
from typing import Any, ClassVar

from rapidgram.compat._lost_rows import loses_rows
from rapidgram.compat._not_text import not_text
from rapidgram.compat.rouge import rouge_score
from rapidgram.compat.rouge.rouge_score import _RAW_STATS, _counter, _require_sentences

Scores = dict[str, dict[str, Any]]
Metric = Callable[..., dict[str, Any]]

_ORDERS = {f"rouge-{order}": order for order in range(1, 6)}
_NGRAM_METRICS = {name: partial(rouge_score.rouge_n, n=order) for name, order in _ORDERS.items()}


class Rouge:
    """Scores hypotheses against one reference each.

    Args:
        metrics: Any of ``rouge-1`` to ``rouge-5`` and ``rouge-l``.
        stats: Any of ``r``, ``p`` and ``f``.
        return_lengths: Add each side's number of words.
        raw_results: Give the counts ``hyp``, ``ref`` and ``overlap`` in place of ``stats``.
        exclusive: Count a repeated n-gram once.
    """

    DEFAULT_METRICS: ClassVar[list[str]] = ["rouge-1", "rouge-2", "rouge-l"]
    AVAILABLE_METRICS: ClassVar[dict[str, Metric]] = {
        **_NGRAM_METRICS,
        "rouge-l": rouge_score.rouge_l_summary_level,
    }
    DEFAULT_STATS: ClassVar[list[str]] = ["r", "p", "f"]
    AVAILABLE_STATS: ClassVar[list[str]] = ["r", "p", "f"]

    # The entries of AVAILABLE_METRICS that one kernel call can count together.
    _MEASURES: ClassVar[dict[Metric, int | str]] = {
        **{metric: _ORDERS[name] for name, metric in _NGRAM_METRICS.items()},
        rouge_score.rouge_l_summary_level: "union",
    }

    def __init__(
        self,
        metrics: Iterable[str] | None = None,
        stats: Iterable[str] | None = None,
        return_lengths: bool = False,
        raw_results: bool = False,
        exclusive: bool = True,
    ) -> None:
        self.return_lengths = return_lengths
        self.raw_results = raw_results
        self.exclusive = exclusive
        self.metrics = _chosen("metric", metrics, self.DEFAULT_METRICS, self.AVAILABLE_METRICS)
        if raw_results:
            self.stats = list(_RAW_STATS)
        else:
            self.stats = _chosen("stat", stats, self.DEFAULT_STATS, self.AVAILABLE_STATS)

    def get_scores(
        self, hyps: Any, refs: Any, avg: bool = False, ignore_empty: bool = False
    ) -> Any:
        """Score two texts, or two lists of them: a dict for each pair, or with ``avg`` the means.

        ``ignore_empty`` leaves out the pairs that have an empty string.
        """
        if isinstance(hyps, str):
            hyps, refs = [hyps], [refs]
        elif ignore_empty and not isinstance(refs, str):
            hyps, refs = list(hyps), list(refs)
        if not isinstance(hyps, type(refs)) or len(hyps) != len(refs):
            error = AssertionError(
                "hyps and refs must be two strings, or two lists of the same length in which "
                f"refs[i] is the one reference for hyps[i]; got {_shape(hyps)} and {_shape(refs)}"
            )
            raise loses_rows(error) if ignore_empty else error
        if ignore_empty:
            pairs = [pair for pair in zip(hyps, refs, strict=True) if all(map(len, pair))]
            if not pairs:
                raise ValueError("ignore_empty left no pair to score")
            hyps, refs = zip(*pairs, strict=True)
        return self._get_avg_scores(hyps, refs) if avg else self._get_scores(hyps, refs)

    def _get_scores(self, hyps: Sequence[str], refs: Sequence[str]) -> list[Scores]:
        metrics, stats = self.metrics, self.stats
        measures = tuple([self._MEASURES.get(self.AVAILABLE_METRICS[name]) for name in metrics])
        counter = None
        if measures and None not in measures:
            counter = _counter(measures, bool(self.exclusive), True)

        rows = []
        for row, (hyp, ref) in enumerate(zip(hyps, refs, strict=True)):
            if not isinstance(hyp, str):
                raise not_text(hyp, "hyps", row)
            if not isinstance(ref, str):
                raise not_text(ref, "refs", row)
            hyp_pieces, ref_pieces = self._pieces(hyp), self._pieces(ref)
            if counter is None:
                scores = self._call_metrics(hyp_pieces, ref_pieces)
            else:
                _require_sentences(hyp_pieces, ref_pieces, row if len(hyps) > 1 else None)
                scores = counter.scores(hyp_pieces, ref_pieces, metrics, stats)
            if self.return_lengths:
                scores["lengths"] = {"hyp": _words_in(hyp_pieces), "ref": _words_in(ref_pieces)}
            rows.append(scores)
        return rows

    def _get_avg_scores(self, hyps: Sequence[str], refs: Sequence[str]) -> Scores:
        rows = self._get_scores(hyps, refs)
        keys = dict.fromkeys(self.metrics, self.stats)
        if self.return_lengths:
            keys["lengths"] = ["hyp", "ref"]
        return {
            name: {stat: _total(rows, name, stat, self.metrics) / len(rows) for stat in stats}
            for name, stats in keys.items()
        }

    def _call_metrics(self, *sides: list[str]) -> Scores:
        """Go through AVAILABLE_METRICS, to which a caller has added."""
        hyp, ref = ([" ".join(piece.split()) for piece in pieces] for pieces in sides)
        options = {"raw_results": self.raw_results, "exclusive": self.exclusive}
        results = {name: self.AVAILABLE_METRICS[name](hyp, ref, **options) for name in self.metrics}
        return {name: {stat: results[name][stat] for stat in self.stats} for name in results}

    def _pieces(self, text: str) -> list[str]:
        """Return the text's sentences, none empty and none with a newline."""
        return [*filter(None, text.replace("\n", " ").split("."))]


class FilesRouge:
    """Scores two UTF-8 files, line against line. It takes the arguments of ``Rouge``."""

    _ROUGE: ClassVar[type[Rouge]] = Rouge

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self.rouge = self._ROUGE(*args, **kwargs)

    def get_scores(
        self,
        hyp_path: str | PathLike[str],
        ref_path: str | PathLike[str],
        avg: bool = False,
        ignore_empty: bool = False,
    ) -> Any:
        """Return what ``Rouge.get_scores`` gives for the files' lines."""
        hyps, refs = _lines(hyp_path), _lines(ref_path)
        if len(hyps) != len(refs):
            raise AssertionError(f"{hyp_path} has {len(hyps)} lines but {ref_path} has {len(refs)}")
        return self.rouge.get_scores(hyps, refs, avg=avg, ignore_empty=ignore_empty)


def _chosen(
    kind: str, names: Iterable[str] | None, default: list[str], available: Iterable[str]
) -> list[str]:
    if names is None:
        return default
    chosen = [name.lower() for name in names]
    for name in chosen:
        if name not in available:
            raise ValueError(f"Unknown {kind} {name!r}: choose from {', '.join(available)}")
    return chosen


def _total(rows: list[Scores], name: str, stat: str, metrics: list[str]) -> float:
    """Add from left to right, unlike ``sum``, and as many times as the metric was asked for."""
    figures = [row[name][stat] for row in rows]
    if metrics.count(name) > 1:
        figures = [figure for figure in figures for _ in range(metrics.count(name))]
    total = 0.0
    for figure in figures:
        total += figure
    return total


def _words_in(pieces: list[str]) -> int:
    return sum(len(piece.split()) for piece in pieces)


def _shape(texts: Any) -> str:
    return f"a {type(texts).__name__}" + (f" of {len(texts)}" if hasattr(texts, "__len__") else "")


def _lines(path: str | PathLike[str]) -> list[str]:
    if not isfile(path):
        raise AssertionError(f"{path} is not a file")
    with open(path, encoding="utf-8") as file:
        return [line.removesuffix("\n") for line in file]
