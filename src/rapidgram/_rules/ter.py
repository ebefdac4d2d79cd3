"""TER's options."""

from collections.abc import Iterable

from rapidgram._rules import checks
from rapidgram._rules.options import QUADRATIC_LIMIT, Tokenizer, TokenOptions, token_options


class TerOptions(TokenOptions):
    _name = "ter"
    token_limit = QUADRATIC_LIMIT  # The search is linear, but may pass over the text 3,000 times.
    lowercase: bool

    def __init__(
        self,
        lowercase: bool = True,
        tokenizer: Tokenizer = "whitespace-unspaced",
        *,
        normalize: bool = True,
        end_id: int | Iterable[int] | None = None,
        ignore_ids: Iterable[int] | None = None,
    ) -> None:
        self._freeze(
            lowercase=checks.flag("lowercase", lowercase),
            **token_options(tokenizer, normalize, end_id, ignore_ids),
        )
