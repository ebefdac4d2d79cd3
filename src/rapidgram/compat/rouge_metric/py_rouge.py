"""ROUGE-N, -L, -W, -S and -SU as ROUGE-1.5.5 defines them."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any

from rapidgram._kernels.reading.reader import Reader, Sentences
from rapidgram._rules.options import BIT_PARALLEL_LIMIT, QUADRATIC_LIMIT
from rapidgram.compat._lost_rows import loses_rows
from rapidgram.compat._not_text import not_text
from rapidgram.compat.rouge_metric._kernel import ShareKernel

Splitter = Callable[[str], Iterable[Any]]

_LAYOUT = "call evaluate([hypothesis, ...], [[reference, ...], ...])"


class PyRouge:
    """Scores hypotheses against one or more references each.

    Args:
        rouge_n: The orders of ROUGE-N, or the highest of them.
        rouge_l: Include summary-level ROUGE-L.
        rouge_w: Include ROUGE-W.
        rouge_w_weight: W weighs a run of k words as ``k ** rouge_w_weight``.
        rouge_s: Include ROUGE-S.
        rouge_su: Include ROUGE-SU.
        skip_gap: The most words between a pair in S and SU, or None for any number.
        multi_ref_mode: ``"average"`` pools the references; ``"best"`` takes the highest recall.
        alpha: From 0, at which F is the recall, to 1, at which it is the precision.
        mode: ``"average"`` gives one dict of means; ``"individual"`` gives a dict for each row.
    """

    _has_own_steps = False

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls._has_own_steps = True

    def __init__(
        self,
        rouge_n: int | Iterable[int] = (1, 2),
        rouge_l: bool = True,
        rouge_w: bool = False,
        rouge_w_weight: float = 1.2,
        rouge_s: bool = False,
        rouge_su: bool = False,
        skip_gap: int | None = None,
        multi_ref_mode: str = "average",
        alpha: float = 0.5,
        mode: str = "average",
    ) -> None:
        self.rouge_n = rouge_n
        self.rouge_l = rouge_l
        self.rouge_w = rouge_w
        self.rouge_w_weight = rouge_w_weight
        self.rouge_s = rouge_s
        self.rouge_su = rouge_su
        self.skip_gap = skip_gap
        self.multi_ref_mode = multi_ref_mode
        self.alpha = alpha
        self.mode = mode

    @staticmethod
    def _default_sentencizer(text: str) -> list[str]:
        return text.split("\n")

    @staticmethod
    def _default_tokenizer(sent: str) -> list[str]:
        return sent.split()

    def evaluate(
        self,
        hypotheses: Iterable[Any],
        multi_references: Iterable[Iterable[Any]],
        sentencizer: Splitter | None = None,
        tokenizer: Splitter | None = None,
    ) -> Any:
        """Score texts. By default sentences are lines, and tokens lie between whitespace."""
        hyps, refs = _rows(hypotheses, multi_references)
        if sentencizer is None and tokenizer is None and not self._has_own_steps:
            try:
                return self._score(hyps, refs, "whitespace")
            except TypeError:
                _require_text(hyps, refs)  # For its message; checking first would slow every call.
                raise

        split_sentences = sentencizer or self._default_sentencizer
        split_words = tokenizer or self._default_tokenizer

        def split(text: str) -> list[Iterable[Any]]:
            return [split_words(sentence) for sentence in split_sentences(text)]

        return self.evaluate_tokenized(
            [split(hyp) for hyp in hyps], [[split(ref) for ref in row] for row in refs]
        )

    def evaluate_tokenized(
        self, hypotheses: Iterable[Any], multi_references: Iterable[Iterable[Any]]
    ) -> Any:
        """Score texts that are each a list of sentences, and each sentence a list of tokens."""
        hyps, refs = _rows(hypotheses, multi_references)
        return self._score(
            [_sentences(hyp) for hyp in hyps], [list(map(_sentences, row)) for row in refs], None
        )

    def _score(self, hyps: list[Any], refs: list[list[Any]], tokenizer: str | None) -> Any:
        if self.mode not in ("average", "individual"):
            raise ValueError(f"mode must be 'average' or 'individual', not {self.mode!r}")
        if not hyps:
            return {} if self.mode == "average" else []
        if not 0 <= self.alpha <= 1:
            raise ValueError(f"alpha must be from 0 to 1, not {self.alpha}")
        orders = range(1, self.rouge_n + 1) if isinstance(self.rouge_n, int) else self.rouge_n
        kernel, columns = _kernel(
            tokenizer,
            tuple(orders),
            self.rouge_l,
            self.rouge_w_weight if self.rouge_w else None,
            self.rouge_s,
            self.rouge_su,
            self.skip_gap,
            self.multi_ref_mode,
        )
        if len(hyps) == 1 or not columns:  # There is nothing to average, so no need for an array.
            rows = list(map(kernel.score, hyps, refs, strict=False))
        elif self.mode == "average":
            # A running sum adds from left to right, as the original does.
            rows = [(kernel.batch(hyps, refs).cumsum(axis=1)[:, -1] / len(hyps)).tolist()]
        else:
            rows = kernel.batch(hyps, refs).T.tolist()
        scores = [
            {name: _figures(row[at], row[at + 1], self.alpha) for name, at in columns.items()}
            for row in rows
        ]
        return scores[0] if self.mode == "average" else scores


@lru_cache(maxsize=64, typed=True)
def _kernel(
    tokenizer: str | None,
    orders: tuple[int, ...],
    has_l: bool,
    weight: float | None,
    has_s: bool,
    has_su: bool,
    gap: int | None,
    multi_ref_mode: str,
) -> tuple[ShareKernel, dict[str, int]]:
    """Return a kernel, and the column of each result's recall, by name in the order reported."""
    if multi_ref_mode not in ("average", "best"):
        raise ValueError(f"multi_ref_mode must be 'average' or 'best', not {multi_ref_mode!r}")
    if any(order < 1 for order in orders):
        raise ValueError(f"the orders in rouge_n must be at least 1, not {orders}")
    if weight is not None and not weight >= 1:
        raise ValueError(f"rouge_w_weight must be at least 1, not {weight}")
    if gap is not None and gap < 0:
        gap = None

    types: list[tuple[str, str, int | None]] = [(f"rouge-{n}", "N", n) for n in orders]
    types += [("rouge-l", "Lsum", None)] if has_l else []
    types += [(f"rouge-w-{weight}", "W", None)] if weight is not None else []
    # A gap of 0 is labelled as no limit, as in the original.
    for name, is_asked in (("s", has_s), ("su", has_su)):
        types += [(f"rouge-{name}{gap or '*'}", name.upper(), gap)] if is_asked else []

    quadratic = weight is not None or ((has_s or has_su) and gap is None)
    reader = Reader(tokenizer, QUADRATIC_LIMIT if quadratic else BIT_PARALLEL_LIMIT)
    choice = "best" if multi_ref_mode == "best" else "pooled"
    columns = {name: 2 * index for index, (name, _, _) in enumerate(types)}
    return ShareKernel(reader, types, weight or 1.0, choice), columns


