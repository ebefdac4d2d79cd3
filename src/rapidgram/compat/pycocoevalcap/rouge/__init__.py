"""COCO's ROUGE-L."""

from rapidgram.compat._originals import hand_over

__getattr__ = hand_over(__name__)
