"""The native BLEU and chrF APIs."""

import unicodedata
from functools import partial
from importlib import import_module
from operator import attrgetter, itemgetter

import numpy as np

import rapidgram as rg
from benchmarks.case import Case, Side, pairs, wrapped

PADDING = -100


def percent(result):
    return result.score / 100


def our_corpus(metric, **options):
    def prepare(rows):
        return partial(getattr(rg, metric)(**options).corpus, rows.predictions, rows.references)

    return Side("rapidgram", prepare, attrgetter("score"))


def sacrebleu_corpus(package, module, function, rows=None):
    """A corpus score from any package with sacrebleu's interface."""

    def prepare(rows):
        score = getattr(import_module(module), function)
        return partial(score, rows.predictions, [rows.references])

    return Side(package, prepare, percent, rows)


def sacrebleu_bleu(tokenizer):
    def prepare(rows):
        # One object for all rounds, so that its tokenizer's cache is warm.
        metric = import_module("sacrebleu").BLEU(tokenize=tokenizer, force=True)
        return partial(metric.corpus_score, rows.predictions, [rows.references])

    return Side("sacrebleu", prepare, percent)


def bleuscore(rows):
    compute = import_module("bleuscore").compute
    return partial(compute, predictions=rows.predictions, references=wrapped(rows.references))


def bleu_peers():
    mojo = sacrebleu_corpus("sacrebleu-mojo", "sacrebleu_mojo", "corpus_bleu")
    return [Side("bleuscore", bleuscore, itemgetter("bleu")), mojo]


def as_ids(rows):
    ids = {}
    return rows.map(lambda text: [ids.setdefault(word, len(ids)) for word in text.split()])


def padded(lists):
    array = np.full((len(lists), max(map(len, lists))), PADDING)
    for row, ids in zip(array, lists, strict=True):
        row[: len(ids)] = ids
    return array


def our_ids(rows):
    metric = rg.Bleu(tokenizer=None, ignore_ids=[PADDING], smoothing="floor")
    return partial(metric.batch, padded(rows.predictions), padded(rows.references))


def nltk_calls(module, rows):
    bleu = import_module(module)
    score, smooth = bleu.sentence_bleu, bleu.SmoothingFunction().method1
    arguments = list(zip(wrapped(rows.references), rows.predictions, strict=True))
    return lambda: [score(refs, tokens, smoothing_function=smooth) for refs, tokens in arguments]


def is_normalized(text):
    """We compose text and remove invisible characters by default, and the others never do."""
    return unicodedata.is_normalized("NFC", text) and "Cf" not in map(unicodedata.category, text)


CHRF_PEER = sacrebleu_corpus("sacrebleu-mojo", "sacrebleu_mojo", "corpus_chrf")
CHRF_ORIGINAL = sacrebleu_corpus("sacrebleu", "sacrebleu", "corpus_chrf", rows=300)

CASES = [
    *(
        Case(
            f"corpus BLEU, 13a, {kind}",
            22,
            pairs(kind),
            our_corpus("Bleu", tokenizer="13a"),
            bleu_peers(),
            sacrebleu_bleu("13a"),
            comparable=is_normalized,
            headline="corpus BLEU, German sentences" if kind == "German" else None,
        )
        for kind in ("sentence", "German", "Russian")
    ),
    *(
        Case(
            f"corpus BLEU, {tokenizer}, {kind}",
            target,
            lambda data, kind=kind: data.pairs(kind).head(1000),
            our_corpus("Bleu", tokenizer=tokenizer),
            original=sacrebleu_bleu(tokenizer),
            comparable=is_normalized,
        )
        for tokenizer, kind, target in [
            ("zh", "Chinese", 200),
            ("char", "Japanese", 200),
            ("intl", "Hindi", 60),
        ]
    ),
    *(
        Case(
            f"corpus chrF, {kind}",
            18,
            pairs(kind),
            our_corpus("Chrf"),
            [CHRF_PEER],
            CHRF_ORIGINAL,
            comparable=is_normalized,
            headline="corpus chrF, German sentences" if kind == "German" else None,
        )
        for kind in ("sentence", "German", "Russian", "Chinese")
    ),
    Case(
        "BLEU on padded id arrays",
        300,
        lambda data: as_ids(data.pairs("sentence")),
        Side("rapidgram", our_ids),
        original=Side("nltk", partial(nltk_calls, "nltk.translate.bleu_score"), rows=500),
        # We leave out the orders that a prediction is too short for; nltk smooths them.
        comparable=lambda ids: len(ids) >= 4,
    ),
]
