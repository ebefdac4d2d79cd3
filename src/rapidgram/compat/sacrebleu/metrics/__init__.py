"""The metric classes. ``TER`` and ``TERScore`` are the installed sacrebleu's."""

from typing import Any

from rapidgram.compat._originals import hand_over
from rapidgram.compat.sacrebleu.metrics.bleu import BLEU, BLEUScore
from rapidgram.compat.sacrebleu.metrics.chrf import CHRF, CHRFScore

__all__ = ["BLEU", "CHRF", "BLEUScore", "CHRFScore"]
_from_original = hand_over(__name__)


def __getattr__(name: str) -> Any:
    value = _from_original(name)
    return {**value, "BLEU": BLEU, "CHRF": CHRF} if name == "METRICS" else value
