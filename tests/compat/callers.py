"""Calls that other people's code makes to the originals, whichever versions are installed.

As a script, this prints what each call gave. test_stand_ins.py runs it patched and unpatched.
"""

import inspect
import itertools
import json
import logging
import re
import sys
import warnings
from fractions import Fraction
from functools import partial
from pathlib import Path
from random import Random
from types import SimpleNamespace
from unittest import mock

import numpy as np
import rouge
import rouge_metric
import sacrebleu
from nltk.translate import bleu_score as nltk
from nltk.translate import chrf_score, gleu_score
from rouge_score import rouge_scorer, scoring, tokenize
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

HYPS = ["The bus was late again today.", "We ate cold bread at noon", "it rained all day long"]
REFS = ["The bus was late today.", "we ate warm bread at noon", "It rained all night long"]
GROUPED = [[reference] for reference in REFS]
PIECES = [*"aaabbc,.!你好\n", "running", "runs", "Dé", "3.5", "co-op", "&amp;"]
TYPES = ["rouge1", "rouge2", "rougeL", "rougeLsum"]


def text(random):
    return " ".join([random.choice("aaz"), *random.choices(PIECES, k=random.randrange(14))])


def signed(metric, *arguments, **options):
    return metric.corpus_score(*arguments, **options), metric.get_signature().format()


def changed(instance, **attributes):
    for name, value in attributes.items():
        setattr(instance, name, value)
    return instance


def subclass(base, **attributes):
    return type("Custom", (base,), attributes)


def while_replaced(owner, name, value, call):
    with mock.patch.object(owner, name, value):
        return call()


def file_of(name, lines):
    Path(name).write_text("\n".join(lines))
    return name


def smoothed(method, **options):
    function = getattr(changed(nltk.SmoothingFunction(), **options), method)
    return nltk.sentence_bleu([REFS[1].split()], HYPS[1].split(), smoothing_function=function)


def scorer(*types, **options):
    return rouge_scorer.RougeScorer(list(types or TYPES), **options)


def random_sacrebleu(random, blank):
    rows = random.randint(1, 4)
    hyps = [text(random) if random.random() < 0.9 else "" for _ in range(rows)]
    streams = [[text(random) for _ in hyps], [random.choice([text(random), blank]) for _ in hyps]]
    row = [stream[0] for stream in streams]
    bleu = {
        "lowercase": random.random() < 0.5,
        "tokenize": random.choice(["13a", "intl", "zh", "char", "none"]),
        "smooth_method": random.choice(["exp", "floor", "add-k", "none"]),
    }
    chrf = {"word_order": random.randrange(3), "eps_smoothing": random.random() < 0.5}
    ter = random.choices([False, True], k=4)
    return [
        sacrebleu.corpus_bleu(hyps, streams, **bleu),
        sacrebleu.raw_corpus_bleu(hyps, streams),
        sacrebleu.sentence_bleu(hyps[0], row, **bleu),
        sacrebleu.corpus_chrf(hyps, streams, **chrf),
        sacrebleu.sentence_chrf(hyps[0], references=row, **chrf),
        sacrebleu.BLEU(**bleu, effective_order=True).sentence_score(hyps[0], row),
        signed(sacrebleu.BLEU(**bleu, references=streams), hyps, None),
        signed(sacrebleu.CHRF(**chrf), hyps, streams),
        sacrebleu.corpus_ter(hyps, streams, *ter),
        sacrebleu.sentence_ter(hyps[0], row, *ter),
        signed(sacrebleu.TER(*ter, streams), hyps, None),
        signed(sacrebleu.BLEU(max_ngram_order=random.randint(4, 6)), hyps, streams),
        signed(sacrebleu.BLEU(), hyps, streams, n_bootstrap=5),
    ]


