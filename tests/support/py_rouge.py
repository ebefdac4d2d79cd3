"""Loads py-rouge from the folder that RAPIDGRAM_PY_ROUGE names, without what it downloads."""

import importlib.util
import os
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import nltk

FOLDER = os.environ.get("RAPIDGRAM_PY_ROUGE")


def split_at_bars(text):
    """Stands in for Punkt."""
    return text.split("|")


def load():
    """Return a fresh copy of its module, which remembers the first scorer's choice of stemmer."""
    folder = Path(FOLDER, "rouge")
    spec = importlib.util.spec_from_file_location("original_py_rouge", folder / "rouge.py")
    module = importlib.util.module_from_spec(spec)
    resources = SimpleNamespace(resource_filename=lambda _, name: str(folder / name))
    with mock.patch.dict(sys.modules, pkg_resources=resources):
        spec.loader.exec_module(module)
    module.nltk = SimpleNamespace(
        stem=nltk.stem,
        sent_tokenize=lambda text, language=None: split_at_bars(text),
        word_tokenize=lambda text, language=None: nltk.word_tokenize(text, preserve_line=True),
    )
    return module
