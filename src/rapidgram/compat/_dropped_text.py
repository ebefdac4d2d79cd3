"""The one warning for text that a tokenizer of ASCII alone drops entirely."""

_warned = False


def warn_if_dropped(text: str) -> None:
    if not text.isascii() and not any(each.isascii() and each.isalnum() for each in text):
        warn_once(text)


def warn_once(text: str) -> None:
    """Warn if this text, which gave no tokens, has letters."""
    global _warned
    if _warned or not any(map(str.isalpha, text)):
        return
    _warned = True

    import warnings

    from rapidgram.compat._caller import level_of_caller

    warnings.warn(
        "rouge-score's tokenizer keeps only a-z and 0-9, as does ROUGE-1.5.5's, so "
        f"{text[:20]!r} has no tokens and scores 0. "
        "rapidgram.rouge (rg.rouge) scores text in any script.",
        stacklevel=level_of_caller(),
    )
