"""chrF's options."""

from rapidgram._rules import checks
from rapidgram._rules.options import MAX_ORDER, Options


class ChrfOptions(Options):
    _name = "chrf"
    char_order: int
    word_order: int
    beta: float
    lowercase: bool
    normalize: bool

    def __init__(
        self,
        char_order: int = 6,
        word_order: int = 0,
        beta: float = 2,
        lowercase: bool = False,
        *,
        normalize: bool = True,
    ) -> None:
        if char_order == 0 and word_order == 0:
            raise ValueError("char_order and word_order are both 0: there is nothing to count")
        self._freeze(
            char_order=checks.integer("char_order", char_order, 0, MAX_ORDER),
            word_order=checks.integer("word_order", word_order, 0, MAX_ORDER),
            beta=checks.real("beta", beta, 0),
            lowercase=checks.flag("lowercase", lowercase),
            normalize=checks.flag("normalize", normalize),
        )
