"""One call into each compiled path of the drop-ins, on a prediction and some references."""

from rapidgram.compat import evaluate, py_rouge, rouge, rouge155, rouge_chinese, sacrebleu
from rapidgram.compat.nltk.translate import bleu_score, chrf_score, gleu_score
from rapidgram.compat.pycocoevalcap.bleu.bleu import Bleu
from rapidgram.compat.pycocoevalcap.cider.cider import Cider
from rapidgram.compat.pycocoevalcap.rouge.rouge import Rouge
from rapidgram.compat.rouge_metric import PyRouge
from rapidgram.compat.rouge_score import rouge_scorer, scoring

SMOOTHING = bleu_score.SmoothingFunction()
SCORER = rouge_scorer.RougeScorer(["rouge2", "rougeL", "rougeLsum"], use_stemmer=True)
PYROUGE = PyRouge(rouge_w=True, rouge_su=True, skip_gap=4)
PY_ROUGE = py_rouge.Rouge(["rouge-l", "rouge-w"], limit_length=False, weight_factor=1.2)
CHRF = sacrebleu.CHRF(word_order=2, eps_smoothing=True)


def nltk_bleu(smoothing):
    def score(prediction, references):
        several = list(map(str.split, references))
        return bleu_score.sentence_bleu(several, prediction.split(), smoothing_function=smoothing)

    return score


def aggregate(prediction, references):
    aggregator = scoring.BootstrapAggregator(n_samples=len(references) * 20)
    for position in range(1 + len(prediction) // 10):
        aggregator.add_scores({"rouge1": scoring.Score(position, 1.0, 1.0)})
    return aggregator.aggregate()["rouge1"].mid.recall


def each_reference(scorer):
    return lambda prediction, references: scorer.get_scores(
        [prediction] * len(references), references
    )


def captions(compute_score, **options):
    return lambda ours, theirs: compute_score(
        {0: theirs, 1: ["a"]}, {0: [ours], 1: [""]}, **options
    )


DROP_INS = {
    "nltk": nltk_bleu(SMOOTHING.method3),
    "nltk on fractions": nltk_bleu(SMOOTHING.method7),
    "nltk's GLEU": lambda ours, theirs: gleu_score.sentence_gleu(theirs, ours),
    "nltk's chrF": lambda ours, theirs: chrf_score.corpus_chrf(theirs, [ours] * len(theirs)),
    "sacrebleu TER": lambda *row: sacrebleu.sentence_ter(*row, normalized=True).ref_length,
    "COCO's BLEU": captions(Bleu().compute_score, verbose=0),
    "COCO's ROUGE-L": captions(Rouge().compute_score),
    "COCO's CIDEr-D": captions(Cider().compute_score),
    "sacrebleu BLEU": lambda *row: sacrebleu.sentence_bleu(*row).score,
    "sacrebleu chrF": lambda *row: CHRF.sentence_score(*row).score,
    "rouge-score": lambda prediction, references: SCORER.score_multi(references, prediction),
    "rouge-score's LCS": lambda ours, theirs: rouge_scorer.lcs_ind(theirs[0], ours),
    "rouge-score's bootstrap": aggregate,
    "rouge": each_reference(rouge.Rouge()),
    "rouge-chinese": each_reference(rouge_chinese.Rouge(exclusive=False)),
    "rouge-metric": lambda prediction, references: PYROUGE.evaluate([prediction], [references]),
    "py-rouge": PY_ROUGE.get_scores,
    "ROUGE-1.5.5": lambda ours, theirs: str(
        rouge155.report([ours], [theirs], "-n 2 -m -s -w 1.2 -2 4 -U -b 1000000 -r 20")
    ),
    "evaluate": lambda ours, theirs: evaluate.load("bleu").compute(
        predictions=[ours], references=[theirs]
    ),
}
