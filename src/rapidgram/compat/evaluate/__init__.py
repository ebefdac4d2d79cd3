"""Hugging Face evaluate's "bleu", "rouge", "sacrebleu", "chrf" and "ter", with no network or disk.

Other metrics, and every other name, are the installed evaluate's.
"""

from rapidgram.compat._originals import hand_over
from rapidgram.compat.evaluate.loading import load
from rapidgram.compat.evaluate.module import EvaluationModule

__all__ = ["EvaluationModule", "load"]
__getattr__ = hand_over(__name__)
