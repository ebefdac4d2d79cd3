"""The native API in plain Python, written as the papers define it.

It is slow on purpose: counters and full tables share no trick with the kernels, so agreement
between the two means something. It imports without the extension.
"""

from rapidgram.reference._bleu import Bleu
from rapidgram.reference._chrf import Chrf
from rapidgram.reference._functions import bleu, chrf, rouge
from rapidgram.reference._rouge import Rouge
from rapidgram.reference._segments import split_sentences, tokenize

__all__ = ["Bleu", "Chrf", "Rouge", "bleu", "chrf", "rouge", "split_sentences", "tokenize"]
