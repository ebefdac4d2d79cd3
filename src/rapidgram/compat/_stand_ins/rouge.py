"""The stand-in for rouge's scorer."""

from typing import Any

from rapidgram.compat._stand_ins import built_on_demand
from rapidgram.compat._stand_ins._calls import falling_back_with_iterators, shortcut
from rapidgram.compat._stand_ins._classes import stand_in_class

__getattr__ = built_on_demand(__name__)


def build(ours: Any, theirs: Any) -> type:
    # The kernel counts for the original's own metrics, and not for any that a caller has put in.
    measures = {
        metric: ours._MEASURES[ours.AVAILABLE_METRICS[name]]
        for name, metric in theirs.AVAILABLE_METRICS.items()
        if getattr(metric, "__module__", None) == theirs.__module__
    }
    guards = {"_get_scores": shortcut, "_get_avg_scores": shortcut}
    return stand_in_class(
        ours,
        theirs,
        {"get_scores": falling_back_with_iterators, **guards},
        attributes={"_MEASURES": measures},
    )
