from collections.abc import Callable, Collection, Iterable
from typing import Any, final

from typing_extensions import Self, disjoint_base

from rapidgram._kernels.tokenizer import Tokenizer

@disjoint_base
class Sentences:
    def __new__(cls, sentences: Iterable[Any]) -> Self: ...
    @property
    def sentences(self) -> tuple[Any, ...]: ...

@final
class Reader:
    def __new__(
        cls,
        tokenizer: str | Tokenizer | Callable[[str], Any] | None,
        limit: int,
        *,
        lowercase: bool = False,
        normalize: bool = False,
        stem: bool = False,
        reads_lines: bool = False,
        end_id: int | None = None,
        ignore_ids: Collection[int] = (),
        collection_name: str = "predictions",
    ) -> Self: ...
