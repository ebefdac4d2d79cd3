"""BLEU-1 to BLEU-4, as captioning papers report them."""

from typing import Any

from rapidgram._kernels.reading.reader import Reader
from rapidgram._rules.options import LINEAR_LIMIT
from rapidgram.compat._originals import hand_over
from rapidgram.compat.pycocoevalcap._captions import Captions, rows_of
from rapidgram.compat.pycocoevalcap._kernel import BleuScores, smoothed_ratio

_ORDERS = 4
_KERNEL = BleuScores(Reader("whitespace", LINEAR_LIMIT), _ORDERS)

__getattr__ = hand_over(__name__)


class Bleu:
    """Scores tokenized captions for each highest order from 1 to `n`."""

    def __init__(self, n: int = _ORDERS) -> None:
        self._n = n

    def compute_score(
        self, gts: Captions, res: Captions, verbose: int = 1
    ) -> tuple[list[float], list[list[float]]]:
        """Return each order's corpus score, and each order's list of the images' scores.

        `verbose` prints the corpus's counts and, above 1, each image's.
        """
        if self._n not in range(_ORDERS + 1):
            raise IndexError(f"n must be at most {_ORDERS}, not {self._n}")
        predictions, references = rows_of(gts, res)
        statistics = _KERNEL.statistics(predictions, references)
        totals = statistics.sum(axis=0, keepdims=True)
        if verbose > 1:
            for row, texts in zip(statistics, references, strict=True):
                counts = _named(row, _ORDERS)
                closest = counts.pop("reflen")
                print({"reflen": [len(text.split()) for text in texts], **counts}, closest)
        if verbose > 0:
            print(_named(totals[0], self._n))
            print("ratio:", smoothed_ratio(*totals[0, :2]))
        corpus, images = (_KERNEL.scores_of(each)[: self._n] for each in (totals, statistics))
        return corpus[:, 0].tolist(), images.tolist()

    def method(self) -> str:
        return "Bleu"


def _named(statistics: Any, orders: int) -> dict[str, Any]:
    length, closest, *counts = map(int, statistics)
    matches, ngrams = counts[:orders], counts[_ORDERS:][:orders]
    return {"testlen": length, "reflen": closest, "guess": ngrams, "correct": matches}
