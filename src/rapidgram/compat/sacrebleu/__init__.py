"""BLEU and chrF as in sacreBLEU 2.6. TER, test sets and the rest are the installed sacrebleu's."""

from rapidgram.compat._originals import hand_over
from rapidgram.compat.sacrebleu.compat import (
    corpus_bleu,
    corpus_chrf,
    raw_corpus_bleu,
    sentence_bleu,
    sentence_chrf,
)
from rapidgram.compat.sacrebleu.metrics import BLEU, CHRF
from rapidgram.compat.sacrebleu.metrics.helpers import extract_char_ngrams, extract_word_ngrams
from rapidgram.compat.sacrebleu.version import __version__

__all__ = [
    "BLEU",
    "CHRF",
    "__version__",
    "corpus_bleu",
    "corpus_chrf",
    "extract_char_ngrams",
    "extract_word_ngrams",
    "raw_corpus_bleu",
    "sentence_bleu",
    "sentence_chrf",
]
__getattr__ = hand_over(__name__)
