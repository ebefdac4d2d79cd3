"""``bleu_score`` is ours. Every other name is the installed nltk's."""

from rapidgram.compat._originals import hand_over
from rapidgram.compat.nltk.translate import bleu_score as bleu_score

bleu = bleu_score.sentence_bleu

__getattr__ = hand_over(__name__)
