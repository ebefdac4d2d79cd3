"""The stand-ins for pycocoevalcap's scorers."""

from typing import Any

from rapidgram.compat._stand_ins import built_on_demand
from rapidgram.compat._stand_ins._calls import shortcut, shortcut_with_iterators
from rapidgram.compat._stand_ins._classes import Guard, stand_in_class

__getattr__ = built_on_demand(__name__)


def build(ours: Any, theirs: Any) -> type:
    guards: dict[str, Guard] = {"compute_score": shortcut, "calc_score": shortcut_with_iterators}
    return stand_in_class(ours, theirs, guards, more_steps=["calc_score"])
