"""The order of ``PerlRouge``'s rows and references, which is the file system's.

The script's averages come from a bootstrap, so their last digits depend on that order.
"""

import glob
import os
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

Folder = str | os.PathLike[str]


def paired_files(hypothesis_dir: Folder, reference_dir: Folder) -> Iterator[tuple[int, list[str]]]:
    """Yield each row's number, and the paths of its hypothesis and then of its references."""
    by_stem = defaultdict(list)
    for path in glob.glob(os.path.join(reference_dir, "*")):
        parts = os.path.normcase(os.path.basename(path)).split(".")
        for count in range(1, len(parts)):
            by_stem[".".join(parts[:count])].append(path)

    for number, path in enumerate(glob.glob(os.path.join(hypothesis_dir, "*")), 1):
        if os.path.isfile(path):
            stem = os.path.splitext(os.path.basename(path))[0]
            pattern = os.path.join(reference_dir, f"{stem}.*")
            is_literal = glob.escape(stem) == stem
            found = by_stem[os.path.normcase(stem)] if is_literal else glob.glob(pattern)
            references = list(filter(os.path.isfile, found))
            if not references:
                raise RuntimeError(f"{path} has no reference: no file matches {pattern}")
            yield number, [path, *references]


def listed_order(names: list[str], near: Folder | None) -> list[str]:
    """Return the names as a new folder in that place would list them, having made them in order.

    Only the file system knows, so this makes empty files. Where it cannot, the order is kept.
    """
    if len(names) < 2 or near is None:
        return names
    place = Path(near).absolute()
    existing = next(filter(os.path.isdir, [place, *place.parents]), None)
    try:
        with tempfile.TemporaryDirectory(prefix=".rouge-order-", dir=existing) as folder:
            for name in names:
                os.close(os.open(os.path.join(folder, name), os.O_CREAT | os.O_WRONLY, 0o600))
            made = set(names)
            return [name for name in os.listdir(folder) if name in made]
    except OSError:
        return names
