"""The functions that score without a metric object."""

from collections.abc import Sequence
from functools import cache, partial

from rapidgram.compat._originals import hand_over
from rapidgram.compat.sacrebleu._references import Streams
from rapidgram.compat.sacrebleu.metrics import BLEU, CHRF, TER, BLEUScore, CHRFScore, TERScore
from rapidgram.compat.sacrebleu.metrics.bleu import (
    MAX_NGRAM_ORDER,
    NATIVE_TOKENIZERS,
    native_counts,
)

# A cache finds one str much sooner than several arguments.
_lowercase_counts = cache(partial(native_counts, lowercase=True, orders=MAX_NGRAM_ORDER))
_mixed_case_counts = cache(partial(native_counts, lowercase=False, orders=MAX_NGRAM_ORDER))

__getattr__ = hand_over(__name__)


def corpus_bleu(
    hypotheses: Sequence[str],
    references: Streams,
    smooth_method: str = "exp",
    smooth_value: float | None = None,
    force: bool = False,
    lowercase: bool = False,
    tokenize: str | None = BLEU.TOKENIZER_DEFAULT,
    use_effective_order: bool = False,
) -> BLEUScore:
    """Return BLEU for a corpus. ``references[k][i]`` is reference k of ``hypotheses[i]``."""
    metric = BLEU(
        lowercase, force, tokenize, smooth_method, smooth_value, effective_order=use_effective_order
    )
    return metric.corpus_score(hypotheses, references)


def raw_corpus_bleu(
    hypotheses: Sequence[str],
    references: Streams,
    smooth_value: float | None = BLEU.SMOOTH_DEFAULTS["floor"],
) -> BLEUScore:
    """Return BLEU for text that is already tokenized, with floor smoothing and effective order."""
    return corpus_bleu(
        hypotheses,
        references,
        "floor",
        smooth_value,
        force=True,
        tokenize="none",
        use_effective_order=True,
    )


def sentence_bleu(
    hypothesis: str,
    references: Sequence[str | None],
    smooth_method: str = "exp",
    smooth_value: float | None = None,
    lowercase: bool = False,
    tokenize: str | None = BLEU.TOKENIZER_DEFAULT,
    use_effective_order: bool = True,
) -> BLEUScore:
    """Return BLEU for one hypothesis against its references."""
    if use_effective_order and type(references) is list and tokenize in NATIVE_TOKENIZERS:
        # Building a metric would take as long as scoring with it.
        counts = (_lowercase_counts if lowercase else _mixed_case_counts)(tokenize)
        try:
            fields = counts.sentence_bleu(hypothesis, references, smooth_method, smooth_value)
            return BLEUScore(*fields)
        except TypeError, ValueError:
            pass  # The metric skips absent references, and has sacreBLEU's errors for the rest.
    metric = BLEU(
        lowercase, False, tokenize, smooth_method, smooth_value, effective_order=use_effective_order
    )
    return metric.sentence_score(hypothesis, references)


def corpus_chrf(
    hypotheses: Sequence[str],
    references: Streams,
    char_order: int = CHRF.CHAR_ORDER,
    word_order: int = CHRF.WORD_ORDER,
    beta: float = CHRF.BETA,
    remove_whitespace: bool = True,
    eps_smoothing: bool = False,
) -> CHRFScore:
    """Return chrF for a corpus. ``references[k][i]`` is reference k of ``hypotheses[i]``."""
    metric = CHRF(char_order, word_order, beta, False, not remove_whitespace, eps_smoothing)
    return metric.corpus_score(hypotheses, references)


def sentence_chrf(
    hypothesis: str,
    references: Sequence[str | None],
    char_order: int = CHRF.CHAR_ORDER,
    word_order: int = CHRF.WORD_ORDER,
    beta: float = CHRF.BETA,
    remove_whitespace: bool = True,
    eps_smoothing: bool = False,
) -> CHRFScore:
    """Return chrF for one hypothesis against the best of its references."""
    metric = CHRF(char_order, word_order, beta, False, not remove_whitespace, eps_smoothing)
    return metric.sentence_score(hypothesis, references)


def corpus_ter(
    hypotheses: Sequence[str],
    references: Streams,
    normalized: bool = False,
    no_punct: bool = False,
    asian_support: bool = False,
    case_sensitive: bool = False,
) -> TERScore:
    """Return TER for a corpus. ``references[k][i]`` is reference k of ``hypotheses[i]``."""
    metric = TER(normalized, no_punct, asian_support, case_sensitive)
    return metric.corpus_score(hypotheses, references)


def sentence_ter(
    hypothesis: str,
    references: Sequence[str | None],
    normalized: bool = False,
    no_punct: bool = False,
    asian_support: bool = False,
    case_sensitive: bool = False,
) -> TERScore:
    """Return TER for one hypothesis: its fewest edits, over its references' mean length."""
    metric = TER(normalized, no_punct, asian_support, case_sensitive)
    return metric.sentence_score(hypothesis, references)