def random_nltk(random):
    hyps = [text(random).split() for _ in range(2)]
    references = [[text(random).split() for _ in range(random.randint(1, 3))] for _ in hyps]
    method = getattr(nltk.SmoothingFunction(), f"method{random.choice('0123457')}")
    weights = random.choice([(0.25,) * 4, (0.5, 0.5), [(1,), (0.2,) * 5]])
    return [
        nltk.sentence_bleu(references[0], hyps[0], weights, method, random.random() < 0.5),
        nltk.corpus_bleu(references, hyps, weights, smoothing_function=method),
        nltk.modified_precision(references[0], hyps[0], 2),
        gleu_score.sentence_gleu(references[0], hyps[0]),
        gleu_score.corpus_gleu(references, hyps, 2, 5),
        chrf_score.sentence_chrf(references[0][0], hyps[0]),
        chrf_score.corpus_chrf(references[0][:1], hyps[:1], beta=2, ignore_whitespace=False),
    ]


def random_rouge_score(random):
    metric = scorer(use_stemmer=random.random() < 0.5)
    aggregator = scoring.BootstrapAggregator(0.9, 9)
    rows = [metric.score(text(random), text(random)) for _ in range(3)]
    for row in rows:
        aggregator.add_scores(row)
    return rows, aggregator.aggregate(), tokenize.tokenize(text(random), None)


def random_others(random):
    hyps, refs = ([text(random) for _ in range(2)] for _ in range(2))
    return (
        rouge.Rouge().get_scores(hyps, refs, avg=random.random() < 0.5),
        rouge_metric.PyRouge(rouge_w=True, rouge_su=True).evaluate(hyps, [refs, refs[:1]]),
    )


def many(function, *arguments):
    return lambda: [function(Random(seed), *arguments) for seed in range(200)]


