"""Fuzz the compiled tokenizers, stemmer and sentence finder against the reference, with atheris.

Tercom's tokenizer has no twin there, so it is compared with the installed sacrebleu's.

    python tools/fuzz_tokenizers.py -max_total_time=180

Atheris follows the reference's branches. It follows the kernels' too if they were built by clang
with ``-fsanitize=fuzzer-no-link``. The other arguments are libFuzzer's.
"""

import sys

import atheris

with atheris.instrument_imports(include=["rapidgram.reference", "sacrebleu.tokenizers"]):
    from sacrebleu.tokenizers import tokenizer_ter

    from rapidgram import reference

import rapidgram
from rapidgram._rules.options import TOKENIZERS
from rapidgram.compat.sacrebleu.tokenizers.tokenizer_ter import TercomTokenizer

# Random bytes seldom spell these, and each is the subject of some rule.
PIECES = [
    *"0.,-\n 'ΣİKßǅ\u0301\u0316\u0344\u0f73\u1100\u1161\u11a8\u200d\u00ad\ufe0f\u00a0\u3000",
    *"中あก。٣€\U0001f600\U00020000\U00010400\U0001d160\ud83d\0",
    *("<skipped>", "-\n", "&amp;", "&quot;", "&lt;", "&gt;", "a" * 15, " " * 31),
    *("y", "ies", "sses", "eed", "ied", "ed", "ing", "at", "ion", "al", "li", "iz", "ation"),
    *("ive", "ness", "ful", "ous", "bil", "iti", "logi", "ic", "ement", "ence", "able", "ll"),
    *"\u200b\u0307\u2028\x85Ｚ་፡…．।α”“«",
    *(". ", " . ", "Dr", "etc", "no", "The", "ฝนตกหนักมาก", "'s", "\n-", "，"),
]
ANY_CHARACTER = 0xFF


def spell(data):
    """An ASCII byte is itself. A higher one is a piece, or announces any code point."""
    stream = iter(data)
    for byte in stream:
        if byte == ANY_CHARACTER:
            plane, high, low = (next(stream, 0) for _ in range(3))
            yield chr(plane % 17 << 16 | high << 8 | low)
        else:
            yield chr(byte) if byte < 0x80 else PIECES[(byte - 0x80) % len(PIECES)]


def compare(data):
    if not data:
        return
    flags, choice = divmod(data[0], len(TOKENIZERS))
    options = {"lowercase": bool(flags & 1), "stem": bool(flags & 2), "normalize": bool(flags & 4)}
    text, tokenizer = "".join(spell(data[1:])), TOKENIZERS[choice]
    tokens = rapidgram.tokenize(text, tokenizer, **options)
    assert tokens == reference.tokenize(text, tokenizer, **options), ascii(
        (text, tokenizer, options)
    )
    found, expected = (
        module.split_sentences(text, normalize=options["normalize"])
        for module in (rapidgram, reference)
    )
    assert found == expected, ascii((text, options))
    rules = [bool(data[0] >> bit & 1) for bit in range(4)]
    tokenized = TercomTokenizer(*rules)(text)
    assert tokenized == tokenizer_ter.TercomTokenizer(*rules)(text), ascii((text, rules))


if __name__ == "__main__":
    atheris.Setup([sys.argv[0], "-max_len=400", *sys.argv[1:]], compare)
    atheris.Fuzz()
