"""Stand-ins for evaluate's metrics.

The originals live on a hub, so a refused call cannot be repeated on them. It is repeated on what
they are made of instead: the installed datasets, sacrebleu and rouge-score.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from rapidgram.compat._stand_ins import built_on_demand
from rapidgram.compat._stand_ins._calls import (
    Function,
    WouldDiffer,
    dressed_as,
    falling_back_with_iterators,
)
from rapidgram.compat.evaluate import EvaluationModule, _metrics

__getattr__ = built_on_demand(__name__)


def build(ours: Function, theirs: Function) -> Function:
    def load(*args: Any, **kwargs: Any) -> Any:
        metric = ours(*args, **kwargs)
        patched = _PATCHED.get(type(metric))
        return metric if patched is None else patched(metric.seed)

    return dressed_as(theirs, load)


def _add_uniform_rows(
    self: EvaluationModule, *, predictions: Any = None, references: Any = None, **inputs: Any
) -> None:
    rows = () if hasattr(references, "__next__") else references
    if len({isinstance(row, str) for row in rows}) > 1:
        raise WouldDiffer  # The original reads every row as it reads the first.
    EvaluationModule.add_batch(self, predictions=predictions, references=references, **inputs)


def _add_converted_rows(
    self: EvaluationModule, *, predictions: Any = None, references: Any = None, **inputs: Any
) -> None:
    if _starts_with_text(predictions, references):
        try:
            predictions, references = _as_stored(predictions, references)
        except TypeError as error:
            raise ValueError(str(error)) from error
    EvaluationModule.add_batch(self, predictions=predictions, references=references, **inputs)


def _as_stored(predictions: Any, references: Any) -> tuple[list[Any], list[Any]]:
    """The original keeps its rows as Arrow text. What that makes of a number is up to datasets."""
    datasets, arrow = import_module("datasets"), import_module("pyarrow")
    text = datasets.Value("string")
    row = text if isinstance(references[0], str) else datasets.Sequence(text)
    features = datasets.Features(predictions=text, references=row)
    stream = arrow.BufferOutputStream()
    writer = datasets.arrow_writer.ArrowWriter(features=features, stream=stream)
    columns = {"predictions": predictions, "references": references}
    writer.write_batch(features.encode_batch(columns))
    writer.finalize()
    table = arrow.ipc.open_stream(stream.getvalue()).read_all()
    return table["predictions"].to_pylist(), table["references"].to_pylist()


def _starts_with_text(predictions: Any, references: Any) -> bool:
    """The original checks no more than this."""
    try:
        prediction = predictions[0]
        reference = next((entry for entry in references[0] if entry is not None), "")
    except TypeError, LookupError:
        return False
    return isinstance(prediction, str) and isinstance(reference, (str, list))


_add_rows = falling_back_with_iterators(_add_uniform_rows, _add_converted_rows)


class _Patched(EvaluationModule):
    def add_batch(self, *, predictions: Any = None, references: Any = None, **inputs: Any) -> None:
        _add_rows(self, predictions=predictions, references=references, **inputs)

    def _module(self, name: str) -> Any:
        is_installed = find_spec(name.partition(".")[0]) is not None
        return import_module(name) if is_installed else super()._module(name)


class Bleu(_Patched, _metrics.Bleu):
    pass


class ChrF(_Patched, _metrics.ChrF):
    pass


class Rouge(_Patched, _metrics.Rouge):
    pass


class Sacrebleu(_Patched, _metrics.Sacrebleu):
    pass


class Ter(_Patched, _metrics.Ter):
    pass


_PATCHED = {patched.__bases__[1]: patched for patched in (Bleu, ChrF, Rouge, Sacrebleu, Ter)}
