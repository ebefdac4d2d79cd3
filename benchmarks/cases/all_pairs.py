"""Every text against many: pools of similar candidates, and unrelated sentences."""

import re
from collections import Counter
from functools import partial
from operator import itemgetter

import numpy as np

import rapidgram as rg
from benchmarks.case import Case, Side
from benchmarks.cases.bleu_chrf import is_normalized
from benchmarks.data import POOL_SIZE, Rows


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


def rapidfuzz_lcs(rows, **options):
    """Times only the LCS lengths: tokenizing and the F-scores are left out, in its favour."""
    from rapidfuzz.distance import LCSseq
    from rapidfuzz.process import cdist

    ids = as_id_strings(rows)
    options |= {"scorer": LCSseq.similarity, "dtype": np.uint16}
    return lambda: (cdist(ids.predictions, ids.references, **options), ids)


def f_rows(result):
    matrix, ids = result
    reference_lengths = np.array([max(len(text), 1) for text in ids.references])
    for lengths, prediction in zip(matrix, ids.predictions, strict=True):
        precision, recall = lengths / max(len(prediction), 1), lengths / reference_lengths
        yield 2 * precision * recall / np.where(lengths > 0, precision + recall, 1)


def our_chrf_grid(rows):
    return partial(rg.Chrf().pairwise, rows.predictions, rows.references)


def fastchrf_grid(rows):
    return fastchrf_pools(Rows([rows.predictions], [rows.references]))


def bleu_case(label, target, workload):
    return Case(
        f"all-pairs BLEU, {label}",
        target,
        workload,
        Side("rapidgram", our_bleu_grid),
        original=Side("sacrebleu", sacrebleu_grid, from_percentages, rows=48),
        items=cells,
        comparable=is_normalized,
    )


def lcs_case(label, workload, **details):
    return Case(
        f"all-pairs ROUGE-L, {label}",
        2,
        workload,
        Side("rapidgram", our_lcs_grid, itemgetter("rougeL")),
        [Side("rapidfuzz", rapidfuzz_lcs, lambda result: list(f_rows(result)))],
        items=cells,
        comparable=str.isascii,  # The peer's ids are made from ASCII words.
        **details,
    )


def lopsided_case(kind, few, many):
    """The rows hold the larger side."""

    def sides(rows):
        return rows.predictions[:few], rows.references

    def matrix(rows):
        metric = getattr(rg, kind)()
        return lambda: metric._listed(metric.pairwise(*sides(rows)))

    def loop(rows):
        metric, (predictions, references) = getattr(rg, kind)(), sides(rows)
        return lambda: [metric._scores([p] * len(references), references, 1) for p in predictions]

    return Case(
        f"{kind}().pairwise, {few} x {many:,} generated sentences",
        1,
        lambda data: Rows(*data.writer().versions(many, 18)),
        Side("rapidgram", matrix),
        [Side("a batch for each text", loop, lambda scores: np.stack(scores, axis=1))],
        items=lambda rows: few * len(rows),
        tolerance=0,
    )


def pool(data):
    return data.pool(1024)


CASES = [
    Case(
        "all-pairs chrF, a pool of 1,024",
        300,
        pool,
        Side("rapidgram", our_chrf_grid),
        [Side("fastchrf", fastchrf_grid, lambda scores: from_percentages(scores[0]), rows=128)],
        items=cells,
        comparable=is_normalized,
        headline="all-pairs chrF (MBR), 1,024 similar sentences",
    ),
    Case(
        f"all-pairs chrF, pools of {POOL_SIZE}",
        45,
        lambda data: data.pools(15),
        Side("rapidgram", our_chrf_pools),
        [Side("fastchrf", fastchrf_pools, from_percentages)],
        items=lambda rows: len(rows) * POOL_SIZE**2,
        comparable=lambda pool: all(map(is_normalized, pool)),
    ),
    bleu_case("a pool of 1,024", 4000, pool),
    bleu_case("1,024 x 1,024 unrelated sentences", 6000, lambda data: data.grid(1024)),
    lcs_case("a pool of 1,024", pool, headline="all-pairs ROUGE-L, 1,024 similar sentences"),
    lcs_case("1,024 unrelated sentences", lambda data: data.sentences(1024)),
    *(lopsided_case(kind, few, 100_000) for kind in ("Chrf", "Bleu", "Rouge") for few in (1, 4)),
]