# Under patch(), none of these needs the original.
ORDINARY = {
    "sacrebleu": many(random_sacrebleu, "a"),
    "nltk": many(random_nltk),
    "rouge-score": many(random_rouge_score),
    "rouge and rouge-metric": many(random_others),
}
LOSING_ROWS = {
    "references grouped by hypothesis": lambda: sacrebleu.corpus_bleu(HYPS, GROUPED),
    "the same in chrF": lambda: sacrebleu.corpus_chrf(HYPS, GROUPED),
    "the same, then a signature": lambda: signed(sacrebleu.CHRF(word_order=2), HYPS, GROUPED),
    "the same in a bootstrap": lambda: signed(sacrebleu.BLEU(), HYPS, GROUPED, n_bootstrap=9),
    "the same in the constructor": lambda: signed(sacrebleu.BLEU(references=GROUPED), HYPS, None),
    "the same in a subclass with its own step": lambda: signed(
        subclass(sacrebleu.BLEU, _preprocess_segment=lambda _, line: line.upper())(), HYPS, GROUPED
    ),
    "unequal streams": lambda: sacrebleu.raw_corpus_bleu(HYPS, [REFS, HYPS[:2]]),
    "unequal iterators": lambda: signed(
        sacrebleu.CHRF(references=map(iter, [REFS, REFS[:2]])), HYPS[:2], None
    ),
    "an iterator as a later stream": lambda: sacrebleu.corpus_bleu(HYPS, [REFS, iter(HYPS[:2])]),
    "a string for the hypotheses": lambda: sacrebleu.CHRF().corpus_score("Twi", [REFS]),
    "a string for a stream": lambda: sacrebleu.corpus_chrf(HYPS, REFS),
    "a string for the targets": lambda: scorer().score_multi("a bus", "a"),
    "unequal lists in rouge": lambda: rouge.Rouge().get_scores(
        iter(HYPS), iter(REFS[:2]), ignore_empty=True
    ),
    "strings for rouge-metric's rows": lambda: rouge_metric.PyRouge().evaluate(
        iter(["a b", "c"]), [iter(["a"]), "abc"]
    ),
}
UNUSUAL = {
    "empty references": many(random_sacrebleu, ""),
    "absent references": many(random_sacrebleu, None),
    "a segment with no reference": lambda: sacrebleu.corpus_bleu(["a b", ""], [["a b", None]]),
    "an endless stream": lambda: signed(
        sacrebleu.BLEU(references=[REFS, itertools.repeat("the bus")]), HYPS, None
    ),
    "fewer orders": lambda: sacrebleu.BLEU(max_ngram_order=2).corpus_score(["a"], [["a b"]]),
    "a target language": lambda: signed(sacrebleu.BLEU(trg_lang="zh"), ["你好 a"], [["你 好 a"]]),
    "case changed after the references": lambda: signed(
        changed(sacrebleu.BLEU(references=[REFS]), lowercase=True), HYPS, None
    ),
    "tokenizer changed after the references": lambda: signed(
        changed(sacrebleu.BLEU(references=[REFS]), tokenizer=str), HYPS, None
    ),
    "whitespace changed after the references": lambda: signed(
        changed(sacrebleu.CHRF(references=[REFS]), whitespace=True), HYPS, None
    ),
    "one of chrF's orders changed": lambda: [
        changed(sacrebleu.CHRF(1), word_order=2).sentence_score("ab cd", ["dc ba", "ab cd e"]),
    ],
    "a step replaced on an instance": lambda: signed(
        changed(sacrebleu.BLEU(), _get_closest_ref_len=lambda *_: 99), HYPS, [REFS]
    ),
    "a constant replaced in a subclass": lambda: signed(
        subclass(sacrebleu.CHRF, _PUNCTS={"s"})(word_order=2), HYPS, [REFS]
    ),
    "a tokenizer's private part": lambda: Tokenizer13a()._post_tokenizer("a,b"),
    "orders above the limit": lambda: [
        sacrebleu.BLEU(max_ngram_order=1001, effective_order=True).sentence_score("a b", ["a c"]),
        sacrebleu.sentence_chrf("a b", ["a c"], char_order=1001),
        nltk.sentence_bleu([["a"]], ["a"], [1] + [0] * 1000),
    ],
    "a text above the limit": lambda: scorer("rougeL").score("a", "a " * 1_000_001),
    "single-precision smoothing": lambda: [
        smoothed("method1", epsilon=np.float32(0.1)),
        smoothed("method4", k=np.float32(3.3)),
        smoothed("method1", epsilon=Fraction(1, 3)),
    ],
    "unhashable tokens": lambda: rouge_scorer._score_lcs([["a"], ["b"]], [["b"]]),
    "unhashable tokens from a tokenizer": lambda: scorer(
        "rougeL", tokenizer=SimpleNamespace(tokenize=lambda line: list(map(list, line.split())))
    ).score_multi(iter(REFS), HYPS[0]),
    "a stemmer set on a scorer": lambda: changed(
        scorer(), _stemmer=SimpleNamespace(stem=lambda word: word[0])
    ).score("warm bread", "wet bricks"),
    "rouge-score's tokenizer replaced": lambda: while_replaced(
        tokenize, "tokenize", lambda line, _: list(line), lambda: scorer().score("你好", "你")
    ),
    "rouge-score's tokenizer replaced under a scorer": lambda: while_replaced(
        tokenize, "tokenize", lambda line, _: list(line), partial(scorer().score, "ab c", "ab d")
    ),
    "rouge-score's pattern replaced": lambda: while_replaced(
        tokenize, "NON_ALPHANUM_RE", re.compile("[^a]"), lambda: scorer().score("a b", "a")
    ),
    "control codes in nltk's chrF": lambda: chrf_score.sentence_chrf("a\x1cbc", "abc"),
    "an order of 0 in nltk's GLEU": lambda: gleu_score.sentence_gleu(iter(["abc"]), "abd", 0, 2),
    "nltk's helpers replaced": lambda: [
        while_replaced(nltk, name, value, lambda: nltk.sentence_bleu(["abcdef"], "abcde"))
        for name, value in [
            ("brevity_penalty", lambda *_: 1),
            ("modified_precision", lambda *_: Fraction(1, 3)),
        ]
    ],
    "rouge-score's F replaced": lambda: while_replaced(
        scoring, "fmeasure", min, lambda: scorer().score("a b c", "a")
    ),
    "sacrebleu's helpers replaced": lambda: [
        while_replaced(module, name, value, partial(score, HYPS, [REFS]))
        for module, name, value, score in [
            (sacrebleu.metrics.bleu, "my_log", abs, sacrebleu.corpus_bleu),
            (sacrebleu.metrics.lib_ter, "_COST_SUB", 2, sacrebleu.corpus_ter),
            (sacrebleu.metrics.chrf, "sum_of_lists", max, sacrebleu.CHRF().corpus_score),
        ]
    ],
    "a helper of rouge's replaced": lambda: while_replaced(
        rouge.rouge_score, "_split_into_words", "".join, lambda: rouge.Rouge().get_scores("ab", "b")
    ),
    "files with no final newline": lambda: rouge.FilesRouge().get_scores(
        file_of("hyps", HYPS), file_of("refs", [*REFS[:2], "all day lon"])
    ),
    "a step replaced in rouge's subclass": lambda: subclass(
        rouge.Rouge, _get_scores=lambda *_: []
    )().get_scores(HYPS, REFS, avg=True),
    "a whole number as W's weight": lambda: [
        rouge_metric.PyRouge(rouge_w=True, rouge_w_weight=3).evaluate(["a"], [["a " * length]])
        for length in range(1, 400)
    ],
    "an order of 0 in rouge-metric": lambda: rouge_metric.PyRouge([0]).evaluate(HYPS, GROUPED),
    "rouge-metric's tokenizer replaced": lambda: changed(
        rouge_metric.PyRouge(), _default_tokenizer=list
    ).evaluate(HYPS, GROUPED),
    "parameters": lambda: [
        (inspect.getfullargspec(value).args, dict(inspect.signature(value).parameters))
        for value in (
            *(sacrebleu.corpus_bleu, sacrebleu.BLEU, sacrebleu.CHRF().corpus_score),
            *(nltk.sentence_bleu, rouge_scorer.RougeScorer, scorer().score, rouge.Rouge),
        )
    ],
    "base classes": lambda: [
        isinstance(sacrebleu.BLEU(), sacrebleu.metrics.base.Metric),
        isinstance(sacrebleu.BLEU().tokenizer, Tokenizer13a),
        isinstance(sacrebleu.BLEU(), sacrebleu.CHRF),
        isinstance(sacrebleu.BLEU(), subclass(sacrebleu.BLEU)),
        isinstance(sacrebleu.corpus_bleu(HYPS, [REFS]), sacrebleu.metrics.BLEUScore),
        isinstance(scorer(), scoring.BaseScorer),
    ],
    # Last, since BLEU goes step by step from here on.
    "a step replaced on the class": lambda: while_replaced(
        sacrebleu.BLEU,
        "_get_closest_ref_len",
        lambda *_: 99,
        lambda: [sacrebleu.corpus_bleu(HYPS, [REFS]), sacrebleu.sentence_bleu(HYPS[0], REFS)],
    ),
}


