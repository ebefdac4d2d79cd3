"""The two implementations offer the same calls, and really are two."""

import inspect
import pkgutil
import subprocess
import sys
from importlib import import_module
from importlib.machinery import EXTENSION_SUFFIXES

import pytest

import rapidgram
from rapidgram import reference


def parameters(function):
    found = inspect.signature(function).parameters.values()
    return [(each.name, each.kind, each.default) for each in found]


def public_names(value):
    return {name for name in dir(value) if not name.startswith("_")}


def modules_loaded_by(code):
    """Return the files of the package that a fresh interpreter loads to run the code."""
    report = "for name, m in list(sys.modules.items()): 'rapidgram' in name and print(m.__file__)"
    command = [sys.executable, "-c", f"import sys\n{code}\n{report}"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()


@pytest.mark.parametrize("name", reference.__all__)
def test_same_names_and_signatures(name):
    assert name in rapidgram.__all__
    assert parameters(getattr(rapidgram, name)) == parameters(getattr(reference, name))


@pytest.mark.parametrize("name", ["Bleu", "Rouge", "Chrf", "Ter", "Cider"])
def test_same_attributes_and_verbs(name):
    arguments = [["a", "b"]] if name == "Cider" else []
    compiled, plain = (getattr(each, name)(*arguments) for each in (rapidgram, reference))
    assert public_names(compiled) == public_names(plain)
    assert compiled.signature == plain.signature
    for verb in ("score", "batch", "columns", "corpus", "stats", "pairwise"):
        assert parameters(getattr(compiled, verb)) == parameters(getattr(plain, verb))


def test_no_annotation_keeps_a_signature_from_being_read():
    names = [each.name for each in pkgutil.walk_packages(rapidgram.__path__, "rapidgram.")]
    modules = [import_module(x) for x in names if "._" not in x and x != "rapidgram.torchmetrics"]
    members = [member for module in modules for member in vars(module).values()]
    members += [x for kind in filter(inspect.isclass, members) for x in vars(kind).values()]
    ours = [x for x in members if inspect.isfunction(x) and x.__module__.startswith("rapidgram")]
    assert rapidgram.compat.patch in ours
    for function in ours:
        inspect.signature(function)  # It evaluates them, unless they are kept as strings.


@pytest.mark.parametrize(("module", "compiled"), [("rapidgram", True), (reference.__name__, False)])
def test_only_the_compiled_api_loads_the_extension(module, compiled):
    files = modules_loaded_by(f"import {module} as rg; rg.rouge('a', 'a')")
    assert any(file.endswith(tuple(EXTENSION_SUFFIXES)) for file in files) is compiled
