"""The options, last arithmetic and result of each metric."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

from rapidgram._kernels.reading.reader import Reader
from rapidgram._kernels.scoring.bleu import BleuCounter
from rapidgram._kernels.words.tokenizer import named_tokenizer
from rapidgram._rules.options import LINEAR_LIMIT
from rapidgram.compat import sacrebleu
from rapidgram.compat.evaluate.module import EvaluationModule, Row

Tokenizer = Callable[[str], Sequence[str]]


class Bleu(EvaluationModule):
    """TensorFlow NMT's BLEU: the shortest reference sets the length, and smoothing adds 1."""

    name = "bleu"

    def _compute(
        self,
        predictions: list[str],
        references: list[Row],
        tokenizer: Tokenizer | None = None,
        max_order: int = 4,
        smooth: bool = False,
    ) -> dict[str, Any]:
        if tokenizer:
            counter = _bleu_counter(_as_list(tokenizer), max_order)
        else:
            counter = _default_bleu_counter(max_order)
        _, (length, reference_length, *counts) = counter.sums(predictions, references)

        extra = 1 if smooth else 0
        precisions = [
            (matches + extra) / (total + extra) if total + extra else 0.0
            for matches, total in zip(counts[:max_order], counts[max_order:], strict=True)
        ]
        ratio = length / reference_length if reference_length else 0.0
        penalty = float(length > 0) if ratio > 1 or not ratio else math.exp(1 - 1 / ratio)
        mean = 0.0
        if ratio and all(precisions):
            mean = math.exp(sum((1 / max_order) * math.log(share) for share in precisions))
        return {
            "bleu": mean * penalty,
            "precisions": precisions,
            "brevity_penalty": penalty,
            "length_ratio": ratio,
            "translation_length": length,
            "reference_length": reference_length,
        }


class Sacrebleu(EvaluationModule):
    name = "sacrebleu"

    def _compute(
        self,
        predictions: list[str],
        references: list[Row],
        smooth_method: str = "exp",
        smooth_value: float | None = None,
        force: bool = False,
        lowercase: bool = False,
        tokenize: str | None = None,
        use_effective_order: bool = False,
    ) -> dict[str, Any]:
        score = self._module("sacrebleu").corpus_bleu(
            predictions,
            _streams(references),
            smooth_method,
            smooth_value,
            force,
            lowercase,
            tokenize or sacrebleu.BLEU.TOKENIZER_DEFAULT,
            use_effective_order,
        )
        return _fields(score, "score counts totals precisions bp sys_len ref_len")


class ChrF(EvaluationModule):
    name = "chr_f"

    def _compute(
        self,
        predictions: list[str],
        references: list[Row],
        char_order: int = sacrebleu.CHRF.CHAR_ORDER,
        word_order: int = sacrebleu.CHRF.WORD_ORDER,
        beta: float = sacrebleu.CHRF.BETA,
        lowercase: bool = False,
        whitespace: bool = False,
        eps_smoothing: bool = False,
    ) -> dict[str, Any]:
        chrf = self._module("sacrebleu").CHRF
        metric = chrf(char_order, word_order, beta, lowercase, whitespace, eps_smoothing)
        score = metric.corpus_score(predictions, _streams(references))
        return _fields(score, "score char_order word_order beta")


class Ter(EvaluationModule):
    name = "ter"

    def _compute(
        self,
        predictions: list[str],
        references: list[Row],
        normalized: bool = False,
        ignore_punct: bool = False,
        support_zh_ja_chars: bool = False,
        case_sensitive: bool = False,
    ) -> dict[str, Any]:
        ter = self._module("sacrebleu").TER
        metric = ter(normalized, ignore_punct, support_zh_ja_chars, case_sensitive)
        score = metric.corpus_score(predictions, _streams(references))
        return _fields(score, "score num_edits ref_length")


class Rouge(EvaluationModule):
    """rouge-score's F: the median of a bootstrap, or one value a row."""

    name = "rouge"

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(_next_global_word() if seed is None else seed)

    def _compute(
        self,
        predictions: list[str],
        references: list[Row],
        rouge_types: Sequence[str] | None = None,
        use_aggregator: bool = True,
        use_stemmer: bool = False,
        tokenizer: Tokenizer | None = None,
    ) -> dict[str, Any]:
        scorer = self._module("rouge_score.rouge_scorer").RougeScorer(
            ["rouge1", "rouge2", "rougeL", "rougeLsum"] if rouge_types is None else rouge_types,
            use_stemmer,
            **({} if tokenizer is None else {"tokenizer": SimpleNamespace(tokenize=tokenizer)}),
        )
        rows = list(map(scorer.score_multi, references, predictions, strict=True))
        if not use_aggregator:
            return {name: [row[name].fmeasure for row in rows] for name in rows[0]}

        import numpy

        if len(rows) == 1:  # Every resample is this row.
            return {name: numpy.float64(score.fmeasure) for name, score in rows[0].items()}
        aggregator = self._module("rouge_score.scoring").BootstrapAggregator()
        for row in rows:
            aggregator.add_scores(row)
        with _global_seed(self.seed):
            return {name: bounds.mid.fmeasure for name, bounds in aggregator.aggregate().items()}


def _bleu_counter(tokenizer: Any, max_order: int) -> BleuCounter:
    return BleuCounter(Reader(tokenizer, LINEAR_LIMIT), max_order, shortest_reference=True)


@lru_cache(typed=True)
def _default_bleu_counter(max_order: int) -> BleuCounter:
    return _bleu_counter(named_tokenizer("13a", rstrip=False), max_order)


def _as_list(tokenizer: Tokenizer) -> Tokenizer:
    """A tokenizer that returns a str gives character BLEU, which some callers rely on."""
    return lambda text: list(tokenizer(text))


def _streams(references: list[Row]) -> list[tuple[str | None, ...]]:
    for row, several in enumerate(references):
        if len(several) != len(references[0]):
            raise ValueError(
                f"references[{row}] holds {len(several)} references but references[0] holds "
                f"{len(references[0])}: pad the shorter lists with None"
            )
    return list(zip(*references, strict=True))


def _fields(score: object, names: str) -> dict[str, Any]:
    return {name: getattr(score, name) for name in names.split()}


def _next_global_word() -> int:
    """Read a seed from NumPy's global generator without moving it, as evaluate does."""
    import numpy

    state: Any = numpy.random.get_state()
    words, position = state[1:3]
    return int(words[position % len(words)])


@contextmanager
def _global_seed(seed: int | None) -> Iterator[None]:
    import numpy

    state = numpy.random.get_state()
    numpy.random.seed(seed)
    try:
        yield
    finally:
        numpy.random.set_state(state)
