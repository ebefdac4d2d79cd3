"""The stand-ins for rouge-metric's scorers."""

from importlib import import_module
from typing import Any

from rapidgram.compat._stand_ins import built_on_demand
from rapidgram.compat._stand_ins._calls import (
    Function,
    WouldDiffer,
    dressed_as,
    falling_back,
    falling_back_if,
    falling_back_with_iterators,
    has_perl,
)
from rapidgram.compat._stand_ins._classes import stand_in_class
from rapidgram.compat._stand_ins._installed_script import require_usual

__getattr__ = built_on_demand(__name__)


def build(ours: Any, theirs: Any) -> type:
    return (_perl_rouge if theirs.__name__ == "PerlRouge" else _py_rouge)(ours, theirs)


def _perl_rouge(ours: Any, theirs: Any) -> type:
    commands = import_module("rouge_metric.perl_cmd")

    def guard(attempt: Function, original: Function) -> Function:
        def with_table(*args: Any, **kwargs: Any) -> Any:
            commands.create_wordnet_db()  # The original's constructor would have.
            return original(*args, **kwargs)

        def unless_steps_differ(self: Any, *args: Any, **kwargs: Any) -> Any:
            if self._has_own_steps:
                return with_table(self, *args, **kwargs)
            require_usual(commands.ROUGE_EXEC, commands.ROUGE_DATA_HOME)
            return attempt(self, *args, **kwargs)

        return falling_back_if(
            lambda self, *_, **__: not self._has_own_steps and has_perl(),
            unless_steps_differ,
            dressed_as(original, with_table),
        )

    return stand_in_class(
        ours,
        theirs,
        {"__init__": falling_back, "evaluate": guard, "evaluate_from_files": guard},
        attributes={"_data_folder": property(lambda self: commands.ROUGE_DATA_HOME)},
        more_steps=["evaluate_from_files"],
    )


def _py_rouge(ours: Any, theirs: Any) -> type:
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
