"""The real corpora in the folder that RAPIDGRAM_CORPORA names. Without it, a test is skipped."""

import csv
import json
import os
from pathlib import Path

import pytest

TRANSLATION = (
    "wmt21-de-en",
    "wmt21-en-de",
    "wmt21-bn-hi",
    "wmt22-en-zh",
    "wmt22-en-ja",
    "wmt22-en-ru",
    "wmt22-en-uk",
    "wmt22-en-cs",
)
ENGLISH_SUMMARIES = ("cnndm-realsumm", "cnndm-pointer-generator", "pubmed-longeval", "squality")
ALL = (*TRANSLATION, *ENGLISH_SUMMARIES, "csds-zh", "coco-thumb")


def root():
    folder = os.environ.get("RAPIDGRAM_CORPORA")
    if not folder:
        pytest.skip("RAPIDGRAM_CORPORA is not set")
    return Path(folder)


def systems(corpus):
    return sorted(_outputs(corpus))


def load(corpus, system=None, reference="all"):
    """Return a system's predictions (the first system's by default) and each row's references."""
    path = _outputs(corpus)[system or systems(corpus)[0]]
    if path.suffix == ".jsonl":
        rows = [json.loads(line) for line in _lines(path)]
        return [row["prediction"] for row in rows], [row["references"] for row in rows]
    pattern = "ref.*.txt" if reference == "all" else f"ref.{reference}.txt"
    streams = map(_lines, sorted((root() / corpus).glob(pattern)))
    return _lines(path), [list(row) for row in zip(*streams, strict=True)]


def sample(corpus, rows):
    """Return that many rows of the first system, evenly spread."""
    predictions, references = load(corpus)
    step = max(1, len(predictions) // rows)
    return predictions[::step][:rows], references[::step][:rows]


def texts(corpus):
    """Return every distinct prediction and reference."""
    found = set()
    for system in systems(corpus):
        predictions, references = load(corpus, system)
        found.update(predictions, *references)
    return sorted(found)


def published_scores(corpus):
    """Return the rows of the table that the corpus's makers published, as dicts."""
    return list(csv.DictReader(_lines(root() / corpus / "published-scores.tsv"), delimiter="\t"))


def _outputs(corpus):
    return {path.stem: path for path in (root() / corpus / "sys").iterdir()}


def _lines(path):
    return path.read_bytes().decode().removesuffix("\n").split("\n")
