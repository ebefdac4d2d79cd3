"""A metric from outside the package, built from the guide, gets all that ours have."""

import pickle
import re
import subprocess
import sys
from fractions import Fraction
from importlib import import_module
from pathlib import Path
from random import Random

import numpy as np
import pytest

import rapidgram as rg

ROOT = Path(__file__).parents[2]
# The same kernel, but wrong about its second statistic.
MISDECLARED = "misdeclared_kernel.pyx"
SETUP = f"""
from Cython.Build import cythonize
from Cython.Compiler import Options
from setuptools import Extension, setup

{re.search(r"Options.buffer_max_dims = .*", (ROOT / "setup.py").read_text())[0]}
headers = [{str(ROOT / "src" / "rapidgram" / "_kernels" / "base")!r}]
extension = Extension("*", ["*.pyx"], include_dirs=headers, extra_compile_args=["-O0"])
setup(py_modules=[], ext_modules=cythonize([extension], include_path=[{str(ROOT / "src")!r}]))
"""


@pytest.fixture(scope="module")
def indel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("indel")
    guide = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    for code, name in re.findall(r"```\w+\n(# (\w+\.pyx?)\n.*?)```", guide, re.DOTALL):
        (folder / name).write_text(code)
    kernel = (folder / "indel_kernel.pyx").read_text()
    (folder / MISDECLARED).write_text(kernel.replace("[COUNT, FRACTION]", "[COUNT, COUNT]"))
    (folder / "setup.py").write_text(SETUP)
    subprocess.run([sys.executable, "setup.py", "-q", "build_ext", "-i"], cwd=folder, check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield import_module("indel")


def texts(count, seed):
    random = Random(seed)
    return [" ".join(random.choices("abcd", k=random.randint(1, 12))) for _ in range(count)]


def by_definition(predictions, references):
    edits = length = 0
    for prediction, several in zip(predictions, references, strict=True):
        sizes = [len(reference.split()) for reference in several]
        recalls = [rg.rouge(prediction, reference)["rougeL"].recall for reference in several]
        edits += min(
            len(prediction.split()) + size - 2 * round(recall * size)
            for size, recall in zip(sizes, recalls, strict=True)
        )
        length += Fraction(sum(sizes) / len(sizes))
    return edits / float(length)


OURS, OTHERS = texts(3000, 0), texts(3000, 1)
REFERENCES = list(zip(texts(3000, 2), texts(3000, 3), texts(3000, 4), strict=True))


def test_every_verb(indel):
    metric = pickle.loads(pickle.dumps(indel.Indel()))
    assert metric.score("a b x", ["a b", "", "a b c d e"]) == (1 / 3.5, 1)
    assert (metric.score("a b", "").score, metric.score("", "").score) == (1, 0)
    rows = [by_definition([ours], [theirs]) for ours, theirs in zip(OURS, REFERENCES, strict=True)]
    assert metric.batch(OURS, REFERENCES, workers=2).tolist() == rows
    assert metric.corpus(OURS, REFERENCES, workers=2).score == by_definition(OURS, REFERENCES)
    matrix = [[by_definition([ours], [[theirs]]) for theirs in OTHERS[:5]] for ours in OURS[:6]]
    assert metric.pairwise(OURS[:6], OTHERS[:5]).tolist() == matrix


def test_totals_of_fractions_merge_exactly_and_pickle_without_the_tokenizer(indel):
    metric = indel.Indel(lambda text: text.split())
    parts = [metric.stats(OURS[start::7], REFERENCES[start::7]) for start in range(7)]
    assert sum(pickle.loads(pickle.dumps(parts))).result() == metric.corpus(OURS, REFERENCES)


def test_padded_ids(indel):
    metric = indel.Indel(None, ignore_ids=[0])
    assert metric.batch(np.array([[1, 2, 0]]), np.array([[1, 2, 3]])).tolist() == [1 / 3]


@pytest.mark.parametrize("method", ["bootstrap", "randomization"])
def test_significance(indel, method):
    metric, copies = indel.Indel(), [several[0] for several in REFERENCES]
    interval = rg.confidence_interval(metric, OURS, REFERENCES, samples=200)
    assert interval.low < interval.score == metric.corpus(OURS, REFERENCES).score < interval.high

    def compared_with(candidate):
        return rg.paired_test(metric, OURS, candidate, REFERENCES, method=method, samples=199)

    assert compared_with(OURS).p_value == 1
    assert compared_with(OTHERS).p_value > 0.05
    assert compared_with(copies) == (interval.score, 0, -interval.score, 1 / 200)


def test_a_fraction_that_is_declared_a_count_is_refused_and_not_truncated(indel, monkeypatch):
    monkeypatch.setattr(indel, "IndelKernel", import_module("misdeclared_kernel").IndelKernel)
    with pytest.raises(ValueError, match="statistic 1 is declared a COUNT"):
        indel.Indel().corpus(["a"], [["a", "a b"]])
