"""Finds a metric by its name on the hub."""

from typing import Any

from rapidgram.compat._originals import import_original
from rapidgram.compat._patching import unpatched
from rapidgram.compat.evaluate._metrics import Bleu, ChrF, Rouge, Sacrebleu, Ter

_METRICS = {"bleu": Bleu, "chrf": ChrF, "rouge": Rouge, "sacrebleu": Sacrebleu, "ter": Ter}


def load(
    path: str,
    config_name: str | None = None,
    module_type: str | None = None,
    process_id: int = 0,
    num_process: int = 1,
    *args: Any,
    **options: Any,
) -> Any:
    """Return a metric. Of the options, ours use ``seed``; the rest concern files and downloads.

    Any other metric, or one that gathers from several processes, is the installed evaluate's.
    """
    metric = _METRICS.get(str(path).removeprefix("evaluate-metric/"))
    if metric is not None and module_type in (None, "metric") and num_process == 1:
        return metric(options.get("seed"))
    wanted = f"evaluate.load({path!r}, num_process={num_process})"
    original = unpatched(import_original("evaluate", wanted).load)
    return original(path, config_name, module_type, process_id, num_process, *args, **options)
