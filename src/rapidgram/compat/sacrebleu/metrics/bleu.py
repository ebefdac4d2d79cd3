"""BLEU as in sacreBLEU."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any, ClassVar

from rapidgram._kernels.reading.reader import Reader
from rapidgram._rules.options import LINEAR_LIMIT
from rapidgram.compat._originals import hand_over, import_original
from rapidgram.compat.sacrebleu import _scoring
from rapidgram.compat.sacrebleu._references import Streams
from rapidgram.compat.sacrebleu.metrics.base import Metric, Score, Signature
from rapidgram.compat.sacrebleu.metrics.helpers import extract_all_word_ngrams
from rapidgram.compat.sacrebleu.tokenizers import (
    tokenizer_13a,
    tokenizer_char,
    tokenizer_intl,
    tokenizer_none,
    tokenizer_zh,
)

MAX_NGRAM_ORDER = 4
NATIVE_TOKENIZERS: dict[str | None, type] = {
    "none": tokenizer_none.NoneTokenizer,
    "zh": tokenizer_zh.TokenizerZh,
    "13a": tokenizer_13a.Tokenizer13a,
    "intl": tokenizer_intl.TokenizerV14International,
    "char": tokenizer_char.TokenizerChar,
}
_NATIVE_NAMES = {kind: name for name, kind in NATIVE_TOKENIZERS.items()}
_HANDED_OVER = ("ja-mecab", "ko-mecab", "spm", "flores101", "flores200", "spBLEU-1K")
_MANY_TOKENIZED_LINES = 100

__getattr__ = hand_over(__name__)


class BLEUSignature(Signature):
    def __init__(self, args: dict[str, Any]) -> None:
        super().__init__(args)
        smoothing, value = args["smooth_method"], args["smooth_value"]
        default = BLEU.SMOOTH_DEFAULTS[smoothing]
        if default is not None:
            smoothing += f"[{default if value is None else value:.2f}]"
        self._add("case", "c", "lc" if args["lowercase"] else "mixed")
        self._add("eff", "e", "yes" if args["effective_order"] else "no")
        self._add("tok", "tok", args["tokenizer_signature"])
        self._add("smooth", "s", smoothing)


class BLEUScore(Score):
    """BLEU from 0 to 100, with its counts, its precisions in percent and its brevity penalty."""

    def __init__(
        self,
        score: float,
        counts: list[int],
        totals: list[int],
        precisions: list[float],
        bp: float,
        sys_len: int,
        ref_len: int,
    ) -> None:
        self.name = "BLEU"
        self.score = score
        self.counts = counts
        self.totals = totals
        self.precisions = precisions
        self.bp = bp
        self.sys_len = sys_len
        self.ref_len = ref_len
        self.ratio = sys_len / ref_len if ref_len else 0

    # Formatting takes longer than scoring, so it waits until someone asks.
    @cached_property
    def prec_str(self) -> str:
        return "/".join(f"{precision:.1f}" for precision in self.precisions)

    @cached_property
    def _verbose(self) -> str:  # type: ignore[override]
        return (
            f"{self.prec_str} (BP = {self.bp:.3f} ratio = {self.ratio:.3f} "
            f"hyp_len = {self.sys_len} ref_len = {self.ref_len})"
        )


class BLEU(Metric[BLEUScore]):
    """BLEU with sacreBLEU's options.

    Args:
        lowercase: Ignore case.
        force: Do not warn about hypotheses that look tokenized.
        tokenize: One of ``TOKENIZERS``. By default 13a, or the one for `trg_lang`.
        smooth_method: ``"none"``, ``"floor"``, ``"add-k"`` or ``"exp"``.
        smooth_value: The floor, or k.
        max_ngram_order: The longest n-gram counted.
        effective_order: Leave out the orders for which the hypothesis has no n-gram.
        trg_lang: The language of the hypotheses.
        references: Streams of references, for ``corpus_score(hypotheses, None)``.
    """

    SMOOTH_DEFAULTS = _scoring.SMOOTH_DEFAULTS
    TOKENIZERS = dict.fromkeys([*NATIVE_TOKENIZERS, *_HANDED_OVER]).keys()
    TOKENIZER_DEFAULT = "13a"
    _TOKENIZER_MAP: ClassVar[dict[str, str]] = {"zh": "zh", "ja": "ja-mecab", "ko": "ko-mecab"}
    _SIGNATURE_TYPE = BLEUSignature

    def __init__(
        self,
        lowercase: bool = False,
        force: bool = False,
        tokenize: str | None = None,
        smooth_method: str = "exp",
        smooth_value: float | None = None,
        max_ngram_order: int = MAX_NGRAM_ORDER,
        effective_order: bool = False,
        trg_lang: str = "",
        references: Streams | None = None,
    ) -> None:
        super().__init__()
        _scoring.check_smoothing(smooth_method)
        self._force = force
        self.trg_lang = trg_lang
        self.lowercase = lowercase
        self.smooth_value = smooth_value
        self.smooth_method = smooth_method
        self.max_ngram_order = max_ngram_order
        self.effective_order = effective_order

        usual = self._TOKENIZER_MAP.get(trg_lang)
        if tokenize is None:
            tokenize = usual or self.TOKENIZER_DEFAULT
        elif usual and tokenize != usual:
            _warn(f"BLEU for {trg_lang} is usually tokenized with {usual!r}, not {tokenize!r}.")
        self.tokenizer = _get_tokenizer(tokenize)()
        self.tokenizer_signature = self.tokenizer.signature()
        if references is not None:
            self._rows = self._read_streams(references)

    @staticmethod
    def compute_bleu(
        correct: list[int],
        total: list[int],
        sys_len: int,
        ref_len: int,
        smooth_method: str = "none",
        smooth_value: float | None = None,
        effective_order: bool = False,
        max_ngram_order: int = MAX_NGRAM_ORDER,
    ) -> BLEUScore:
        """Return the score for summed counts. Add-k smoothing changes the two lists in place."""
        fields = _scoring.bleu(
            correct,
            total,
            sys_len,
            ref_len,
            smooth_method,
            smooth_value,
            effective_order,
            max_ngram_order,
        )
        return BLEUScore(*fields)

    def sentence_score(self, hypothesis: str, references: Sequence[str | None]) -> BLEUScore:
        """Score one hypothesis against its references."""
        if not self.effective_order:
            _warn("Sentence BLEU is 0 for short hypotheses unless you set effective_order=True.")
        return super().sentence_score(hypothesis, references)

    def _kernel(self) -> _scoring.BleuCounts:
        name = _NATIVE_NAMES.get(type(self.tokenizer))
        if name:
            return native_counts(name, self.lowercase, self.max_ngram_order)
        return _counts(lambda text: self._preprocess_segment(text).split(), self.max_ngram_order)

    def _check_corpus(self, hypotheses: Sequence[str], rows: Sequence[object] | None) -> None:
        super()._check_corpus(hypotheses, rows)
        if not self._force and len(hypotheses) >= _MANY_TOKENIZED_LINES:
            tokenized = sum(hypothesis.endswith(" .") for hypothesis in hypotheses)
            if tokenized >= _MANY_TOKENIZED_LINES:
                _warn(
                    f"{tokenized} hypotheses end in ' .', as tokenized text does. BLEU is only "
                    "comparable on detokenized text; set `force` to silence this warning."
                )

    def _compute_score_from_stats(self, stats: Any) -> BLEUScore:
        orders = self.max_ngram_order
        return self.compute_bleu(
            stats[2 : 2 + orders],
            stats[2 + orders :],
            int(stats[0]),
            int(stats[1]),
            self.smooth_method,
            self.smooth_value,
            self.effective_order,
            orders,
        )

    # The rest serves callers that work on the n-grams themselves, as MBR decoders do.

    def _preprocess_segment(self, sent: str) -> str:
        tokenized: str = self.tokenizer((sent.lower() if self.lowercase else sent).rstrip())
        return tokenized

    def _get_closest_ref_len(self, hyp_len: int, ref_lens: Sequence[int]) -> int:
        return min(ref_lens, key=lambda length: (abs(length - hyp_len), length))

    def _extract_reference_info(self, refs: Sequence[str]) -> dict[str, Any]:
        pooled: Counter[tuple[str, ...]] = Counter()
        lengths = []
        for reference in refs:
            ngrams, length = extract_all_word_ngrams(reference, 1, self.max_ngram_order)
            pooled |= ngrams
            lengths.append(length)
        return {"ref_ngrams": pooled, "ref_lens": lengths}

    def _compute_segment_statistics(self, hypothesis: str, ref_kwargs: dict[str, Any]) -> list[int]:
        ngrams, length = extract_all_word_ngrams(hypothesis, 1, self.max_ngram_order)
        matches, totals = [0] * self.max_ngram_order, [0] * self.max_ngram_order
        for ngram, count in ngrams.items():
            matches[len(ngram) - 1] += min(count, ref_kwargs["ref_ngrams"].get(ngram, 0))
            totals[len(ngram) - 1] += count
        closest = self._get_closest_ref_len(length, ref_kwargs["ref_lens"])
        return [length, closest, *matches, *totals]


@cache
def native_counts(tokenizer: str, lowercase: bool, orders: int) -> _scoring.BleuCounts:
    """Return the shared kernel for one of ``NATIVE_TOKENIZERS``."""
    return _counts("whitespace" if tokenizer == "none" else tokenizer, orders, lowercase)


def _counts(
    tokenizer: str | Callable[[str], list[str]], orders: int, lowercase: bool = False
) -> _scoring.BleuCounts:
    return _scoring.BleuCounts(Reader(tokenizer, LINEAR_LIMIT, lowercase=lowercase), orders)


def _get_tokenizer(name: str) -> Any:
    if name in NATIVE_TOKENIZERS:
        return NATIVE_TOKENIZERS[name]
    if name not in _HANDED_OVER:
        raise KeyError(f"tokenize must be one of {list(BLEU.TOKENIZERS)}, not {name!r}")
    return import_original("sacrebleu.metrics.bleu", f"the {name} tokenizer")._get_tokenizer(name)


def _warn(message: str) -> None:
    import logging

    logging.getLogger("sacrebleu").warning(message)
