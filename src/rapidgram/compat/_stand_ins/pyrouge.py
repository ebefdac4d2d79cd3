"""The stand-in for pyrouge's scorer.

It replaces the script, and lets the original write its copies and its configuration. Programs read
and delete those folders, and forks that share a version number differ in the flags that they pass.
"""

import os
from typing import Any

from rapidgram.compat._stand_ins import built_on_demand
from rapidgram.compat._stand_ins._calls import Function, falling_back, falling_back_if, has_perl
from rapidgram.compat._stand_ins._classes import stand_in_class
from rapidgram.compat._stand_ins._installed_script import require_usual
from rapidgram.compat.rouge155._script.command import output_of
from rapidgram.compat.rouge155._script.options import parse_as_script

__getattr__ = built_on_demand(__name__)


class _WithoutScript:
    """The methods that are tried first. The drop-in's own keep their state in another way."""

    def evaluate(self: Any, system_id: Any = 1, rouge_args: str | None = None) -> str:
        self.write_config(system_id=system_id)
        options = parse_as_script(["-a", *self._Rouge155__get_options(rouge_args)])
        if os.access(self._bin_path, os.X_OK):
            require_usual(self._bin_path, options.data_folder)
        return output_of(options)


def build(ours: Any, theirs: Any) -> type:
    def set_rouge_dir(self: Any, home_dir: Any = None) -> None:
        try:
            # The original would save a wrong folder in the user's settings before it failed.
            if not home_dir or os.path.exists(_script_in(home_dir)):
                theirs._Rouge155__set_rouge_dir(self, home_dir)
                return
        except Exception as error:
            # It raises a bare Exception for a folder that has gone.
            if type(error) is not Exception and not isinstance(error, OSError):
                raise
        self._home_dir = home_dir or os.curdir
        self._bin_path = _script_in(self._home_dir)
        self._data_dir = os.path.join(self._home_dir, "data")

    def settings_path(self: Any) -> Any:
        try:
            return theirs._Rouge155__get_config_path(self)
        except OSError:  # The home folder cannot be written.
            return ""

    def if_script_runs(attempt: Function, original: Function) -> Function:
        return falling_back_if(
            lambda self, *_, **__: os.access(self._bin_path, os.X_OK) and has_perl(),
            attempt,
            original,
        )

    attributes: dict[str, Any] = {
        "_Rouge155__set_rouge_dir": set_rouge_dir,
        "_Rouge155__get_config_path": settings_path,
    }
    if theirs.write_config_static.__module__ == theirs.__module__:
        quicker = falling_back(ours.write_config_static, theirs.write_config_static)
        attributes["write_config_static"] = staticmethod(quicker)
    return stand_in_class(
        _WithoutScript, theirs, {"evaluate": if_script_runs}, attributes=attributes
    )


def _script_in(folder: Any) -> str:
    return os.path.join(folder, "ROUGE-1.5.5.pl")
