"""The stand-in for rouge-metric's scorer."""

from typing import Any

from rapidgram.compat._stand_ins import built_on_demand
from rapidgram.compat._stand_ins._calls import WouldDiffer, falling_back_with_iterators
from rapidgram.compat._stand_ins._classes import stand_in_class

__getattr__ = built_on_demand(__name__)


def build(ours: Any, theirs: Any) -> type:
    def score(self: Any, *args: Any) -> Any:
        if self.rouge_w and not isinstance(self.rouge_w_weight, float):
            raise WouldDiffer  # The original computes in the weight's own type.
        return ours._score(self, *args)

    return stand_in_class(
        ours,
        theirs,
        dict.fromkeys(["evaluate", "evaluate_tokenized"], falling_back_with_iterators),
        attributes={"_score": score},
        more_steps=["evaluate_tokenized"],
    )
