"""The three metrics, as thin Python over the kernels."""

from rapidgram.metrics._bleu import Bleu
from rapidgram.metrics._chrf import Chrf
from rapidgram.metrics._functions import bleu, chrf, rouge, split_sentences, tokenize
from rapidgram.metrics._rouge import Rouge

__all__ = ["Bleu", "Chrf", "Rouge", "bleu", "chrf", "rouge", "split_sentences", "tokenize"]
