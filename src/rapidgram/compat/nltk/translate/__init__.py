"""The modules for BLEU, GLEU and chrF are ours. Every other name is the installed nltk's."""

from rapidgram.compat._originals import hand_over
from rapidgram.compat.nltk.translate import bleu_score as bleu_score
from rapidgram.compat.nltk.translate import chrf_score as chrf_score
from rapidgram.compat.nltk.translate import gleu_score as gleu_score

bleu = bleu_score.sentence_bleu
chrf = chrf_score.sentence_chrf
gleu = gleu_score.sentence_gleu

__getattr__ = hand_over(__name__)
