"""The releases of each original whose numbers we give."""

# The oldest release, and how the newest one's number starts.
MATCHED = {
    "evaluate": ("0.4.0", "0.4"),
    "files2rouge": ("2.1.0", "2.1"),
    "nltk": ("3.9.1", "3.10"),  # The BLEU of 3.8 fails on any Python that we support.
    "py_rouge": ("1.1", "1.1"),  # It imports as `rouge`.
    "pycocoevalcap": ("1.2", "1.2"),
    "pyrouge": ("0.1.3", "0.1.3"),
    "rouge": ("1.0.1", "1.0.1"),  # 1.0.0 gives other numbers.
    "rouge_chinese": ("1.0.0", "1.0"),
    "rouge_metric": ("1.0.0", "1.0"),
    "rouge_score": ("0.0.4", "0.1"),
    "sacrebleu": ("2.0.0", "2.6"),
}


def installed(package: str) -> str:
    from importlib import metadata

    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return "of unknown origin"


def release(version: str) -> tuple[int, ...]:
    """Return the numbers that a version starts with."""
    from itertools import takewhile

    return tuple(map(int, takewhile(str.isdecimal, version.split("."))))


def mismatch(package: str) -> str | None:
    """Say why the installed release may give other numbers than ours, if it may."""
    oldest, newest = MATCHED[package]
    version = installed(package)
    found, last = release(version), release(newest)
    if found and release(oldest) <= (*found, 0) and found[: len(last)] <= last:
        return None
    matched = oldest if oldest == newest else f"{oldest} to {newest}"
    return f"rapidgram matches {package} {matched}, so it leaves {package} {version} unpatched"
