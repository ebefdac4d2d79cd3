"""Our cost on either side of each size at which the kernels change their algorithm."""

from contextlib import redirect_stdout
from functools import partial
from io import StringIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest

import rapidgram as rg
from benchmarks.generated import Writer
from benchmarks.report import figure
from rapidgram.cli import main
from rapidgram.cli._corpus import ROWS_PER_CHUNK

WORDS_A_RUN = 60_000


def texts(words, count=None):
    """Two lists of related texts, of exactly this many words."""
    count = count or WORDS_A_RUN // words
    sides = [text.split() for text in Writer().long_pair(words * count)]
    return [[" ".join(side[i * words : (i + 1) * words]) for i in range(count)] for side in sides]


def batch(kind, words):
    metric = rg.Rouge([kind], tokenizer="whitespace")
    return partial(metric.batch, *texts(words)), 2 * WORDS_A_RUN


def letters(length):
    sides = ["".join(text.split()) for text in Writer().long_pair(WORDS_A_RUN // 2)]
    starts = range(0, 2 * WORDS_A_RUN - length, length)
    rows = [[side[start : start + length] for start in starts] for side in sides]
    return partial(rg.Chrf().batch, *rows), 2 * length * len(starts)


def repeated_letter(copies):
    draw = Random(0)
    text = "e" * copies + "".join(draw.choices("abcdfghijklmnopqrstu", k=5 * copies))
    rows = [["".join(draw.sample(text, len(text))) for _ in range(100)] for _ in range(2)]
    return partial(rg.Chrf().batch, *rows), 200 * len(text)


def shared_words(kind, shared):
    draw = Random(0)
    words = [f"w{index}" for index in range(shared)] * 3
    rows = [[" ".join(draw.sample(words, len(words))) for _ in range(8)] for _ in range(2)]
    return partial(rg.Rouge([kind]).batch, *rows), 16 * len(words)


def lopsided(metric, few):
    predictions, references = texts(20)
    return partial(metric.pairwise, predictions[:few], references), few * len(references)


def small(metric, size):
    return partial(metric.pairwise, *texts(20, size)), size**2


def square(words):
    return partial(rg.Rouge(["rougeL"], tokenizer="whitespace").pairwise, *texts(words, 256)), 2**16


def some_long(rows):
    """So many of the rows have 1,000 words, and they stand apart. All other texts have 20."""
    short, columns = texts(20, 256)
    for row, text in enumerate(texts(1000, rows)[0]):
        short[row * 256 // rows] = text
    return partial(rg.Rouge(["rougeL"], tokenizer="whitespace").pairwise, short, columns), 2**16


def foreign_words(percent):
    """The columns have this share of words that no row has."""
    draw = Random(0)
    rows, columns = (
        [
            " ".join(f"{letter}{draw.randrange(20)}" for letter in draw.sample(letters, 40))
            for _ in range(512)
        ]
        for letters in ("w" * 100, ("x" * percent).ljust(100, "w"))
    )
    return partial(rg.Rouge(["rougeL"]).pairwise, rows, columns), 2**18


def shared_by(holders):
    """Each word is in this many of 1,024 texts, which decides between its list and its line."""
    columns = [
        " ".join(f"w{word}x{(column + 37 * word) % 1024 // holders}" for word in range(30))
        for column in range(1024)
    ]
    return partial(rg.Rouge(["rouge1"]).pairwise, columns[:], columns), 2**20


def dedupe(words):
    return partial(rg.dedupe, texts(words)[0], tokenizer="whitespace"), WORDS_A_RUN


def equally_rare(count):
    words = [f"w{index // count}" for index in range(WORDS_A_RUN)]
    Random(0).shuffle(words)
    rows = [" ".join(words[start : start + 20]) for start in range(0, WORDS_A_RUN, 20)]
    return partial(rg.dedupe, rows), WORDS_A_RUN


def scattered(count):
    """Strings in random order in memory, which are fetched ahead when they outgrow the cache."""
    rows = list(zip(*texts(20, count), strict=True))
    Random(0).shuffle(rows)
    return partial(rg.Rouge().batch, *zip(*rows, strict=True)), 40 * count


def small_pool(words):
    """Sixty-four texts, among which each of so many words occurs once."""
    pool = [" ".join(f"w{word}" for word in range(text, words, 64)) for text in range(64)]
    return partial(rg.Rouge(["rouge1"]).pairwise, pool, pool), 64**2


def two_workers(chunks):
    folder, lines = TemporaryDirectory(), chunks * ROWS_PER_CHUNK
    for name, side in zip(["system", "reference"], texts(20, lines), strict=True):
        Path(folder.name, name).write_text("\n".join(side), encoding="utf-8")

    def run():
        with redirect_stdout(StringIO()):
            assert main([f"{folder.name}/reference", "-i", f"{folder.name}/system", "-qj2"]) == 0

    return run, lines


THRESHOLDS = {
    "n-grams by one mask or two, words: a word": (partial(batch, "rouge2"), 64, 65),
    "n-grams by two masks or four, words: a word": (partial(batch, "rouge2"), 128, 129),
    "n-grams by masks or hashing, words: a word": (partial(batch, "rouge2"), 256, 257),
    "chrF by masks or bins, letters: a letter": (letters, 128, 129),
    "chrF in bins of one word or two, copies of a letter: a letter": (repeated_letter, 64, 65),
    "chrF in bins or by hashing, copies of a letter: a letter": (repeated_letter, 128, 129),
    "ROUGE-SU4 in lanes or by sweeps, shared words: a word": (
        partial(shared_words, "rougeSU4"),
        160,
        161,
    ),
    "LCS in one machine word or two, words: a word": (partial(batch, "rougeL"), 64, 65),
    "LCS in two or four, words: a word": (partial(batch, "rougeL"), 128, 129),
    "LCS in one strip or two, words: a word": (partial(batch, "rougeL"), 256, 257),
    "batch within the cache or not, rows: a word": (scattered, 1000, 300_000),
    **{
        f"{shape.__name__} pairwise {name} by loop or index, texts: a pair": (
            partial(shape, metric),
            *sizes,
        )
        for name, metric, few, side in [
            ("ROUGE", rg.Rouge(), 2, 9),
            ("BLEU", rg.Bleu(), 2, 9),
            ("chrF", rg.Chrf(), 3, 10),
        ]
        for shape, sizes in [(lopsided, (few, few + 1)), (small, (side, side + 1))]
    },
    "pairwise n-grams by list or line, holders: a pair": (shared_by, 15, 16),
    "pairwise n-grams all in lines or not, distinct words: a pair": (small_pool, 2047, 2048),
    "pairwise LCS in one strip or two, words: a pair": (square, 64, 65),
    "pairwise LCS by pairs or in lanes, long rows: a pair": (some_long, 2, 3),
    "pairwise LCS over all words or sifted, percent unshared: a pair": (foreign_words, 24, 28),
    "dedupe without sketches or with, words: a word": (dedupe, 47, 48),
    "dedupe's lists made at once or grown, copies of each word: a word": (equally_rare, 32, 33),
    "dedupe by counting or sorting, words: a word": (dedupe, 1024, 1025),
    # Far above, so that most of the chunks are whole ones.
    "the command's two workers share chunks or take whole ones, chunks: a line": (
        two_workers,
        8,
        32,
    ),
}


@pytest.mark.parametrize("side", ["below", "above"])
@pytest.mark.parametrize("name", THRESHOLDS)
def test_threshold(benchmark, name, side):
    prepare, below, above = THRESHOLDS[name]
    size = below if side == "below" else above
    call, items = prepare(size)
    benchmark(call)
    choice, _, item = name.partition(": ")
    choice, _, unit = choice.rpartition(", ")
    benchmark.extra_info.update(
        table="Either side of each threshold",
        row=choice,
        column=side,
        cell=f"{size:,} {unit}: {figure(benchmark.stats['min'] * 1e9 / items)} ns {item}",
    )
