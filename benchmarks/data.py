"""The workloads: real corpora where RAPIDGRAM_CORPORA names them, generated text otherwise."""

import json
import os
import random
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain, compress, pairwise
from pathlib import Path
from typing import Any

from benchmarks import generated

CORPORA = os.environ.get("RAPIDGRAM_CORPORA")
POOL_SIZE = 20

# kind: (corpora, and for generated text its script and words a side)
KINDS = {
    "sentence": (["wmt21-de-en"], generated.ENGLISH, 20),
    "news": (["cnndm-pointer-generator"], generated.ENGLISH, 55),
    "long": (["squality", "pubmed-longeval"], generated.ENGLISH, 250),
    "German": (["wmt21-en-de"], generated.GERMAN, 24),
    "Russian": (["wmt22-en-ru"], generated.RUSSIAN, 15),
    "Hindi": (["wmt21-bn-hi"], generated.HINDI, 25),
    "Japanese": (["wmt22-en-ja"], generated.CHINESE, 25),
    "Chinese": (["wmt22-en-zh"], generated.CHINESE, 15),
}


@dataclass(frozen=True)
class Rows:
    predictions: list[Any]
    references: list[Any]

    @classmethod
    def of(cls, pairs: Iterable[tuple[Any, Any]]) -> Rows:
        pairs = list(pairs)
        return cls([pair[0] for pair in pairs], [pair[1] for pair in pairs])

    def __len__(self) -> int:
        return len(self.predictions)

    def __iter__(self) -> Iterator[tuple[Any, Any]]:
        return zip(self.predictions, self.references, strict=True)

    def head(self, count: int | None) -> Rows:
        return self._derived(lambda texts: texts[:count])

    def where(self, accepts: Callable[[Any], bool]) -> Rows:
        kept = [all(map(accepts, pair)) for pair in self]
        return self._derived(lambda texts: list(compress(texts, kept)))

    def map(self, convert: Callable[[Any], Any]) -> Rows:
        return self._derived(lambda texts: list(map(convert, texts)))

    def _derived(self, change: Callable[[list[Any]], list[Any]]) -> Rows:
        """One list on both sides stays one list, which some packages take advantage of."""
        first = change(self.predictions)
        return Rows(
            first, first if self.references is self.predictions else change(self.references)
        )


@dataclass(frozen=True)
class Data:
    """Two thirds of each corpus's rows are for tuning; every third row is held out."""

    held_out: bool

    def describe(self) -> str:
        if not CORPORA:
            return f"generated Zipf-distributed text, seed {self._seed}"
        part = "the held-out third" if self.held_out else "the tuning two thirds"
        return f"real system outputs and references, {part} of the rows"

    def pairs(self, kind: str) -> Rows:
        """Up to 2,000 pairs with no text twice, shuffled so that any head is a fair sample."""
        return _pairs(self, kind).head(2000)

    def sentences(self, count: int) -> Rows:
        """Distinct English sentences, the same list on both sides."""
        if CORPORA:
            texts = (text for pair in _pairs(self, "news") for text in pair)
            lines = [line for text in texts for line in text.split("\n")]
        else:
            lines = self.writer().texts(2 * count, 15)
        distinct = list(dict.fromkeys(lines))[:count]
        return Rows(distinct, distinct)

    def captions(self) -> Rows:
        """Captions with five references each, in lower case and without punctuation."""
        if CORPORA:
            folder = Path(CORPORA, "coco-thumb")
            files = [min(folder.glob("sys/*")), *sorted(folder.glob("ref.*.txt"))]
            columns = list(map(self._lines, files))
        else:
            columns = self.writer().versions(300, 10, versions=6)
        rows = zip(
            *([re.sub("[.,]", "", text.lower()) for text in x] for x in columns), strict=True
        )
        return Rows.of((prediction, references) for prediction, *references in rows)

    def grid(self, size: int) -> Rows:
        """Two lists of sentences with none in common."""
        texts = self.sentences(2 * size).predictions
        return Rows(texts[:size], texts[size:])

    def pools(self, count: int) -> Rows:
        """Each row is a pool of different translations of one sentence."""
        if CORPORA:
            files = sorted(Path(CORPORA, "wmt21-en-de").rglob("*.txt"))
            columns = [self._lines(file) for file in files]
        else:
            columns = self.writer(generated.GERMAN).versions(count, 24, POOL_SIZE)
        distinct = (list(dict.fromkeys(row)) for row in zip(*columns, strict=True))
        pools = [pool[:POOL_SIZE] for pool in distinct if len(pool) >= POOL_SIZE][:count]
        return Rows(pools, pools)

    def pool(self, size: int) -> Rows:
        """Similar candidates of 30 to 40 words, each spliced from translations of one source."""
        if CORPORA:
            files = sorted(Path(CORPORA, "wmt21-de-en").rglob("*.txt"))
            columns = [self._lines(file) for file in files]
        else:
            columns = self.writer().versions(100, 35, POOL_SIZE)
        rows = ([text.split() for text in row] for row in zip(*columns, strict=True))
        versions = next(row for row in rows if all(30 <= len(words) <= 40 for words in row))
        draw, candidates = random.Random(0), {}
        while len(candidates) < size:
            cuts = [0, *sorted(draw.random() for _ in range(4)), 1]
            pieces = zip(draw.choices(versions, k=5), pairwise(cuts), strict=True)
            words = (x[round(a * len(x)) : round(b * len(x))] for x, (a, b) in pieces)
            candidates[" ".join(chain(*words))] = None
        texts = list(candidates)
        return Rows(texts, texts)

    def documents(self, count: int) -> Rows:
        """Unrelated texts of about 300 words, the same list on both sides."""
        sentences = self.sentences(20 * count).predictions
        draw = random.Random(0)
        texts = [" ".join(draw.sample(sentences, 20)) for _ in range(count)]
        return Rows(texts, texts)

    def writer(self, script: generated.Script = generated.ENGLISH) -> generated.Writer:
        return generated.Writer(script, self._seed)

    def read(self, corpus: Path) -> Iterator[tuple[str, str]]:
        """Pair each system with another reference, as far as the references go."""
        references = sorted(corpus.glob("ref.*.txt"))
        for system, reference in zip(sorted(corpus.glob("sys/*.txt")), references, strict=False):
            yield from zip(self._lines(system), self._lines(reference), strict=True)
        for index, system in enumerate(sorted(corpus.glob("sys/*.jsonl"))):
            for row in map(json.loads, self._lines(system)):
                yield row["prediction"], row["references"][index % len(row["references"])]

    @property
    def _seed(self) -> int:
        return int(self.held_out)

    def _lines(self, file: Path) -> list[str]:
        lines = file.read_text(encoding="utf-8").removesuffix("\n").split("\n")
        return [line for row, line in enumerate(lines) if (row % 3 == 2) == self.held_out]


@cache
def _pairs(data: Data, kind: str) -> Rows:
    corpora, script, words = KINDS[kind]
    if CORPORA:
        pairs = [pair for corpus in corpora for pair in data.read(Path(CORPORA, corpus))]
    else:
        pairs = list(zip(*data.writer(script).versions(40_000 // words, words), strict=True))
    seen: set[str] = set()
    distinct = []
    for pair in pairs:
        if seen.isdisjoint(pair):
            seen.update(pair)
            distinct.append(pair)
    random.Random(0).shuffle(distinct)
    return Rows.of(distinct)
