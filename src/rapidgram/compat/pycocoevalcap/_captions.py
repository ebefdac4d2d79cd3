"""The two dicts that each scorer takes, as rows."""

from collections.abc import Mapping
from itertools import chain
from typing import Any

from rapidgram.compat._not_text import not_text

Captions = Mapping[Any, list[str]]


def rows_of(gts: Captions, res: Captions) -> tuple[list[str], list[list[str]]]:
    """Return each image's one prediction and its references, in the order of ``gts``."""
    if gts.keys() != res.keys():
        image = next(iter(gts.keys() ^ res.keys()))
        raise AssertionError(f"gts and res must have the same keys, but only one has {image!r}")
    predictions, references = [], []
    for image, theirs in gts.items():
        ours = res[image]
        if type(ours) is not list or len(ours) != 1:
            raise AssertionError(f"res[{image!r}] must be a list of one caption, not {ours!r}")
        if type(theirs) is not list or not theirs:
            raise AssertionError(f"gts[{image!r}] must be a list of captions, not {theirs!r}")
        predictions += ours
        references.append(theirs)
    if not {*map(type, chain(predictions, *references))} <= {str}:
        _refuse_other_types(gts, res)
    return predictions, references


def _refuse_other_types(gts: Captions, res: Captions) -> None:
    for name, captions in (("res", res), ("gts", gts)):
        for image, texts in captions.items():
            for index, text in enumerate(texts):
                if not isinstance(text, str):
                    raise not_text(text, f"{name}[{image!r}]", index)
