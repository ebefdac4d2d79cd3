"""pycocoevalcap 1.2's BLEU, ROUGE-L and CIDEr-D. What needs Java is the installed one's."""

from rapidgram.compat._originals import hand_over

__getattr__ = hand_over(__name__)
