from collections.abc import Callable, Collection, Hashable, Sequence
from typing import Any

from rapidgram.compat.nltk.translate._fraction import Fraction as Fraction

type _Tokens = Collection[Hashable]
type _Smoother = Callable[..., Sequence[Any]]

def sentence_bleu(
    references: Collection[_Tokens],
    hypothesis: _Tokens,
    weights: Any = ...,
    smoothing_function: _Smoother | None = None,
    auto_reweigh: bool = False,
) -> Any: ...
def corpus_bleu(
    list_of_references: Collection[Collection[_Tokens]],
    hypotheses: Collection[_Tokens],
    weights: Any = ...,
    smoothing_function: _Smoother | None = None,
    auto_reweigh: bool = False,
) -> Any: ...
def modified_precision(
    references: Collection[_Tokens], hypothesis: _Tokens, n: int
) -> Fraction: ...
def closest_ref_length(references: Collection[_Tokens], hyp_len: int) -> int: ...
def brevity_penalty(closest_ref_len: float, hyp_len: float) -> float: ...

class SmoothingFunction:
    epsilon: float
    alpha: float
    k: float
    def __init__(self, epsilon: float = 0.1, alpha: float = 5, k: float = 5) -> None: ...
    def method0(self, p_n: list[Any], *args: Any, **kwargs: Any) -> list[Any]: ...
    def method1(self, p_n: list[Any], *args: Any, **kwargs: Any) -> list[Any]: ...
    def method2(self, p_n: list[Any], *args: Any, **kwargs: Any) -> list[Any]: ...
    def method3(self, p_n: list[Any], *args: Any, **kwargs: Any) -> list[Any]: ...
    def method4(
        self,
        p_n: list[Any],
        references: Collection[_Tokens],
        hypothesis: _Tokens,
        hyp_len: int | None = None,
        *args: Any,
        **kwargs: Any,
    ) -> list[Any]: ...
    def method5(
        self,
        p_n: list[Any],
        references: Collection[_Tokens],
        hypothesis: _Tokens,
        hyp_len: int | None = None,
        *args: Any,
        **kwargs: Any,
    ) -> list[Any]: ...
    def method6(
        self,
        p_n: list[Any],
        references: Collection[_Tokens],
        hypothesis: _Tokens,
        hyp_len: int | None = None,
        *args: Any,
        **kwargs: Any,
    ) -> list[Any]: ...
    def method7(
        self,
        p_n: list[Any],
        references: Collection[_Tokens],
        hypothesis: _Tokens,
        hyp_len: int | None = None,
        *args: Any,
        **kwargs: Any,
    ) -> list[Any]: ...
