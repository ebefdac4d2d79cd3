"""Imports point one way, and a metric loads no other metric's code."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "src" / "rapidgram"
KERNELS = [
    *("base", "words", "reading", "counting", "aligning"),
    *("running", "scoring", "grids", "bulk", "showing"),
]
LAYERS = [
    *("_typing", "_terminal", "_unicode", "_rules", "results", "reference"),
    *(f"_kernels.{name}" for name in KERNELS),
    *("metrics", "tokenizing", "diversity", "duplicates", "significance", "alignment"),
    "torchmetrics",
    *("compat", "cli"),
]
SOURCES = [path for path in PACKAGE.rglob("*") if path.suffix in (".py", ".pyi", ".pyx", ".pxd")]
IMPORT = re.compile(r"^ *(?:from (rapidgram\S*) c?import \(?\s*(\w+)|import (rapidgram\S+))", re.M)


def layer_of(module):
    return next((layer for layer in LAYERS if f"{module}.".startswith(f"rapidgram.{layer}.")), None)


def test_each_layer_imports_only_from_those_above_it():
    crossings = set()
    for path in SOURCES:
        importer = layer_of(".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts))
        if importer is None:
            assert path.stem in ("__init__", "__main__"), f"{path} is in no layer"
            continue
        for package, name, module in IMPORT.findall(path.read_text(encoding="utf-8")):
            crossings.add((importer, layer_of(module or f"{package}.{name}")))
    assert ("_kernels.scoring", "_kernels.counting") in crossings
    for importer, imported in crossings:
        if imported is not None:
            assert LAYERS.index(imported) <= LAYERS.index(importer), (importer, imported)
            assert imported != "reference" or importer == "reference"


def test_each_folder_is_small_and_says_what_it_is_for():
    for folder in {path.parent for path in SOURCES if path.parent.name != "_startup"}:
        modules = {path.stem for path in SOURCES if path.parent == folder} - {"__init__"}
        assert len(modules) <= 13, folder
        assert (folder / "__init__.py").read_text(encoding="utf-8").startswith('"""')


@pytest.mark.parametrize("metric", ["Bleu", "Chrf"])
def test_counting_ngrams_loads_no_code_for_subsequences(metric):
    script = f"""
import sys, rapidgram as rg
metric, texts = rg.{metric}(), ["a b"] * 12
metric.score("a", "a"), metric.pairwise(texts, texts), rg.paired_test(metric, texts, texts, texts)
print(*sys.modules)
"""
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "rapidgram._kernels.counting.ngrams" in loaded
    assert [name for name in loaded if re.search("^rapidgram.*(lcs|skips|rouge)", name)] == []
