"""BLEU, chrF and TER as in sacreBLEU 2.6. Test sets and the rest are the installed sacrebleu's."""

from rapidgram.compat._originals import hand_over
from rapidgram.compat.sacrebleu.compat import (
    corpus_bleu,
    corpus_chrf,
    corpus_ter,
    raw_corpus_bleu,
    sentence_bleu,
    sentence_chrf,
    sentence_ter,
)
from rapidgram.compat.sacrebleu.metrics import BLEU, CHRF, TER
from rapidgram.compat.sacrebleu.metrics.helpers import extract_char_ngrams, extract_word_ngrams
from rapidgram.compat.sacrebleu.version import __version__

__all__ = [
    "BLEU",
    "CHRF",
    "TER",
    "__version__",
    "corpus_bleu",
    "corpus_chrf",
    "corpus_ter",
    "extract_char_ngrams",
    "extract_word_ngrams",
    "raw_corpus_bleu",
    "sentence_bleu",
    "sentence_chrf",
    "sentence_ter",
]
__getattr__ = hand_over(__name__)
