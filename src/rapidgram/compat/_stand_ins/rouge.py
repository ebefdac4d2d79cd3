"""The stand-ins for the scorers of rouge and of py-rouge, which has the same import name."""

from typing import Any

from rapidgram.compat._stand_ins import built_on_demand
from rapidgram.compat._stand_ins._calls import WouldDiffer, falling_back_with_iterators, shortcut
from rapidgram.compat._stand_ins._classes import stand_in_class

__getattr__ = built_on_demand(__name__)


def build(ours: Any, theirs: Any) -> type:
    if ours.__module__.endswith("py_rouge.rouge"):
        return _for_py_rouge(ours, theirs)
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


def _for_py_rouge(ours: Any, theirs: Any) -> type:
    def get_scores(self: Any, *args: Any, **kwargs: Any) -> Any:
        # Every scorer stems as the first one did, whatever its own options say.
        mode = "ORIGINAL_ALGORITHM" if self.ensure_compatibility else "NLTK_EXTENSIONS"
        if self.stemming and getattr(self.STEMMER, "mode", None) != mode:
            raise WouldDiffer
        return ours.get_scores(self, *args, **kwargs)

    return stand_in_class(
        ours,
        theirs,
        {"get_scores": shortcut},
        attempts={"get_scores": get_scores},
        state=["STEMMER", "WORDNET_KEY_VALUE"],
    )
