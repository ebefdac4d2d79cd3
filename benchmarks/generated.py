"""Seeded text whose words follow Zipf's law, for when there is no corpus or it is too small."""

from dataclasses import dataclass
from string import ascii_lowercase

import numpy as np

VOCABULARY_SIZE = 30_000
SHARE_OF_WORDS_KEPT = 0.65
WORDS_A_LINE = 18


@dataclass(frozen=True)
class Script:
    letters: str
    longest_word: int = 10
    space: str = " "
    comma: str = ","
    stop: str = "."


def _code_points(first: int, last: int) -> str:
    return "".join(map(chr, range(first, last + 1)))


ENGLISH = Script(ascii_lowercase)
GERMAN = Script(ascii_lowercase * 3 + "äöüß", longest_word=14)
RUSSIAN = Script(_code_points(0x430, 0x44F), longest_word=12)
HINDI = Script(_code_points(0x915, 0x928), longest_word=7, stop="।")
CHINESE = Script(_code_points(0x4E00, 0x59FF), longest_word=2, space="", comma="，", stop="。")


class Writer:
    """Writes texts in one script. Predictions share about two words in three with references."""

    def __init__(self, script: Script = ENGLISH, seed: int = 0) -> None:
        self._script = script
        self._random = np.random.default_rng(seed)
        ranks = np.arange(1, VOCABULARY_SIZE + 1)
        self._frequencies = 1 / ranks / (1 / ranks).sum()
        self._words = np.array([self._word(rank) for rank in ranks.tolist()], dtype=object)

    def texts(self, count: int, words: int) -> list[str]:
        """Unrelated texts of `words` words on average."""
        lengths = self._lengths(count, words)
        return self._spell(self._draw(lengths.sum()), lengths)

    def versions(self, count: int, words: int, versions: int = 2) -> list[list[str]]:
        """One list of texts, then rewordings of it, row for row."""
        lengths = self._lengths(count, words)
        source = self._draw(lengths.sum())
        rewordings = [self._reword(source) for _ in range(versions - 1)]
        return [self._spell(ids, lengths) for ids in (source, *rewordings)]

    def long_pair(self, words: int) -> list[str]:
        """Two related texts of exactly `words` words."""
        source = self._draw(words)
        return [self._text(self._words[ids].tolist()) for ids in (source, self._reword(source))]

    def _word(self, rank: int) -> str:
        letters = self._script.letters
        # Frequent words are short.
        length = min(2 + rank.bit_length() // 3 + rank % 4, self._script.longest_word)
        word = "".join(letters[i] for i in self._random.integers(len(letters), size=length))
        return word + self._script.comma if rank % 17 == 0 else word

    def _lengths(self, count: int, words: int) -> np.ndarray:
        return self._random.integers(words - words // 2, words + words // 2 + 1, size=count)

    def _draw(self, count: int) -> np.ndarray:
        return self._random.choice(VOCABULARY_SIZE, size=count, p=self._frequencies)

    def _reword(self, ids: np.ndarray) -> np.ndarray:
        kept = self._random.random(len(ids)) < SHARE_OF_WORDS_KEPT
        return np.where(kept, ids, self._draw(len(ids)))

    def _spell(self, ids: np.ndarray, lengths: np.ndarray) -> list[str]:
        rows = np.split(ids, np.cumsum(lengths)[:-1])
        return [self._text(self._words[row].tolist()) for row in rows]

    def _text(self, words: list[str]) -> str:
        step = WORDS_A_LINE if len(words) > 2 * WORDS_A_LINE else len(words)
        lines = (self._script.space.join(words[i : i + step]) for i in range(0, len(words), step))
        return "\n".join(line.capitalize() + self._script.stop for line in lines)
