"""Porter's stemmer (1980), with the departures that nltk makes by default."""

_IRREGULAR = {
    "skies": "sky",
    "dying": "die",
    "lying": "lie",
    "tying": "tie",
    "innings": "inning",
    "outings": "outing",
    "cannings": "canning",
}
_INVARIANT = {"news", "inning", "outing", "canning", "howe", "proceed", "exceed", "succeed"}

_PLURALS = {"sses": "ss", "ies": "i", "ss": "ss", "s": ""}
_DOUBLE_SUFFIXES = {
    "ational": "ate",
    "tional": "tion",
    "enci": "ence",
    "anci": "ance",
    "izer": "ize",
    "bli": "ble",
    "alli": "al",
    "entli": "ent",
    "eli": "e",
    "ousli": "ous",
    "fulli": "ful",
    "ization": "ize",
    "ation": "ate",
    "ator": "ate",
    "alism": "al",
    "iveness": "ive",
    "fulness": "ful",
    "ousness": "ous",
    "aliti": "al",
    "iviti": "ive",
    "biliti": "ble",
}
_DERIVATIONS = {
    "icate": "ic",
    "ative": "",
    "alize": "al",
    "iciti": "ic",
    "ical": "ic",
    "ful": "",
    "ness": "",
}
_ENDINGS = {
    **dict.fromkeys(["al", "ance", "ence", "er", "ic", "able", "ible", "ant", "ement"], ""),
    **dict.fromkeys(["ment", "ent", "ou", "ism", "ate", "iti", "ous", "ive", "ize"], ""),
}


def porter_stem(token: str) -> str:
    """Return the stem of an ASCII token longer than three characters, and any other as it is."""
    if len(token) <= 3 or not token.isascii() or token in _INVARIANT:
        return token
    if token in _IRREGULAR:
        return _IRREGULAR[token]
    for step in (_step_1a, _step_1b, _step_1c, _step_2, _step_3, _step_4, _step_5a, _step_5b):
        token = step(token)
    return token


def _step_1a(word: str) -> str:
    if len(word) == 4 and word.endswith("ies"):
        return word[:-1]
    return _replace_longest(word, _PLURALS, least_measure=0)


def _step_1b(word: str) -> str:
    if word.endswith("ied"):
        return word[:-1] if len(word) == 4 else word[:-2]
    if word.endswith("eed"):
        return word[:-1] if _measure(word[:-3]) > 0 else word
    stem = _replace_longest(word, {"ed": "", "ing": ""}, least_measure=0)
    if stem == word or "v" not in _form(stem):
        return word
    if stem.endswith(("at", "bl", "iz")):
        return stem + "e"
    if stem.endswith(stem[-1] * 2) and _form(stem).endswith("c"):
        return stem if stem[-1] in "lsz" else stem[:-1]
    return stem + "e" if _measure(stem) == 1 and _ends_in_short_syllable(stem) else stem


def _step_1c(word: str) -> str:
    if len(word) > 2 and word.endswith("y") and _form(word[:-1]).endswith("c"):
        return word[:-1] + "i"
    return word


def _step_2(word: str) -> str:
    if word.endswith("logi"):
        return word[:-1] if _measure(word[:-3]) > 0 else word
    shorter = _replace_longest(word, _DOUBLE_SUFFIXES, least_measure=1)
    return _step_2(shorter) if word.endswith("alli") and shorter != word else shorter


def _step_3(word: str) -> str:
    return _replace_longest(word, _DERIVATIONS, least_measure=1)


def _step_4(word: str) -> str:
    endings = {"ion": ""} if word.endswith(("sion", "tion")) else _ENDINGS
    return _replace_longest(word, endings, least_measure=2)


def _step_5a(word: str) -> str:
    stem = word.removesuffix("e")
    measure = _measure(stem)
    return stem if measure > 1 or (measure == 1 and not _ends_in_short_syllable(stem)) else word


def _step_5b(word: str) -> str:
    return word[:-1] if word.endswith("ll") and _measure(word) > 1 else word


def _replace_longest(word: str, rules: dict[str, str], least_measure: int) -> str:
    """Apply the rule for the longest suffix, if the stem is long enough. No other is tried."""
    suffix = max(filter(word.endswith, rules), key=len, default="")
    stem = word.removesuffix(suffix)
    return stem + rules[suffix] if suffix and _measure(stem) >= least_measure else word


def _form(word: str) -> str:
    """Spell a word as consonants and vowels: "toy" is "cvc", and "syzygy" is "cvcvcv"."""
    form = ""
    for letter in word:
        form += "v" if letter in "aeiou" or (letter == "y" and form.endswith("c")) else "c"
    return form


def _measure(stem: str) -> int:
    return _form(stem).count("vc")


def _ends_in_short_syllable(stem: str) -> bool:
    form = _form(stem)
    return form == "vc" or (form.endswith("cvc") and stem[-1] not in "wxy")
