"""The metric classes."""

from rapidgram.compat._originals import hand_over
from rapidgram.compat.sacrebleu.metrics.bleu import BLEU, BLEUScore
from rapidgram.compat.sacrebleu.metrics.chrf import CHRF, CHRFScore
from rapidgram.compat.sacrebleu.metrics.ter import TER, TERScore

METRICS = {"BLEU": BLEU, "CHRF": CHRF, "TER": TER}

__all__ = ["BLEU", "CHRF", "METRICS", "TER", "BLEUScore", "CHRFScore", "TERScore"]
__getattr__ = hand_over(__name__)
