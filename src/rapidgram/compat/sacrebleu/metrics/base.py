"""What the metrics share: results, signatures and the steps from text to a score."""

from __future__ import annotations  # Kernel is generic only in its stub.

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property, reduce
from operator import add
from typing import Any, ClassVar

from rapidgram._kernels.running.driver import Kernel
from rapidgram.compat.sacrebleu import _references
from rapidgram.compat.sacrebleu._references import Rows, Streams
from rapidgram.compat.sacrebleu.version import __version__


class Score:
    """A named score from 0 to 100, with a confidence interval after a bootstrap."""

    _mean = -1.0
    _ci = -1.0
    _verbose = ""

    def __init__(self, name: str, score: float) -> None:
        self.name = name
        self.score = score

    def format(
        self, width: int = 2, score_only: bool = False, signature: str = "", is_json: bool = False
    ) -> str:
        """Return the score to `width` decimals: alone, as a line of text, or as JSON."""
        shown = f"{self.score:.{width}f}"
        fields: dict[str, Any] = {"name": self.name, "score": float(shown), "signature": signature}
        if self._mean > 0:
            mean, margin = f"{self._mean:.{width}f}", f"{self._ci:.{width}f}"
            interval = f"μ = {mean} ± {margin}"
            fields.update(
                confidence_mean=float(mean), confidence_var=float(margin), confidence=interval
            )
            shown += f" ({interval})"
        if score_only:
            return shown
        if not is_json:
            label = f"{self.name}|{signature}" if signature else self.name
            return " ".join(filter(None, [label, "=", shown, self._verbose]))

        import json

        if self._verbose:
            fields["verbose_score"] = self._verbose
        for field in filter(None, signature.split("|")):
            key, _, value = field.partition(":")
            fields[key] = value
        return json.dumps(fields, indent=1, ensure_ascii=False)

    def estimate_ci(self, scores: Sequence[Score]) -> None:
        """Record the mean of these resampled scores, and half the range of their middle 95%."""
        from rapidgram.compat.sacrebleu._bootstrap import centre_and_reach

        self._mean, self._ci = centre_and_reach(resampled.score for resampled in scores)

    def __repr__(self) -> str:
        return self.format()


class Signature:
    """The settings behind a score, read from a metric's attributes."""

    def __init__(self, args: dict[str, Any]) -> None:
        if "num_refs" not in args:
            raise ValueError("a signature names the number of references: score something first")
        self._abbr: dict[str, str] = {}
        self.info: dict[str, Any] = {}
        self._add("version", "v", __version__)
        self._add("nrefs", "#", "var" if args["num_refs"] == -1 else args["num_refs"])
        self._add("bs", "bs", args.get("n_bootstrap"))
        self._add("ar", "ar", None)
        self._add("seed", "rs", args.get("seed"))
        self._add("test", "t", args.get("test_set"))
        self._add("lang", "l", args.get("langpair"))
        self._add("origlang", "o", args.get("origlang"))
        self._add("subset", "S", args.get("subset"))

    def format(self, short: bool = False) -> str:
        """Return ``key:value|...`` for the fields that are set, with the version last."""
        fields = []
        for key in sorted(self.info, key="version".__eq__):
            value = self.info[key]
            if isinstance(value, bool):
                value = "yes" if value else "no"
            if value is not None:
                fields.append(f"{self._abbr[key] if short else key}:{value}")
        return "|".join(fields)

    def update(self, key: str, value: Any) -> None:
        self.info[key] = value

    def __repr__(self) -> str:
        return self.format()

    def _add(self, key: str, abbreviation: str, value: Any) -> None:
        self._abbr[key] = abbreviation
        self.info[key] = value


def add_up(statistics: Iterable[Sequence[Any]]) -> list[Any]:
    """Add rows in order. Counts may be fractions, which ``sum`` would round differently."""
    return [reduce(add, column) for column in zip(*statistics, strict=True)]


# The steps that a kernel does in one. A subclass that replaces any of them goes step by step.
_STEPS = (
    "_preprocess_segment",
    "_extract_reference_info",
    "_cache_references",
    "_compute_segment_statistics",
    "_extract_corpus_statistics",
    "_aggregate_and_compute",
    "_get_closest_ref_len",
    "_get_match_statistics",
    "_remove_punctuation",
    "_compute_f_score",
)


