"""Our cost a token across lengths, scripts, options and verbs, to find where it jumps."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial

import numpy as np
import pytest

import rapidgram as rg
from benchmarks import case
from benchmarks.cases.bleu_chrf import PADDING, as_ids, padded
from benchmarks.cases.rouge import BASIC
from benchmarks.data import Data, Rows
from benchmarks.report import figure

TOKENS_A_RUN = 12_000
GRID_SIZE = 32
VERBS = ["score", "batch", "corpus", "pairwise"]

METRICS = {
    "ROUGE-1/2/L": ("Rouge", {"types": BASIC}),
    "BLEU": ("Bleu", {}),
    "chrF": ("Chrf", {}),
    "TER": ("Ter", {}),
    "CIDEr-D": ("Cider", {}),
}
VARIANTS = {
    **{
        name: ("Rouge", {"types": [name]})
        for name in ("rouge1", "rouge4", "rougeL", "rougeLsum", "rougeW", "rougeS", "rougeSU4")
    },
    "ROUGE-1/2/L stem": ("Rouge", {"types": BASIC, "stem": True}),
    "ROUGE-1/2/L ascii": ("Rouge", {"types": BASIC, "tokenizer": "ascii"}),
    **{
        f"BLEU {name}": ("Bleu", {"tokenizer": name})
        for name in ("13a", "intl", "zh", "char", "whitespace")
    },
    "BLEU lowercase": ("Bleu", {"lowercase": True}),
    "chrF++": ("Chrf", {"word_order": 2}),
    "chrF lowercase": ("Chrf", {"lowercase": True}),
}


def words(count):
    return lambda data: data.pairs("sentence").map(lambda text: " ".join(text.split()[:count]))


def joined(count):
    """Documents of `count` news summaries each."""

    def documents(texts):
        return ["\n".join(texts[i : i + count]) for i in range(0, len(texts) - count, count)]

    def workload(data):
        rows = data.pairs("news")
        return Rows(documents(rows.predictions), documents(rows.references))

    return workload


def ascii_sentences(data):
    return data.pairs("sentence").where(str.isascii)


TEXTS = {
    "tiny": words(3),
    "sentence": ascii_sentences,
    "news": case.pairs("news"),
    "long": case.pairs("long"),
    "document": joined(36),
    "curly": lambda data: ascii_sentences(data).map(lambda text: f"“{text}”"),
    **{name: case.pairs(name) for name in ("German", "Russian", "Hindi", "Chinese")},
}

ROWS_IN_DOCS = [*METRICS, "rougeLsum", "rougeW", "rougeS", "rougeSU4"]
TEXTS_IN_DOCS = ["sentence", "news", "long", "document", "Russian", "Chinese"]


def count_tokens(text: str, column: str) -> int:
    return len(text) if column == "Chinese" else len(text.split())


@cache
def sample(data: Data, column: str) -> tuple[Rows, float]:
    """About TOKENS_A_RUN tokens of one kind of text, and its mean tokens a pair."""
    rows = TEXTS[column](data)
    sizes = [count_tokens(first, column) + count_tokens(second, column) for first, second in rows]
    count = min(int(np.searchsorted(np.cumsum(sizes), TOKENS_A_RUN)) + 1, len(rows))
    return rows.head(count), sum(sizes[:count]) / count


def build(name: str, references, **extra):
    metric, options = (METRICS | VARIANTS)[name]
    options = options | extra
    if metric == "Cider":
        options["references"] = references
    return getattr(rg, metric)(**options)


def through(verb: str, name: str, rows: Rows):
    """The call, and how many pairs it scores."""
    method = getattr(build(name, rows.references), verb)
    if verb == "score":
        return case.each(method, rows.predictions, rows.references), len(rows)
    if verb == "pairwise":
        rows = rows.head(GRID_SIZE)
    pairs = len(rows) ** 2 if verb == "pairwise" else len(rows)
    return partial(method, rows.predictions, rows.references), pairs


def batch_floor(rows: Rows):
    """Copy every character once and fill nine result columns."""
    texts = rows.predictions + rows.references
    return lambda: ("".join(texts), np.ones((9, len(rows)))), len(rows)


def call_floor(rows: Rows):
    """For each pair: one call, one copy of the characters, and three triples in a dict."""

    def score(prediction, reference):
        x = len(prediction + reference) * 0.5
        return {"1": (x + 1, x + 2, x + 3), "2": (x + 4, x + 5, x + 6), "L": (x + 7, x + 8, x + 9)}

    return case.each(score, rows.predictions, rows.references), len(rows)


def with_references(count: int, name: str, rows: Rows):
    groups = [[rows.references[row - back] for back in range(count)] for row in range(len(rows))]
    batch = build(name, groups).batch
    # One prediction and `count` references hold as many tokens as this many pairs.
    return partial(batch, rows.predictions, groups), len(rows) * (1 + count) / 2


def with_rows(count: int, name: str, rows: Rows):
    repeats = count // len(rows) + 1
    rows = Rows(rows.predictions * repeats, rows.references * repeats).head(count)
    return through("batch", name, rows)


def with_token_lists(name: str, rows: Rows):
    rows = rows.map(str.split)
    metric = build(name, rows.references, tokenizer=None)
    return partial(metric.batch, rows.predictions, rows.references), len(rows)


def with_id_arrays(name: str, rows: Rows):
    ids = as_ids(rows)
    metric = build(name, ids.references, tokenizer=None, ignore_ids=[PADDING])
    return partial(metric.batch, padded(ids.predictions), padded(ids.references)), len(rows)


def with_callable(name: str, rows: Rows):
    metric = build(name, rows.references, tokenizer=str.split)
    return partial(metric.batch, rows.predictions, rows.references), len(rows)


@dataclass(frozen=True)
class Cell:
    table: str
    row: str
    column: str
    text: str
    prepare: Callable = field(repr=False)


def cells():
    floors = {"score": call_floor, "batch": batch_floor}
    for verb in VERBS:
        names = METRICS | VARIANTS if verb in ("batch", "pairwise") else METRICS
        jobs = {name: partial(through, verb, name) for name in names}
        if verb in floors:
            jobs["floor"] = floors[verb]
        for row, prepare in jobs.items():
            # All pairs of long texts take too long to try with every option.
            few = verb == "pairwise" and row not in ("ROUGE-1/2/L", "BLEU", "chrF")
            for column in ["tiny", "sentence"] if few else TEXTS:
                yield Cell(verb, row, column, column, prepare)

    text_inputs = {
        "1 reference": partial(with_references, 1),
        "4 references": partial(with_references, 4),
        "10 rows": partial(with_rows, 10),
        "a million rows": partial(with_rows, 1_000_000),
    }
    token_inputs = {
        "token lists": with_token_lists,
        "id arrays": with_id_arrays,
        "callable": with_callable,
    }
    for name in METRICS:
        inputs = text_inputs if name == "chrF" else text_inputs | token_inputs
        for column, prepare in inputs.items():
            yield Cell("batch of sentences", name, column, "sentence", partial(prepare, name))


@pytest.mark.parametrize("cell", list(cells()), ids=lambda c: f"{c.table}: {c.row}: {c.column}")
def test_cell(benchmark, data, cell):
    rows, tokens_a_pair = sample(data, cell.text)
    call, pairs = cell.prepare(rows)
    if pairs >= 1_000_000:
        benchmark.pedantic(call, rounds=1)
    else:
        benchmark(call)
    benchmark.extra_info.update(
        table=f"{cell.table}, nanoseconds a token (a word, or a Chinese character, of either side)",
        row=cell.row,
        column=cell.column,
        in_docs=cell.table == "batch" and cell.row in ROWS_IN_DOCS and cell.text in TEXTS_IN_DOCS,
        cell=figure(benchmark.stats["min"] * 1e9 / (pairs * tokens_a_pair)),
    )
