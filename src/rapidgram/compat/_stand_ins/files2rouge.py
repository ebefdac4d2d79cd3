"""The stand-in for files2rouge's ``run``, which its command calls too."""

import inspect
import json
from importlib import import_module
from typing import Any

from rapidgram.compat._stand_ins import built_on_demand
from rapidgram.compat._stand_ins._calls import Function, falling_back_if, has_perl
from rapidgram.compat._stand_ins._installed_script import require_usual

__getattr__ = built_on_demand(__name__)


def build(ours: Function, theirs: Function) -> Function:
    signature = inspect.signature(theirs)
    if "ignore_empty_summary" not in signature.parameters:
        return theirs  # Earlier revisions share the version number, but read the files differently.

    def run(*args: Any, **kwargs: Any) -> Any:
        # The parameters' order has changed too.
        call = signature.bind(*args, **kwargs)
        call.apply_defaults()
        require_usual(_setting("ROUGE_path") or "", _setting("ROUGE_data"))
        return ours(**call.arguments, data_folder=_setting("ROUGE_data"))

    return falling_back_if(lambda *_, **__: _setting("ROUGE_data") and has_perl(), run, theirs)


def _setting(name: str) -> Any:
    try:
        with open(import_module("files2rouge.settings").Settings().path, "rb") as file:
            return json.load(file).get(name)
    except OSError, ValueError:
        return None
