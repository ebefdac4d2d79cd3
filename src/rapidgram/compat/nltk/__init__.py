"""The BLEU, GLEU and chrF modules of nltk 3.10. Every other name is the installed nltk's."""

from rapidgram.compat._originals import hand_over
from rapidgram.compat.nltk import translate as translate
from rapidgram.compat.nltk.translate import bleu as bleu
from rapidgram.compat.nltk.translate import bleu_score as bleu_score
from rapidgram.compat.nltk.translate import chrf as chrf
from rapidgram.compat.nltk.translate import chrf_score as chrf_score
from rapidgram.compat.nltk.translate import gleu as gleu
from rapidgram.compat.nltk.translate import gleu_score as gleu_score

__getattr__ = hand_over(__name__)
