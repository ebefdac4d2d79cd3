from collections.abc import Mapping
from typing import final

@final
class Stemmer:
    def __new__(cls, rules: str | None, table: Mapping[str, str] = ...) -> Stemmer: ...
    def stem_word(self, token: str) -> str: ...

USUAL_STEMMER: Stemmer
