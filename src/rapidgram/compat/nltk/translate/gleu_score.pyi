from collections.abc import Hashable, Iterable, Sequence

type _Tokens = Iterable[Hashable]

def sentence_gleu(
    references: Iterable[_Tokens], hypothesis: _Tokens, min_len: int = 1, max_len: int = 4
) -> float: ...
def corpus_gleu(
    list_of_references: Sequence[Iterable[_Tokens]],
    hypotheses: Sequence[_Tokens],
    min_len: int = 1,
    max_len: int = 4,
) -> float: ...
def pooled_counts(
    references: Iterable[_Tokens], hypothesis: _Tokens, min_len: int, max_len: int
) -> tuple[float, float]: ...
