from collections.abc import Hashable
from typing import Any

from rapidgram._kernels.reading.reader import Reader

def tokens_of(reader: Reader, segment: Any) -> list[Hashable]: ...
def split_text(reader: Reader, text: str) -> list[str]: ...
