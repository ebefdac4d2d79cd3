"""The drop-ins. Both sides run the same code; only the imported module differs."""

import os
import sys
from dataclasses import replace
from functools import partial
from importlib import import_module

import numpy as np

from benchmarks.case import Case, Side, each, pairs, wrapped
from benchmarks.cases import bleu_chrf, rouge

COMPAT = "rapidgram.compat."
NLTK = "nltk.translate.bleu_score"

# rouge-chinese has a folder of its own, since installing it would overwrite the rouge package.
if folder := os.environ.get("RAPIDGRAM_ROUGE_CHINESE"):
    sys.path.append(folder)


def numbers(result):
    """Every number in a nest of lists, tuples, dicts and sacrebleu scores."""
    if isinstance(result, dict):
        result = [result[key] for key in sorted(result)]
    if isinstance(result, list | tuple):
        return [number for item in result for number in numbers(item)]
    return [getattr(result, "score", result)]


def drop_in(name, target, workload, package, module, prepare, rows=None, **details):
    return Case(
        f"drop-in {name}",
        target,
        workload,
        Side("rapidgram", partial(prepare, COMPAT + module), numbers),
        original=Side(package, partial(prepare, module), numbers, rows),
        tolerance=0,
        **details,
    )


def token_lists(data):
    return data.pairs("sentence").map(str.split)


def nltk_corpus(module, rows):
    return partial(import_module(module).corpus_bleu, wrapped(rows.references), rows.predictions)


def sacrebleu_calls(function, module, rows):
    score = getattr(import_module(module), function)
    return each(score, rows.predictions, wrapped(rows.references))


def sacrebleu_corpus(function, module, rows):
    return partial(getattr(import_module(module), function), rows.predictions, [rows.references])


def pltrdy_calls(module, rows):
    return each(import_module(module).Rouge().get_scores, rows.predictions, rows.references)


def pltrdy_corpus(module, rows):
    scorer = import_module(module).Rouge()
    return partial(scorer.get_scores, rows.predictions, rows.references, avg=True)


def spaced_chinese(data):
    return data.pairs("Chinese").map(" ".join)


def rouge_chinese_calls(module, rows):
    """A new scorer for each pair, as fine-tuning scripts build one."""
    scorer = import_module(module).Rouge
    return each(lambda hyp, ref: scorer().get_scores(hyp, ref), rows.predictions, rows.references)


def pyrouge_calls(module, rows):
    evaluate = import_module(module).PyRouge().evaluate
    return each(evaluate, wrapped(rows.predictions), wrapped(wrapped(rows.references)))


def seeded(aggregator):
    np.random.seed(0)
    return aggregator.aggregate()


def rouge_score_aggregate(module, rows):
    aggregator = import_module(f"{module}.scoring").BootstrapAggregator()
    for scores in rouge.scorer_calls("", module).prepare(rows)():
        aggregator.add_scores(scores)
    return partial(seeded, aggregator)


def rouge_score_corpus(module, rows):
    score_all = rouge.scorer_calls("", module).prepare(rows)
    scoring = import_module(f"{module}.scoring")

    def run():
        aggregator = scoring.BootstrapAggregator()
        for scores in score_all():
            aggregator.add_scores(scores)
        return seeded(aggregator)

    return run


def evaluate_corpus(name, rows):
    metric = import_module(COMPAT + "evaluate").load(name)
    references = wrapped(rows.references)
    return partial(metric.compute, predictions=rows.predictions, references=references)


def evaluate_calls(name, rows):
    compute = import_module(COMPAT + "evaluate").load(name).compute
    return lambda: [compute(predictions=[p], references=[[r]]) for p, r in rows]


def first(count, kind):
    return lambda data: data.pairs(kind).head(count)


SENTENCES, NEWS = pairs("sentence"), pairs("news")
nltk = partial(drop_in, workload=token_lists, package="nltk", module=NLTK, rows=500)
sacrebleu = partial(drop_in, workload=SENTENCES, package="sacrebleu", module="sacrebleu", rows=500)
pltrdy = partial(drop_in, workload=NEWS, package="rouge", module="rouge", rows=100)
pyrouge = partial(drop_in, workload=NEWS, package="rouge-metric", module="rouge_metric", rows=100)
rouge_score = partial(drop_in, package="rouge-score", module="rouge_score")
AGGREGATE = rouge_score(
    "rouge_score BootstrapAggregator.aggregate",
    8,
    first(1000, "sentence"),
    prepare=rouge_score_aggregate,
)

CASES = [
    *(
        Case(
            f"drop-in rouge_score, a call for each pair, {kind}",
            4,
            pairs(kind),
            rouge.scorer_calls("rapidgram", COMPAT + "rouge_score"),
            rouge.CALLING_PEERS,
            rouge.rouge_score(rows=rouge.ORIGINAL_ROWS[kind]),
            headline="rouge-score as a drop-in, sentences" if kind == "sentence" else None,
        )
        for kind in ("sentence", "news")
    ),
    replace(
        AGGREGATE,
        peers=[Side("rouge-score-rs", partial(rouge_score_aggregate, "rouge_score_rs"), numbers)],
    ),
    rouge_score(
        "rouge_score, score and aggregate", None, first(500, "sentence"), prepare=rouge_score_corpus
    ),
    nltk(
        "nltk sentence_bleu, method 1",
        60,
        prepare=bleu_chrf.nltk_calls,
        headline="nltk's sentence_bleu as a drop-in, sentences",
    ),
    nltk("nltk corpus_bleu", None, prepare=nltk_corpus),
    sacrebleu("sacrebleu sentence_bleu", 55, prepare=partial(sacrebleu_calls, "sentence_bleu")),
    sacrebleu("sacrebleu corpus_bleu", None, prepare=partial(sacrebleu_corpus, "corpus_bleu")),
    sacrebleu("sacrebleu sentence_chrf", None, prepare=partial(sacrebleu_calls, "sentence_chrf")),
    sacrebleu("sacrebleu corpus_chrf", None, prepare=partial(sacrebleu_corpus, "corpus_chrf")),
    pltrdy("rouge get_scores, a call for each pair, news", 300, prepare=pltrdy_calls),
    pltrdy("rouge get_scores, corpus, news", 300, prepare=pltrdy_corpus),
    drop_in(
        "rouge_chinese get_scores, a call for each pair, Chinese",
        None,
        spaced_chinese,
        "rouge-chinese",
        "rouge_chinese",
        rouge_chinese_calls,
        rows=100,
    ),
    pyrouge("PyRouge 1/2/L, a call for each pair, news", None, prepare=pyrouge_calls),
    *(
        pyrouge(
            f"PyRouge {rouge_type.removeprefix('rouge')}, corpus, news",
            150,
            prepare=lambda module, rows, options=options: rouge.pyrouge(module, options, rows),
        )
        for rouge_type, options in rouge.PYROUGE_OPTIONS.items()
    ),
    # evaluate fetches its metrics from the Hugging Face hub, so only our side runs.
    *(
        Case(f"drop-in evaluate {name}, {how}", None, rows, Side("rapidgram", partial(run, name)))
        for name in ("bleu", "rouge")
        for how, rows, run in [
            ("a call for each pair", first(200, "sentence"), evaluate_calls),
            ("corpus", SENTENCES, evaluate_corpus),
        ]
    ),
]
