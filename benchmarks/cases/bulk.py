"""De-duplication, Self-BLEU, significance and workers."""

from functools import partial
from operator import attrgetter, itemgetter

import numpy as np

import rapidgram as rg
from benchmarks.case import Case, Side
from benchmarks.cases.all_pairs import f_rows, rapidfuzz_lcs
from benchmarks.cases.rouge import BASIC, from_columns
from benchmarks.cases.start_up import command
from benchmarks.data import Rows

THRESHOLD = 0.7


def kept_indices(result):
    return kept_rows(list(f_rows(result)))


def kept_rows(matrix):
    kept = np.zeros(len(matrix), dtype=bool)
    for index, scores in enumerate(matrix):
        kept[index] = not (scores[kept] > THRESHOLD).any()
    return np.flatnonzero(kept)


def our_dedupe(rows):
    return partial(rg.dedupe, rows.predictions, threshold=THRESHOLD)


def rapidfuzz_with_cutoff(rows):
    """No shorter LCS can pass the threshold."""
    shortest = min(len(text.split()) for text in rows.predictions)
    return rapidfuzz_lcs(rows, score_cutoff=int(THRESHOLD * shortest))


def dedupe_by_pairwise(rows):
    """The peer's tokens are ours on ASCII alone, and few long texts are that."""
    matrix = rg.Rouge(["rougeL"]).pairwise(rows.predictions, rows.predictions)["rougeL"]
    return partial(kept_rows, matrix)


def generated_sentences(count, data):
    texts = data.writer().texts(count, 15)
    return Rows(texts, texts)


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


def rouge_batch(workers, rows):
    return partial(rg.Rouge(BASIC).batch, rows.predictions, rows.references, workers=workers)


def of_one_collection(function, workers, rows):
    return partial(getattr(rg, function), rows.predictions, workers=workers)


def the_command(workers, rows):
    return command("rapidgram", "--workers", str(workers), "-q").prepare(rows)


def two_workers(label, target, workload, prepare, scores=np.asarray, **details):
    return Case(
        f"2 workers against 1, {label}",
        target,
        workload,
        Side("rapidgram", partial(prepare, 2), scores),
        [Side("one worker", partial(prepare, 1), scores)],
        tolerance=0,
        clock="wall",
        **details,
    )


def generated_pairs(count, data):
    return Rows(*data.writer().versions(count, 18))


CASES = [
    Case(
        f"ROUGE-L de-duplication at {THRESHOLD}, 10,000 sentences",
        70,
        lambda data: data.sentences(10_000),
        Side("rapidgram", our_dedupe),
        [Side("rapidfuzz", rapidfuzz_lcs, kept_indices)],
        unit="text",
        comparable=str.isascii,
        headline="ROUGE-L de-duplication, 10,000 sentences",
    ),
    Case(
        f"ROUGE-L de-duplication at {THRESHOLD}, 1,000 texts of 300 words",
        10,
        lambda data: data.documents(1000),
        Side("rapidgram", our_dedupe),
        [Side("rapidfuzz", rapidfuzz_with_cutoff, kept_indices)],
        unit="text",
        oracle=Side("rapidgram", dedupe_by_pairwise),
    ),
    Case(
        "de-duplication of 300,000 generated sentences, against 30,000",
        0.5,  # Ten times the texts may take twenty times as long.
        partial(generated_sentences, 300_000),
        Side("rapidgram", our_dedupe),
        [Side("a tenth of the texts", our_dedupe, rows=30_000)],
        unit="text",
    ),
    Case(
        "Self-BLEU, 5,000 sentences",
        250,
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
        40,
        lambda data: data.pairs("sentence").head(1000),
        # Only the scores are comparable: our p-value is two-sided, and sacreBLEU's is not.
        Side("rapidgram", our_bootstrap, attrgetter("baseline", "candidate")),
        original=Side(
            "sacrebleu", sacrebleu_bootstrap, lambda r: [each.score / 100 for each in r[1]["BLEU"]]
        ),
    ),
    two_workers(
        "a batch of 100,000 generated pairs",
        1.7,
        partial(generated_pairs, 100_000),
        rouge_batch,
        from_columns,
    ),
    two_workers(
        "the command on a million lines", 1.6, partial(generated_pairs, 1_000_000), the_command
    ),
    *(
        two_workers(
            f"{function} of a million sentences",
            1.6,
            partial(generated_sentences, 1_000_000),
            partial(of_one_collection, function),
            unit="text",
        )
        for function in ("dedupe", "self_bleu")
    ),
]
