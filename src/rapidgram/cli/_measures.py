"""The metrics that the options ask for."""

from __future__ import annotations

from argparse import Namespace

import rapidgram as rg
from rapidgram._typing import TYPE_CHECKING
from rapidgram.cli._errors import UserError
from rapidgram.cli._sacrebleu_flags import MISSING_TOKENIZERS, OTHER_WAY
from rapidgram.metrics import base

if TYPE_CHECKING:
    from typing import Any

Metric = base.Metric["Any", "Any", "Any"]


def build_metrics(options: Namespace, all_references: list[Any]) -> list[Metric]:
    """Return the metrics in sacreBLEU's order, and then the rest, whatever ``-m`` says."""
    metrics: list[Metric] = []
    try:
        if "bleu" in options.metrics:
            metrics.append(_bleu(options))
        if "chrf" in options.metrics:
            metrics.append(_chrf(options))
        if "ter" in options.metrics:
            metrics.append(_ter(options))
        if "cider" in options.metrics:
            metrics.append(_cider(all_references, options))
        if rouge_types := _rouge_types(options):
            metrics.append(rg.Rouge(rouge_types, **rouge_options(options)))
    except ValueError as error:
        raise UserError(str(error)) from None
    return metrics


def rouge_options(options: Namespace) -> dict[str, Any]:
    return {
        "stem": options.stem,
        "tokenizer": options.rouge_tokenize,
        "sentences": options.sentences or "auto",
        "normalize": options.normalize,
    }


def _rouge_types(options: Namespace) -> list[str]:
    return [name for name in options.metrics if name.startswith("rouge")]


def _chrf(options: Namespace) -> Metric:
    orders = options.chrf_char_order, options.chrf_word_order
    usual = rg.Chrf(*orders, options.chrf_beta, options.chrf_lowercase, normalize=options.normalize)
    if not (options.chrf_whitespace or options.chrf_eps_smoothing):
        return usual
    from rapidgram.cli._variants import ChrfVariant

    return ChrfVariant(usual, options.chrf_whitespace, options.chrf_eps_smoothing)


def _ter(options: Namespace) -> Metric:
    if not (options.ter_normalized or options.ter_no_punct):
        return rg.Ter(not options.ter_case_sensitive, normalize=options.normalize)
    from rapidgram.cli._variants import TercomTer

    rules = options.ter_normalized, options.ter_no_punct, options.ter_asian_support
    return TercomTer(*rules, options.ter_case_sensitive, normalize=options.normalize)


def _cider(references: list[Any], options: Namespace) -> Metric:
    if len(references) < 2:
        raise UserError("CIDEr-D needs several segments, to tell rare n-grams from common ones")
    return rg.Cider(references, normalize=options.normalize)


def _bleu(options: Namespace) -> Metric:
    target = options.language_pair.partition("-")[2].partition("-")[0]
    if options.tokenize in MISSING_TOKENIZERS:
        raise UserError(f"rapidgram lacks the tokenizer {options.tokenize}: {OTHER_WAY}")
    if not options.tokenize and target in ("ja", "ko"):
        raise UserError(
            f"for -l {options.language_pair} sacreBLEU uses MeCab, which rapidgram lacks: "
            f"choose a tokenizer, such as -tok char, or {OTHER_WAY}"
        )
    tokenizer = options.tokenize or ("zh" if target == "zh" else "13a-unspaced")
    takes_value = options.smooth_method in ("floor", "add-k")
    return rg.Bleu(
        smoothing=options.smooth_method,
        smoothing_value=options.smooth_value if takes_value else None,
        lowercase=options.lowercase,
        tokenizer="whitespace" if tokenizer == "none" else tokenizer,
        normalize=options.normalize,
    )
