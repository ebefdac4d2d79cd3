"""All pairs, de-duplication, Self-BLEU, significance and workers."""

import re
from collections import Counter
from functools import partial
from operator import attrgetter, itemgetter

import numpy as np

import rapidgram as rg
from benchmarks.case import Case, Side
from benchmarks.cases.bleu_chrf import is_normalized
from benchmarks.cases.rouge import BASIC, from_columns
from benchmarks.data import POOL_SIZE, Rows

THRESHOLD = 0.7


def cells(rows):
    return len(rows) ** 2


def our_chrf_pools(rows):
    pairwise = rg.Chrf().pairwise
    return lambda: [pairwise(*pools) for pools in rows]


def fastchrf_pools(rows):
    from fastchrf import pairwise_chrf

    return partial(pairwise_chrf, rows.predictions, rows.references)


def our_bleu_grid(rows):
    return partial(rg.Bleu().pairwise, rows.predictions, rows.references)


def sacrebleu_grid(rows):
    from sacrebleu import BLEU

    score = BLEU(effective_order=True).sentence_score
    return lambda: [[score(p, [r]).score for r in rows.references] for p in rows.predictions]


def from_percentages(scores):
    return np.array(scores) / 100


def our_lcs_grid(rows):
    return partial(rg.Rouge(["rougeL"]).pairwise, rows.predictions, rows.references)


def as_id_strings(rows):
    """One character a word, frequent words first: the input on which RapidFuzz is fastest."""
    words = rows.map(lambda text: re.findall("[a-z0-9]+", text.lower()))
    counts = Counter(word for pair in words for text in pair for word in text)
    ids = {word: chr(rank) for rank, (word, _) in enumerate(counts.most_common())}
    return words.map(lambda text: "".join(map(ids.get, text)))


def rapidfuzz_lcs(rows):
    """Times only the LCS lengths: tokenizing and the F-scores are left out, in its favour."""
    from rapidfuzz.distance import LCSseq
    from rapidfuzz.process import cdist

    ids = as_id_strings(rows)
    # Given one list twice, cdist computes half of the matrix.
    columns = ids.predictions if ids.references == ids.predictions else ids.references
    return lambda: (cdist(ids.predictions, columns, scorer=LCSseq.similarity, dtype=np.uint16), ids)


def f_rows(result):
    matrix, ids = result
    reference_lengths = np.array([max(len(text), 1) for text in ids.references])
    for lengths, prediction in zip(matrix, ids.predictions, strict=True):
        precision, recall = lengths / max(len(prediction), 1), lengths / reference_lengths
        yield 2 * precision * recall / np.where(lengths > 0, precision + recall, 1)


def kept_indices(result):
    kept = np.zeros(len(result[0]), dtype=bool)
    for index, scores in enumerate(f_rows(result)):
        kept[index] = not (scores[kept] > THRESHOLD).any()
    return np.flatnonzero(kept)


def our_dedupe(rows):
    return partial(rg.dedupe, rows.predictions, threshold=THRESHOLD)


def our_self_bleu(rows):
    return partial(rg.self_bleu, rows.predictions, tokenizer="whitespace", smoothing="floor")


def fast_bleu_self(rows):
    from fast_bleu import SelfBLEU

    weights = {"bleu": (0.25,) * 4}
    return lambda: SelfBLEU([text.split() for text in rows.predictions], weights).get_score()


def nltk_self_bleu(rows):
    from nltk.translate.bleu_score import SmoothingFunction, sentence_bleu

    texts = [text.split() for text in rows.predictions]
    score = partial(sentence_bleu, smoothing_function=SmoothingFunction().method1)
    return lambda: [score(texts[:i] + texts[i + 1 :], text) for i, text in enumerate(texts)]


def slightly_worse(predictions):
    return [text if row % 100 else text.partition(" ")[2] for row, text in enumerate(predictions)]


def our_bootstrap(rows):
    candidate = slightly_worse(rows.predictions)
    return partial(rg.paired_test, rg.Bleu(), rows.predictions, candidate, rows.references)


def sacrebleu_bootstrap(rows):
    from sacrebleu import BLEU
    from sacrebleu.significance import PairedTest

    systems = [("baseline", rows.predictions), ("candidate", slightly_worse(rows.predictions))]
    metrics = {"BLEU": BLEU()}
    return lambda: PairedTest(systems, metrics, [rows.references], "bs", n_samples=1000)()


def rouge_with(package, workers):
    def prepare(rows):
        return partial(rg.Rouge(BASIC).batch, rows.predictions, rows.references, workers=workers)

    return Side(package, prepare, from_columns)


CASES = [
    Case(
        f"all-pairs chrF, pools of {POOL_SIZE}",
        25,
        lambda data: data.pools(15),
        Side("rapidgram", our_chrf_pools),
        [Side("fastchrf", fastchrf_pools, from_percentages)],
        items=lambda rows: len(rows) * POOL_SIZE**2,
        comparable=lambda pool: all(map(is_normalized, pool)),
        headline="all-pairs chrF (MBR)",
    ),
    Case(
        "all-pairs BLEU, 1024 x 1024",
        2000,
        lambda data: data.grid(1024),
        Side("rapidgram", our_bleu_grid),
        original=Side("sacrebleu", sacrebleu_grid, from_percentages, rows=48),
        items=cells,
        comparable=is_normalized,
    ),
    Case(
        "all-pairs ROUGE-L, 1024 x 1024",
        2,
        lambda data: data.grid(1024),
        Side("rapidgram", our_lcs_grid, itemgetter("rougeL")),
        [Side("rapidfuzz", rapidfuzz_lcs, lambda result: list(f_rows(result)))],
        items=cells,
        comparable=str.isascii,  # The peer's ids are made from ASCII words.
    ),
    Case(
        f"ROUGE-L de-duplication at {THRESHOLD}, 10,000 sentences",
        10,
        lambda data: data.sentences(10_000),
        Side("rapidgram", our_dedupe),
        [Side("rapidfuzz", rapidfuzz_lcs, kept_indices)],
        unit="text",
        comparable=str.isascii,
        headline="ROUGE-L de-duplication",
    ),
    Case(
        "Self-BLEU, 5,000 sentences",
        50,
        lambda data: data.sentences(5000),
        Side("rapidgram", our_self_bleu),
        [Side("fast-bleu", fast_bleu_self, itemgetter("bleu"))],
        unit="text",
        # We leave out the orders that a text is too short for; the others smooth them.
        comparable=lambda text: len(text.split()) >= 4,
        # fast-bleu can give the longest text a brevity penalty, which nltk and we do not.
        oracle=Side("nltk", nltk_self_bleu, rows=200),
    ),
    Case(
        "paired bootstrap of BLEU, 1,000 resamples",
        20,
        lambda data: data.pairs("sentence").head(1000),
        # Only the scores are comparable: our p-value is two-sided, and sacreBLEU's is not.
        Side("rapidgram", our_bootstrap, attrgetter("baseline", "candidate")),
        original=Side(
            "sacrebleu", sacrebleu_bootstrap, lambda r: [each.score / 100 for each in r[1]["BLEU"]]
        ),
    ),
    Case(
        "2 workers against 1, 100,000 generated pairs",
        1.7,
        lambda data: Rows(*data.writer().versions(100_000, 20)),
        rouge_with("rapidgram", workers=2),
        [rouge_with("one worker", workers=1)],
        tolerance=0,
        clock="wall",
    ),
]
