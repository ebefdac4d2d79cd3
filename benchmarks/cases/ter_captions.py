"""TER, CIDEr-D and the other scorers of captions."""

from functools import partial
from importlib import import_module
from operator import attrgetter

import rapidgram as rg
from benchmarks.case import Case, Side, each, pairs, wrapped
from benchmarks.cases import drop_ins
from benchmarks.cases.bleu_chrf import PADDING, is_normalized, our_corpus, padded, sacrebleu_corpus
from benchmarks.data import Data, Rows

COCO_SCORERS = {"Bleu": ({"verbose": 0}, 60), "Rouge": ({}, 60), "Cider": ({}, 80)}


def paragraphs(data):
    """Translations of two or three sentences, about 50 words a side."""
    joined, predictions, references = [], [], []
    for prediction, reference in data.pairs("sentence"):
        predictions += prediction.split()
        references += reference.split()
        if len(references) > 40:
            joined.append((" ".join(predictions), " ".join(references)))
            predictions, references = [], []
    return Rows.of(joined)


def coco(name, module, rows):
    scorer = getattr(import_module(f"{module}.{name.lower()}.{name.lower()}"), name)()
    results = {image: [caption] for image, caption in enumerate(rows.predictions)}
    references = dict(enumerate(rows.references))
    score = partial(scorer.compute_score, references, results, **COCO_SCORERS[name][0])
    return lambda: score()[0]


def cider_reward(rows):
    """The frequencies are built beforehand, as for training."""
    ids = {}
    texts = [*rows.predictions, *(text for row in rows.references for text in row)]
    array = padded([[ids.setdefault(word, len(ids)) for word in text.split()] for text in texts])
    references = array[len(rows) :].reshape(len(rows), -1, array.shape[1])
    metric = rg.Cider(references, tokenizer=None, ignore_ids=[PADDING])
    return partial(metric.corpus, array[: len(rows)], references)


def training_captions(data):
    captions = data.writer().versions(100_000, 10, versions=5)
    return Rows(captions[0], list(map(list, zip(*captions, strict=True))))


def nltk_gleu(module, rows):
    score = import_module(f"{module}.translate.gleu_score").sentence_gleu
    return each(score, wrapped(rows.references), rows.predictions)


def nltk_chrf(module, rows):
    score = import_module(f"{module}.translate.chrf_score").sentence_chrf
    return each(score, rows.references, rows.predictions)


CASES = [
    *(
        Case(
            f"corpus TER, {label}",
            target,
            workload,
            our_corpus("Ter"),
            original=sacrebleu_corpus("sacrebleu", "sacrebleu", "corpus_ter"),
            comparable=is_normalized,
            headline="corpus TER, sentences" if label == "sentence" else None,
        )
        for label, workload, target in [
            ("sentence", lambda data: data.pairs("sentence").head(300), 300),
            ("paragraph", lambda data: paragraphs(data).head(40), 1000),
        ]
    ),
    drop_ins.sacrebleu(
        "sacrebleu sentence_ter",
        300,
        workload=lambda data: pairs("sentence")(data).head(300),
        prepare=partial(drop_ins.sacrebleu_calls, "sentence_ter"),
    ),
    *(
        drop_ins.drop_in(
            f"pycocoevalcap {name}, captions",
            target,
            Data.captions,
            "pycocoevalcap",
            "pycocoevalcap",
            partial(coco, name),
        )
        for name, (_, target) in COCO_SCORERS.items()
    ),
    Case(
        "CIDEr-D on id arrays, captions",
        None,
        Data.captions,
        Side("rapidgram", cider_reward, attrgetter("score")),
        original=Side("pycocoevalcap", partial(coco, "Cider", "pycocoevalcap")),
    ),
    Case(
        "CIDEr-D's frequencies, 500,000 generated captions",
        None,
        training_captions,
        Side("rapidgram", lambda rows: partial(rg.Cider, rows.references)),
        unit="run",
        items=lambda rows: 1,
    ),
    drop_ins.nltk("nltk sentence_gleu", 40, module="nltk", prepare=nltk_gleu),
    drop_ins.nltk(
        "nltk sentence_chrf", 40, workload=pairs("sentence"), module="nltk", prepare=nltk_chrf
    ),
]
