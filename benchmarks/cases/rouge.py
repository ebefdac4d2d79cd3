"""The native ROUGE API."""

import re
import unicodedata
from functools import partial
from importlib import import_module

import numpy as np

import rapidgram as rg
from benchmarks.case import Case, Side, each, pairs, wrapped

BASIC = ["rouge1", "rouge2", "rougeL"]
WITH_LSUM = [*BASIC, "rougeLsum"]
FIELDS = ["precision", "recall", "fmeasure"]
PYROUGE_OPTIONS = {
    "rougeW": {"rouge_w": True},
    "rougeS": {"rouge_s": True},
    "rougeSU4": {"rouge_su": True, "skip_gap": 4},
}


def from_dicts(results):
    """Scores by row, type and field."""
    return [[[getattr(row[t], field) for field in FIELDS] for t in sorted(row)] for row in results]


def from_columns(result):
    return np.array([result[t] for t in sorted(result)]).transpose(2, 0, 1)


def from_flat(result):
    return from_columns({t: [getattr(result, f"{t}_{field}") for field in FIELDS] for t in BASIC})


def our_calls(rows):
    return each(rg.Rouge(BASIC).score, rows.predictions, rows.references)


def one_call_with_options(rows):
    return lambda: [rg.rouge(*pair, types=WITH_LSUM, stem=True) for pair in rows]


def built_once(rows):
    metric = rg.Rouge(WITH_LSUM, stem=True)
    return lambda: [metric.score(*pair) for pair in rows]


def our_batch(types, **options):
    def prepare(rows):
        return partial(rg.Rouge(types, **options).batch, rows.predictions, rows.references)

    return Side("rapidgram", prepare, from_columns)


def scorer_calls(package, module, types=BASIC, stem=False, rows=None):
    """A call for each pair, in any package with rouge-score's interface."""

    def prepare(rows):
        scorer = import_module(f"{module}.rouge_scorer").RougeScorer(types, use_stemmer=stem)
        return each(scorer.score, rows.references, rows.predictions)

    return Side(package, prepare, from_dicts, rows)


def rouge_score(types=BASIC, stem=False, *, rows):
    return scorer_calls("rouge-score", "rouge_score", types, stem, rows)


def rouge_score_rs_batch(types, stem=False, unicode=False):
    def prepare(rows):
        from rouge_score_rs import RougeScorer, tokenizers

        tokenizer = tokenizers.UnicodeTokenizer() if unicode else None
        scorer = RougeScorer(types, use_stemmer=stem, tokenizer=tokenizer)
        return partial(scorer.score_batch, rows.references, rows.predictions)

    return Side("rouge-score-rs", prepare, from_dicts)


def rouge_rust_calls(rows):
    return each(import_module("fast_rouge").score, rows.references, rows.predictions)


def rouge_rust_batch(rows):
    return partial(import_module("fast_rouge").score_batch_flat, rows.references, rows.predictions)


def pyrouge(module, options, rows):
    scorer = import_module(module).PyRouge(**{"rouge_n": (), "rouge_l": False, **options})
    return partial(scorer.evaluate, rows.predictions, wrapped(rows.references))


def has_plain_words(text):
    """Whether Unicode's word rules and ours agree. Theirs join "3.5" and "it's", and apply NFKC."""
    letters_only = all(unicodedata.category(c)[0] in "LPZ" and not "A" <= c <= "z" for c in text)
    return letters_only and not re.search(r"\w[.:'‘’·]\w", text)


def against_pyrouge(rouge_type):
    """Native W, S or SU, on PyRouge's tokens: case-sensitive runs of non-spaces."""
    options = {**PYROUGE_OPTIONS[rouge_type], "mode": "individual"}

    def from_pyrouge(results):
        return [[[score[field] for field in "prf"] for score in row.values()] for row in results]

    def by_definition(rows):
        metric = import_module("rapidgram.reference").Rouge([rouge_type], tokenizer="whitespace")
        return partial(metric.batch, rows.predictions, rows.references)

    return Case(
        f"ROUGE-{rouge_type.removeprefix('rouge')}, batch, news",
        700 if rouge_type == "rougeS" else 350,
        pairs("news"),
        our_batch([rouge_type], tokenizer="whitespace"),
        original=Side("rouge-metric", partial(pyrouge, "rouge_metric", options), from_pyrouge, 100),
        # PyRouge weights W's reference length twice and leaves the last unigram out of SU.
        # We follow the paper, so only S can be compared with it.
        oracle=None
        if rouge_type == "rougeS"
        else Side("rapidgram", by_definition, from_columns, 50),
    )


CALLING_PEERS = [
    scorer_calls("rouge-score-rs", "rouge_score_rs"),
    Side("rouge-rust", rouge_rust_calls, from_dicts),
]
ORIGINAL_ROWS = {"sentence": 300, "news": 100, "long": 10}

# rouge-score and its ports drop letters outside ASCII and we keep them, hence `str.isascii`.
CASES = [
    *(
        Case(
            f"ROUGE-1/2/L, a call for each pair, {kind}",
            4,
            pairs(kind),
            Side("rapidgram", our_calls, from_dicts),
            CALLING_PEERS,
            rouge_score(rows=ORIGINAL_ROWS[kind]),
            comparable=str.isascii,
            headline="ROUGE-1/2/L, one pair a call, sentences" if kind == "sentence" else None,
        )
        for kind in ("sentence", "news")
    ),
    *(
        Case(
            f"ROUGE-1/2/L, batch, {kind}",
            target,
            pairs(kind),
            our_batch(BASIC),
            [rouge_score_rs_batch(BASIC), Side("rouge-rust", rouge_rust_batch, from_flat)],
            rouge_score(rows=ORIGINAL_ROWS[kind]),
            comparable=str.isascii,
            headline="ROUGE-1/2/L, batch, sentences" if kind == "sentence" else None,
        )
        for kind, target in [("sentence", 6), ("news", 6), ("long", 3)]
    ),
    *(
        Case(
            f"ROUGE-1/2/L/Lsum by line with stemming, batch, {kind}",
            11,
            pairs(kind),
            our_batch(WITH_LSUM, stem=True, sentences="lines"),
            [rouge_score_rs_batch(WITH_LSUM, stem=True)],
            rouge_score(WITH_LSUM, stem=True, rows=ORIGINAL_ROWS[kind] // 2),
            comparable=str.isascii,
            headline="ROUGE with Lsum and stemming, news summaries" if kind == "news" else None,
        )
        for kind in ("sentence", "news", "long")
    ),
    *(
        Case(
            f"ROUGE-1/2/L, batch, {kind}",
            target,
            pairs(kind),
            our_batch(BASIC),
            [rouge_score_rs_batch(BASIC, unicode=True)],
            comparable=has_plain_words,
        )
        for kind, target in [("Russian", 25), ("Chinese", 16)]
    ),
    Case(
        "rg.rouge with options in a loop, sentence",
        0.5,
        pairs("sentence"),
        Side("rapidgram", one_call_with_options, from_dicts),
        [Side("a metric built once", built_once, from_dicts)],
    ),
    *map(against_pyrouge, PYROUGE_OPTIONS),
]
