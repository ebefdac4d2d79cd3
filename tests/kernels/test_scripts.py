"""The default tokenizers suit every script, and characters that mean nothing change nothing."""

import sys
import unicodedata

import pytest
import regex

from support.command import write

# By ISO 15924 code: what, if anything, the script writes between words.
UNSPACED = """Hani Hira Kana Bopo Yiii Tang Nshu Kits Thai Laoo Khmr Mymr Tale Talu Lana Tavt Ahom
    Bali Java Batk Bugi Cham Maka Brah Gran Diak Sidd Marc Egyp Hluw Xsux"""
WRITTEN_WITHOUT_SPACES = {
    **dict.fromkeys(UNSPACED.split(), ""),
    **{"Tibt": "་", "Ethi": "፡", "Runr": "᛫", "Ugar": "𐎟", "Xpeo": "𐏐", "Phnx": "𐤟"},
    **{"Linb": "𐄀", "Khoj": "𑈺", "Bhks": "𑱃", "Soyo": "𑪚", "Zanb": "𑩁", "Orkh": "⁚"},
}
LETTERS = "".join(char for char in map(chr, range(sys.maxunicode + 1)) if char.isalpha())
INVISIBLES = "\xad\u061c\u200b\u200e\u200f\u202a\u202c\u202e\u2060\u2066\u2069\ufeff"


@pytest.mark.parametrize(("script", "separator"), WRITTEN_WITHOUT_SPACES.items())
def test_near_identical_texts_score_high_but_below_1(rg, script, separator):
    letters = regex.findall(rf"[\p{{sc={script}}}&&\p{{Lo}}]", LETTERS, regex.V1)
    words = [letters[index] + letters[index + 1] for index in range(12)]
    pair = separator.join(words), separator.join([*words[:-1], words[3]])
    assert 0.7 < rg.bleu(*pair).score < 1
    assert 0.7 < rg.chrf(*pair).score < 1
    assert 0.7 < rg.rouge(*pair)["rouge2"].fmeasure < 1


def test_tibetan_is_scored_by_syllable(rg):
    result = rg.bleu("ང་བོད་སྐད་ཤེས་ཀྱི་ཡོད།", "ང་བོད་སྐད་ཤེས་ཀྱི་མེད།")
    assert (result.counts, result.totals) == ((5, 4, 3, 2), (6, 5, 4, 3))
    assert round(result.score, 1) == 0.8


def test_a_word_separator_is_a_space(rg):
    assert rg.bleu("ዝናብ፡በጣም፡ዘነበ", "ዝናብ በጣም ዘነበ").score == 1


@pytest.mark.parametrize("invisible", INVISIBLES)
@pytest.mark.parametrize("text", ["hello", "ฉันรักคุณ", "caf\xe9 ole\u0301. Si", "𐐨 b"])
def test_invisible_characters_change_no_score(rg, text, invisible):
    riddled = invisible + invisible.join(text)
    assert rg.bleu(riddled, text).score == rg.chrf(riddled, text).score == 1
    assert rg.rouge(riddled, text, types="rougeLsum")["rougeLsum"].fmeasure == 1
    assert rg.bleu(riddled, text, tokenizer=str.split).score == 1
    assert rg.Bleu(tokenizer=None).score([invisible, *riddled.split()], text.split()).score == 1
    assert rg.chrf(riddled, text, normalize=False).score < 1


@pytest.mark.parametrize("joiner", "\u200c\u200d")
def test_the_joiners_count(rg, joiner):
    assert rg.chrf(f"می{joiner}روم", "میروم").score < 1


@pytest.mark.parametrize("normalize", [True, False])
@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("İki tren geldi", "iki tren geldi"),
        ("İki".lower(), "iki"),
        (unicodedata.normalize("NFD", "İKİ"), "iki"),
        ("ｉＰｈｏｎｅ６", "iPhone6"),
        ("ＲＵＮＮＩＮＧ，２０２４年", "run 2024 年"),
    ],
)
def test_words_fold_dotted_i_and_full_width(rg, text, plain, normalize):
    assert rg.rouge(text, plain, stem=True, normalize=normalize)["rouge1"].fmeasure == 1


def test_a_line_break_is_only_whitespace_by_default(rg):
    pair = "ready -\nsteady go now", "ready - steady go now"
    assert rg.bleu(*pair).score == 1 > rg.bleu(*pair, tokenizer="13a").score


def test_the_command_normalises_unless_told_not_to(command):
    write(system="a\u200b b c d", reference="a b c d")
    assert command.output("reference -i system -m bleu chrf -b -f text") == "100.0\n100.0\n"
    assert "100" not in command.output("reference -i system -m bleu chrf -b --no-normalize")
