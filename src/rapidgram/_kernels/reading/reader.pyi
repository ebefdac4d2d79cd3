from collections.abc import Callable, Collection, Iterable
from typing import Any, Self, final

from typing_extensions import disjoint_base

from rapidgram._kernels.words.stemmer import Stemmer
from rapidgram._kernels.words.tokenizer import Tokenizer

@disjoint_base
class Sentences:
    def __new__(cls, sentences: Iterable[Any]) -> Self: ...

@final
class Reader:
    def __new__(
        cls,
        tokenizer: str | Tokenizer | Callable[[str], Any] | None,
        limit: int,
        *,
        lowercase: bool = False,
        normalize: bool = False,
        stem: bool | Stemmer | None = False,
        skips_blanks: bool = False,
        sentences: str | Callable[[str], Iterable[str]] | None = None,
        end_ids: Collection[int] = (),
        ignore_ids: Collection[int] | None = None,
        rewrite_reference: Callable[[str], str] | None = None,
        number_token: Callable[[Any], int | None] | None = None,
    ) -> Self: ...
    def divide(self, segment: Any) -> list[Any]: ...