class Metric[Result: Score](ABC):
    """A metric whose corpus score is a formula on the summed statistics of its segments."""

    _SIGNATURE_TYPE: ClassVar[type[Signature]] = Signature
    _has_own_steps: ClassVar[bool] = False
    _rows: Rows | None = None  # The constructor's references.
    _check_sentence_score_args = staticmethod(_references.check_sentence)
    _check_corpus_score_args = staticmethod(_references.check_corpus)

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls._has_own_steps = any(
            not vars(base).keys().isdisjoint(_STEPS)
            for base in cls.__mro__
            if not base.__module__.startswith("rapidgram.")
        )

    def __init__(self) -> None:
        self._force = True
        self.n_bootstrap: int | None = None
        self.seed: str | None = None

    def sentence_score(self, hypothesis: str, references: Sequence[str | None]) -> Result:
        """Score one hypothesis against its references."""
        self._check_sentence_score_args(hypothesis, references)
        row = _references.sentence_row(references)
        if self._has_own_steps:
            streams = [[reference] for reference in row]
            return self._aggregate_and_compute(
                self._extract_corpus_statistics([hypothesis], streams)
            )
        self.num_refs = len(row)
        return self._compute_score_from_stats(self._kernel().score(hypothesis, row))

    def corpus_score(
        self, hypotheses: Sequence[str], references: Streams | None, n_bootstrap: int = 1
    ) -> Result:
        """Score a corpus. ``references[k][i]`` is reference k of ``hypotheses[i]``.

        With None, the constructor's references are used. `n_bootstrap` above 1 adds a confidence
        interval from that many resamples.
        """
        self._check_corpus_score_args(hypotheses, references)
        if n_bootstrap <= 1 and not self._goes_by_steps(references):
            rows = self._rows_for(hypotheses, references)
            return self._compute_score_from_stats(self._totals(hypotheses, rows))
        statistics = self._extract_corpus_statistics(hypotheses, references)
        score = self._aggregate_and_compute(statistics)
        if n_bootstrap > 1:
            score.estimate_ci(self._resampled_scores(statistics, n_bootstrap))
        return score

    def get_signature(self) -> Signature:
        """Return the settings, with the number of references that were last seen."""
        return self._SIGNATURE_TYPE(vars(self))

    def _kernel(self) -> Kernel[Any]:
        """Return a kernel for the attributes as they are now: callers may change them."""
        raise NotImplementedError

    def _totals(self, hypotheses: Sequence[str], rows: Rows) -> Any:
        kernel = self._kernel()
        return kernel.result_of(kernel.sums(hypotheses, rows)[1])

    @abstractmethod
    def _compute_score_from_stats(self, stats: Any) -> Result: ...

    @abstractmethod
    def _preprocess_segment(self, sent: str) -> str: ...

    @abstractmethod
    def _extract_reference_info(self, refs: Sequence[str]) -> dict[str, Any]: ...

    @abstractmethod
    def _compute_segment_statistics(self, hypothesis: str, ref_kwargs: dict[str, Any]) -> Any: ...

    def _aggregate_and_compute(self, stats: Sequence[Sequence[Any]]) -> Result:
        return self._compute_score_from_stats(add_up(stats))

    def _extract_corpus_statistics(
        self, hypotheses: Sequence[str], references: Streams | None
    ) -> list[Any]:
        """Return a list of statistics for each segment."""
        if not self._goes_by_steps(references):
            return list(
                map(
                    self._kernel().score,
                    hypotheses,
                    self._rows_for(hypotheses, references),
                    strict=False,
                )
            )
        prepared = self._ref_cache if references is None else self._cache_references(references)
        self._check_corpus(hypotheses, prepared)
        segments = map(self._preprocess_segment, hypotheses)
        return list(map(self._compute_segment_statistics, segments, prepared or (), strict=False))

    def _cache_references(self, references: Streams) -> list[dict[str, Any]]:
        return self._prepared(self._read_streams(references))

    @cached_property
    def _ref_cache(self) -> list[dict[str, Any]] | None:
        return None if self._rows is None else self._prepared(self._rows)

    def _goes_by_steps(self, references: Streams | None) -> bool:
        # A caller who has taken or set the cache may have changed its counts.
        return self._has_own_steps or (references is None and bool(vars(self).get("_ref_cache")))

    def _prepared(self, rows: Rows) -> list[dict[str, Any]]:
        prepare = self._preprocess_segment
        return [self._extract_reference_info(list(map(prepare, row))) for row in rows]

    def _read_streams(self, references: Streams) -> Rows:
        rows = _references.corpus_rows(references)
        sizes = set(map(len, rows))
        if 0 in sizes:
            row = list(map(len, rows)).index(0)
            raise ValueError(f"every reference of segment {row} is None: it needs at least one")
        self.num_refs = sizes.pop() if len(sizes) == 1 else -1
        return rows

    def _rows_for(self, hypotheses: Sequence[str], references: Streams | None) -> Rows:
        rows = self._rows if references is None else self._read_streams(references)
        self._check_corpus(hypotheses, rows)
        return rows or ()

    def _check_corpus(self, hypotheses: Sequence[str], rows: Sequence[object] | None) -> None:
        if rows is None:
            raise RuntimeError("there are no references: pass them here or to the constructor")
        _references.check_hypotheses(hypotheses, len(rows))

    def _resampled_scores(self, statistics: list[Any], resamples: int) -> list[Result]:
        import numpy

        from rapidgram.compat.sacrebleu._bootstrap import resampled_sums

        self.n_bootstrap = resamples
        self.seed = os.environ.get("SACREBLEU_SEED", "12345").lower()
        seed = None if self.seed == "none" else int(self.seed)
        table = numpy.array(statistics, dtype=numpy.float32)  # It shows in the last digits.
        return list(map(self._compute_score_from_stats, resampled_sums(table, resamples, seed)))
