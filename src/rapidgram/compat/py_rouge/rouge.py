"""py-rouge's scorer: the counts of ROUGE-1.5.5, with plain means and no rounding."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import Any, ClassVar

from rapidgram._kernels.reading.reader import Reader
from rapidgram._rules.errors import InputError, Place
from rapidgram._rules.options import BIT_PARALLEL_LIMIT, QUADRATIC_LIMIT
from rapidgram.compat import _dropped_text
from rapidgram.compat._not_text import not_text
from rapidgram.compat.py_rouge import _texts
from rapidgram.compat.rouge155._counter import ScriptCounter

Overlap = tuple[float, float, float]  # The hits, the hypothesis's size and the reference's.
Figures = dict[str, float]


class Rouge:
    """Scores hypotheses against one or more references each.

    Args:
        metrics: Any of ``"rouge-n"``, ``"rouge-l"`` and ``"rouge-w"``.
        max_n: The highest order of ``"rouge-n"``. Without it there is no ROUGE-N.
        limit_length: Cut every text, the references too, at ``length_limit``.
        length_limit: In characters or words; 0 is no limit.
        length_limit_type: ``"bytes"``, which counts characters, or ``"words"``.
        apply_avg: Pool each row's references, and give the means of the rows.
        apply_best: Without ``apply_avg``, take each row's best reference, and give the means.
        stemming: Use WordNet's exceptions, and Porter's stemmer for the other words.
        alpha: From 0, at which F is the recall, to 1, at which it is the precision.
        weight_factor: W's weight. As in the original, L's ratios are raised to its inverse too.
        ensure_compatibility: Take lines for sentences, and stem nearly as ROUGE-1.5.5 does.
    """

    DEFAULT_METRICS: ClassVar = {"rouge-n"}
    DEFAULT_N = 1
    STATS: ClassVar = ["f", "p", "r"]
    AVAILABLE_METRICS: ClassVar = {"rouge-n", "rouge-l", "rouge-w"}
    AVAILABLE_LENGTH_LIMIT_TYPES: ClassVar = {"words", "bytes"}

    def __init__(
        self,
        metrics: Iterable[str] | None = None,
        max_n: int | None = None,
        limit_length: bool = True,
        length_limit: int = 665,
        length_limit_type: str = "bytes",
        apply_avg: bool = True,
        apply_best: bool = False,
        stemming: bool = True,
        alpha: float = 0.5,
        weight_factor: float = 1.0,
        ensure_compatibility: bool = True,
    ) -> None:
        self.metrics = set(self.DEFAULT_METRICS if metrics is None else metrics)
        if unknown := self.metrics - self.AVAILABLE_METRICS:
            raise ValueError(f"Unknown metric {unknown.pop()!r}")
        if "rouge-n" in self.metrics and max_n is not None:
            self.metrics.remove("rouge-n")
            self.metrics.update(f"rouge-{order}" for order in range(1, max_n + 1))
        if limit_length and length_limit_type not in self.AVAILABLE_LENGTH_LIMIT_TYPES:
            raise ValueError(f"Unknown length_limit_type {length_limit_type!r}")
        if weight_factor <= 0:
            raise ValueError(f"weight_factor must be above 0, not {weight_factor}")
        self.max_n = max_n if "rouge-1" in self.metrics else None
        self.limit_length = limit_length and length_limit != 0
        self.length_limit = length_limit
        self.length_limit_type = length_limit_type
        self.apply_avg = apply_avg
        self.apply_best = apply_best
        self.stemming = stemming
        self.alpha = alpha
        self.weight_factor = weight_factor
        self.ensure_compatibility = ensure_compatibility

    def get_scores(self, hypothesis: Any, references: Any) -> dict[str, Any]:
        """Score a text or a list of them. Each has one reference, or a list of references.

        Returns:
            For each metric, ``{"f", "p", "r"}``. With neither ``apply_avg`` nor ``apply_best``, a
            list with such a dict for each row, which holds a figure for each reference.
        """
        hyps, refs = _rows(hypothesis, references)
        counter, names = _counter(
            frozenset(self.metrics), self.weight_factor, self.stemming, self.ensure_compatibility
        )
        if not names:
            return {}
        pairs = self._count(counter, hyps, refs)
        scores = {}
        for index, name in enumerate(names, 1):
            overlaps = iter(_overlaps(pairs, index, name))
            scores[name] = self._score(name, [list(islice(overlaps, len(row))) for row in refs])
        return scores

    def _count(self, counter: ScriptCounter, hyps: list[str], refs: list[list[str]]) -> Any:
        """Return a row of statistics for each hypothesis with each of its references."""
        prepared = map(self._prepare, hyps)
        ours = [hyp for hyp, row in zip(prepared, refs, strict=True) for _ in row]
        theirs = [self._prepare(ref) for row in refs for ref in row]
        try:
            return counter.statistics(ours, theirs).tolist()
        except InputError as error:
            row = [row for row, several in enumerate(refs) for _ in several][error.row or 0]
            argument = "hypothesis" if error.argument == "predictions" else "references"
            raise type(error)(Place(argument, row), error.problem) from None

    def _prepare(self, text: str) -> str:
        _dropped_text.warn_if_dropped(text)
        if not self.ensure_compatibility:
            text = "\n".join(each.replace("\n", " ") for each in _texts.sentence_splitter()(text))
        if self.limit_length and self.length_limit and len(text) > self.length_limit:
            if self.length_limit < 0:
                raise ValueError(f"length_limit must be at least 0, not {self.length_limit}")
            by_words = self.length_limit_type == "words"
            cut = _texts.first_words if by_words else _texts.first_characters
            text = "\n".join(cut(text.split("\n"), self.length_limit))
        return _texts.split_contractions(text, self.ensure_compatibility)

    def _score(self, name: str, rows: list[list[Overlap]]) -> Any:
        root = 1 / self.weight_factor if name in ("rouge-l", "rouge-w") else 1.0
        if not (self.apply_avg or self.apply_best):
            by_row = ([self._figures(overlap, root) for overlap in row] for row in rows)
            return [{key: [each[key] for each in row] for key in "fpr"} for row in by_row]

        f = p = r = 0.0
        for row in rows:
            overlap = row[0] if len(row) == 1 else self._combine(row, root, name == "rouge-w")
            figures = self._figures(overlap, root)
            f, p, r = f + figures["f"], p + figures["p"], r + figures["r"]
        count = max(len(rows), 1)
        return {"f": f / count, "p": p / count, "r": r / count}

    def _combine(self, row: list[Overlap], root: float, is_weighted: bool) -> Overlap:
        def recall(overlap: Overlap) -> float:
            hits, ours, theirs = overlap
            return self._figures((hits, ours, theirs**root if is_weighted else theirs), root)["r"]

        if not self.apply_avg:
            return max(row, key=recall)
        hits = ours = theirs = 0.0
        for overlap in row:
            hits, ours, theirs = hits + overlap[0], ours + overlap[1], theirs + overlap[2]
        return hits, ours, theirs

    def _figures(self, overlap: Overlap, root: float) -> Figures:
        hits, ours, theirs = overlap
        p, r = hits / ours if ours else 0.0, hits / theirs if theirs else 0.0
        if root != 1:
            p, r = p**root, r**root
        f = p * r / ((1 - self.alpha) * p + self.alpha * r) if p and r else 0.0
        return {"f": f, "p": p, "r": r}


@lru_cache(maxsize=64, typed=True)
def _counter(
    metrics: frozenset[str], weight: float, stems: bool, compatible: bool
) -> tuple[ScriptCounter, list[str]]:
    """Return a counter of the texts' lengths and then of each metric, and those metrics' names."""
    orders = sorted(int(name[6:]) for name in metrics if name[6:].isdigit())
    types: list[tuple[str, str, int | None]] = [(f"rouge-{n}", "N", n) for n in orders]
    types += [("rouge-l", "Lsum", None)] if "rouge-l" in metrics else []
    is_weighted = "rouge-w" in metrics and weight != 1
    types += [("rouge-w", "W" if is_weighted else "Lsum", None)] if "rouge-w" in metrics else []
    limit = QUADRATIC_LIMIT if is_weighted else BIT_PARALLEL_LIMIT
    reader = Reader("ascii", limit, stem=_texts.stemmer(bool(compatible)) if stems else None)
    counter = ScriptCounter(reader, [("", "N", 1), *types], weight)
    return counter, [name for name, _, _ in types]


def _overlaps(pairs: list[list[float]], index: int, name: str) -> list[Overlap]:
    at = 3 * index
    if not name[6:].isdigit():
        return [(pair[at], pair[at + 1], pair[at + 2]) for pair in pairs]
    # A text with too few words has a negative number of n-grams, which the original pools.
    fewer = int(name[6:]) - 1
    return [(pair[at], pair[1] - fewer, pair[2] - fewer) for pair in pairs]


def _rows(hypothesis: Any, references: Any) -> tuple[list[str], list[list[str]]]:
    if isinstance(hypothesis, str):
        hypothesis, references = [hypothesis], [references]
    if type(hypothesis) is not type(references):
        raise ValueError("'hyps' and 'refs' are not of the same type")
    if len(hypothesis) != len(references):
        raise ValueError(f"hypothesis has {len(hypothesis)} rows but references {len(references)}")
    hyps = list(hypothesis)
    refs = [row if isinstance(row, list) else [row] for row in references]
    for row, (hyp, several) in enumerate(zip(hyps, refs, strict=True)):
        if not isinstance(hyp, str):
            raise not_text(hyp, "hypothesis", row)
        if not several:
            raise IndexError(f"references[{row}] holds no reference")
        for ref in several:
            if not isinstance(ref, str):
                raise not_text(ref, "references", row, lead="each of")
    return hyps, refs