def _figures(recall: float, precision: float, alpha: float) -> dict[str, float]:
    blend = (1 - alpha) * precision + alpha * recall
    return {"r": recall, "p": precision, "f": precision * recall / blend if blend else 0.0}


def _rows(
    hypotheses: Iterable[Any], multi_references: Iterable[Iterable[Any]]
) -> tuple[list[Any], list[Any]]:
    if isinstance(hypotheses, str):
        raise loses_rows(TypeError(f"hypotheses is one string: {_LAYOUT}"))
    hyps, refs = list(hypotheses), list(multi_references)
    for row, references in enumerate(refs):
        if type(references) is not list:
            if isinstance(references, str):
                raise loses_rows(TypeError(f"multi_references[{row}] is one string: {_LAYOUT}"))
            references = refs[row] = list(references)
        if not references:
            raise ValueError(f"multi_references[{row}] holds no reference: {_LAYOUT}")
    if len(hyps) != len(refs):
        raise ValueError(
            f"hypotheses has {len(hyps)} rows but multi_references has {len(refs)}: {_LAYOUT}"
        )
    return hyps, refs


def _require_text(hyps: Sequence[Any], refs: Sequence[Sequence[Any]]) -> None:
    for row, hyp in enumerate(hyps):
        if not isinstance(hyp, str):
            raise not_text(hyp, "hypotheses", row)
        for ref in refs[row]:
            if not isinstance(ref, str):
                raise not_text(ref, "multi_references", row, lead="each of")


def _sentences(text: Iterable[Iterable[Any]]) -> Sentences:
    return Sentences(map(list, text))