def figures(result):
    """Return a result in a form that JSON keeps to the last bit."""
    if isinstance(result, dict):
        return [[name, figures(value)] for name, value in result.items()]
    if isinstance(result, (list, tuple)):
        return list(map(figures, result))
    if isinstance(result, Fraction):
        return [result.numerator, result.denominator]
    if hasattr(result, "score"):
        fields = ("score", "counts", "totals", "precisions", "bp", "_mean", "_ci")
        return [repr(result), *(repr(getattr(result, field, None)) for field in fields)]
    return repr(result)


def outcome(call):
    np.random.seed(0)
    report = {"repeats": 0}
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            report["result"] = figures(call())
        except Exception as error:
            report["error"] = repr(error)
    messages = [str(warning.message) for warning in caught]
    return report | {"warnings": [message for message in messages if "leaves rows" in message]}


def patched_outcome(call):
    from rapidgram.compat._stand_ins import _calls

    _calls._has_warned = False
    with mock.patch.object(_calls, "_repeat", wraps=_calls._repeat) as repeat:
        return outcome(call) | {"repeats": repeat.call_count}


if __name__ == "__main__":
    logging.disable()
    run = patched_outcome if "--patched" in sys.argv else outcome
    calls = ORDINARY | LOSING_ROWS | UNUSUAL
    print(json.dumps({name: run(call) for name, call in calls.items()}))
