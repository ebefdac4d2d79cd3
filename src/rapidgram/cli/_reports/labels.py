"""Short names for the systems in a table."""

import os
import re
from collections.abc import Iterator, Sequence


def short_labels(names: Sequence[str]) -> list[str]:
    """Return the fewest neighbouring parts of each path that no other has: the last, on a tie."""
    spans = [list(_spans(name)) for name in names]
    labels = []
    for index, own in enumerate(spans):
        taken = {span for other in (*spans[:index], *spans[index + 1 :]) for span in other}
        labels.append(next((span for span in own if span not in taken), names[index]))
    return labels


def _spans(name: str) -> Iterator[str]:
    parts = list(re.finditer(f"[^/{re.escape(os.sep)}]+", name))
    for size in range(1, len(parts) + 1):
        for first, last in reversed(list(zip(parts, parts[size - 1 :], strict=False))):
            yield name[first.start() : last.end()]
