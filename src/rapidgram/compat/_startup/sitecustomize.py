"""Patches a new interpreter as it starts. ``patch()`` puts this folder on PYTHONPATH."""

import os
import sys
from importlib.util import find_spec, module_from_spec


def _run_hidden_sitecustomize() -> None:
    """Run the module of this name that would have been found without this folder."""
    folder = os.path.dirname(__file__)
    sys.path[:] = [entry for entry in sys.path if entry != folder]
    ours = sys.modules.pop(__name__)
    spec = find_spec(__name__)
    if spec is None or spec.loader is None:
        sys.modules[__name__] = ours
    else:
        hidden = sys.modules[__name__] = module_from_spec(spec)
        spec.loader.exec_module(hidden)


if __name__ == "sitecustomize":
    # A child may be another Python, or another environment, with no rapidgram.
    if find_spec("rapidgram") is not None:
        from rapidgram.compat._patching import patch  # The public one also builds a report.

        patch()
    _run_hidden_sitecustomize()
