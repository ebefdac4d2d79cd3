"""CIDEr-D's options, and the references that fix its document frequencies."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from rapidgram._rules import checks, inputs
from rapidgram._rules.errors import Place
from rapidgram._rules.options import BIT_PARALLEL_LIMIT, Tokenizer, TokenOptions, token_options
from rapidgram._typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any

MIN_SIGMA = 1e-100  # Its square must not be 0.


class CiderOptions(TokenOptions):
    _name = "cider"
    token_limit = BIT_PARALLEL_LIMIT
    sigma: float
    lowercase: bool
    _digest = ""

    def __init__(
        self,
        references: Any,
        sigma: float = 6.0,
        lowercase: bool = False,
        tokenizer: Tokenizer = "words",
        *,
        normalize: bool = True,
        end_id: int | Iterable[int] | None = None,
        ignore_ids: Iterable[int] | None = None,
    ) -> None:
        options = {
            "sigma": checks.real("sigma", sigma, MIN_SIGMA),
            "lowercase": checks.flag("lowercase", lowercase),
            **token_options(tokenizer, normalize, end_id, ignore_ids),
        }
        # A copy in another process counts these again, which is as quick as loading the counts.
        self._documents = _snapshot(references, takes_text=tokenizer is not None)
        if len(self._documents) < 2:
            raise too_few_documents("pass it the references of a whole data set")
        self._freeze(**options)

    def _settings(self) -> dict[str, Any]:
        if not self._digest:
            plain = _stripped if self.tokenizer is not None else self._token_lister()
            self._digest = _digest(map(plain, row) for row in self._documents)
        return self._options | {"documents": len(self._documents), "frequencies": self._digest}

    def _token_lister(self) -> Callable[[Any], list[Any]]:
        """Return what makes a list of ready-made tokens, without their padding."""
        raise NotImplementedError


def _stripped(text: str | None) -> str:
    return str.strip(text or "")


def too_few_documents(advice: str) -> ValueError:
    return ValueError(
        "CIDEr-D weighs an n-gram by how few rows' references hold it, so with fewer than two "
        f"rows every weight is 0: {advice}"
    )


def one_call_rows(predictions: Any, references: Any) -> tuple[Any, Any]:
    """Return the rows of ``cider``, whose references are read twice."""
    if not isinstance(predictions, str):
        predictions, references = inputs.paired_rows(predictions, references)
    if isinstance(predictions, str) or len(predictions) < 2:
        raise too_few_documents(
            "build rg.Cider(references) from a whole data set, and score with it"
        )
    return predictions, references


def _snapshot(references: Any, takes_text: bool) -> Any:
    """Copy all that the caller could change later, or that can be read only once."""
    rows = inputs.as_rows(references, "references")
    if inputs.is_id_array(rows):
        return (rows[:, None] if rows.ndim == 2 else rows).copy()
    if takes_text:
        return tuple(
            tuple(row if type(row) is list else inputs.text_references(row, Place("references", i)))
            for i, row in enumerate(rows)
        )
    return tuple(_token_row(row, Place("references", i)) for i, row in enumerate(rows))


def _token_row(row: Any, place: Place) -> Any:
    several = inputs.token_references(row, place)
    if inputs.is_id_array(several):
        return several.copy()
    segments: Iterable[Any] = (
        () if each is None else inputs.as_tokens(each, place.replace(reference=index))
        for index, each in enumerate(several)
    )
    return tuple(each.copy() if inputs.is_id_array(each) else tuple(each) for each in segments)


def _digest(rows: Iterable[Iterable[Any]]) -> str:
    """Neither the order of the rows, nor that of a row's references, nor a blank one matters."""
    from hashlib import blake2s

    lines = sorted("".join(sorted(map(repr, filter(None, row)))) for row in rows)
    return blake2s("\n".join(lines).encode(), digest_size=6).hexdigest()
