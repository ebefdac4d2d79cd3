"""Pairs the files of two folders by pyrouge's filename patterns."""

import os
import re
from collections import defaultdict

Folder = str | os.PathLike[str]
_PLACEHOLDER = "#ID#"


def pair_files(
    system_dir: Folder, system_pattern: str, model_dir: Folder, model_pattern: str
) -> list[tuple[str, list[str]]]:
    """Return each system file's name with its references' names, all sorted as strings."""
    ids = _ids_by_name(system_dir, re.compile(system_pattern))
    models = sorted(os.listdir(model_dir))
    # Trying every name for every id takes minutes on a whole test set.
    plain_ids = set(filter(str.isalnum, ids.values())) if _spells_out_id(model_pattern) else set()
    containing = _names_containing(plain_ids, models)
    pairs = []
    for name, document in ids.items():
        pattern = re.compile(model_pattern.replace(_PLACEHOLDER, document))
        candidates = containing[document] if document in plain_ids else models
        references = list(filter(pattern.match, candidates))
        if not references:
            raise FileNotFoundError(
                f"{os.path.join(system_dir, name)} has no reference: "
                f"no file in {model_dir} matches {pattern.pattern}"
            )
        pairs.append((name, references))
    return pairs


def _ids_by_name(folder: Folder, pattern: re.Pattern[str]) -> dict[str, str]:
    matches = list(filter(None, map(pattern.match, sorted(os.listdir(folder)))))
    if not matches:
        raise FileNotFoundError(f"no file in {folder} matches {pattern.pattern}")
    if not pattern.groups or any(match[1] is None for match in matches):
        raise ValueError(f"the first group of {pattern.pattern} must capture the document's id")
    return {match.string: match[1] for match in matches}


def _spells_out_id(pattern: str) -> bool:
    """Tell whether a name surely has to contain the id in order to match."""
    before, placeholder, after = pattern.partition(_PLACEHOLDER)
    if not placeholder or "|" in pattern or "(?" in pattern or after.startswith(("?", "*", "{")):
        return False
    try:
        re.compile(before)  # Fails if the id stands in a group or a set.
    except re.error:
        return False
    return not re.search(r"[{\\][\d,]*$", before)


def _names_containing(ids: set[str], names: list[str]) -> dict[str, list[str]]:
    lengths = set(map(len, ids))
    containing = defaultdict(list)
    for name in names:
        pieces = {name[i : i + length] for length in lengths for i in range(len(name))}
        for document in pieces & ids:
            containing[document].append(name)
    return containing
