"""The native API in plain Python, written as the papers define it.

It is slow on purpose: counters and full tables share no trick with the kernels, so agreement
between the two means something. It imports without the extension.
"""

from rapidgram.reference._bleu import Bleu
from rapidgram.reference._chrf import Chrf
from rapidgram.reference._cider import Cider
from rapidgram.reference._functions import bleu, chrf, cider, rouge, ter
from rapidgram.reference._rouge import Rouge
from rapidgram.reference._segments import split_sentences, tokenize
from rapidgram.reference._ter import Ter

__all__ = [
    "Bleu",
    "Chrf",
    "Cider",
    "Rouge",
    "Ter",
    "bleu",
    "chrf",
    "cider",
    "rouge",
    "split_sentences",
    "ter",
    "tokenize",
]
