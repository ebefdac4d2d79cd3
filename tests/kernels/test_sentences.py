"""How ROUGE-Lsum divides a text."""

import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rapidgram
from rapidgram import reference
from rapidgram._unicode import abbreviations
from support import corpora, strategies
from support.command import write

pytestmark = pytest.mark.properties
SWAPPED = "Rain fell hard. The ferry left.", "The ferry left. Rain fell hard."
# A bar stands for the space between two sentences, and a caret for a break without one.
EXAMPLES = [
    'Dr. Li left the U.S. on Monday.|He said "Go."|Then he left.',
    "他说：“走。”^然后走了。",
    "他走了。^“等等！”，她喊。^好吗?^好!",
    "雨が降った．^円周率は３．１４だ。",
    "यह है।|वह है।",
    "هل غادرت؟|نعم.|غادرت",
    "ዝናብ ዘነበ።^ጀልባው ሄደ።",
    "ཆར་པ་བབས། །|གྲུ་ཕྱིན།",
    "Անձրև եկավ։|Նավը գնաց։",
    "Έβρεξε;|Ναι.|Σήμερα έφυγε Ο ΚΟΣΜΟΣ.|Μετά",
    "Шёл дождь.|А. С. Пушкин уехал и т.д. и т.п.",
    "비가 왔다.|네.|배가 떠났다.",
    "วันนี้ฝนตกหนักมาก|เรือข้ามฟากออกไปแล้ว",
    "วันนี้ ฝน ตก หนัก มาก",
    "J. R. R. Tolkien met Mr. A. Smith in St. Louis.|It rained.",
    "She joined the U.S. Army.|He stayed in the U.K.|They wrote.",
    "It cost $3.50, or 2.5% more.|See example.com for Fig. 2 and No. 5.",
    "He said no.|Pens, ink, etc. are sold by Acme Inc.|Prices vary.",
    '"Go!" he said.|(It was late.)|[Really?]|«Oui.»|« Non. »|„Ja.“|**Done.**|Next',
    "Well... maybe.|Wait…|No!?|It isn't.|Fine.",
    "Rain fell.[1]|It left.[2][3]|Sales rose.¹|Great!😀|See e.g.[4], or 3.5 more.",
    "The cells died.|p53 rose.|Sales fell.|iPhone sales rose.|Levels fell.|mRNA did not.",
    "He said 'Dr. Li came.'|She left.",
    "明日は雨．^AIが来た．^他走了!^OK。",
    "1. Mix the flour.|2. Bake it.",
    "mr. li left the u.s. on may 12 .|he said : `` go . ''|was it late ?|yes",
    "Dr . Li joined the U . S . Army .|rain fell .",
    "rain fell hard.|the ferry left at 5 p.m. on monday.|dr. li stayed, e.g. at home.",
    "One; two. , three . . .|four",
]


def lsum(rg, prediction, references, **options):
    return rg.Rouge(["rougeLsum"], **options).score(prediction, references)["rougeLsum"]


@pytest.mark.parametrize("example", EXAMPLES)
def test_examples(rg, example):
    text = example.replace("|", " ").replace("^", "")
    expected = example.replace("^", "|").split("|")
    assert rg.split_sentences(text) == rg.split_sentences("\n".join(expected)) == expected
    backwards = "\n".join(expected[::-1])
    assert lsum(rg, text, backwards) == (1, 1, 1)


@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\r", "\x85", "\u2028", "\u2029", " \n\n "])
def test_a_line_break_always_ends_a_sentence(rg, line_break):
    assert rg.split_sentences(line_break.join(["", "Dr.", "li", ""])) == ["Dr.", "li"]


def test_the_order_of_a_paragraphs_sentences_is_forgiven(rg):
    assert lsum(rg, *SWAPPED).fmeasure == 1
    assert lsum(rg, *SWAPPED, tokenizer=str.split).fmeasure == 1
    assert lsum(rg, *SWAPPED, sentences="lines").fmeasure == 0.5


@pytest.mark.parametrize("tokenizer", ["words", "13a", str.split])
def test_a_callable_decides_the_sentences_and_nothing_else(rg, tokenizer):
    def halves(text):
        return (half.replace("x", "") for half in text.split("/"))

    pair = "a\nb x / c d", "c d / b a"
    scores = rg.rouge(*pair, types=["rougeL", "rougeLsum"], tokenizer=tokenizer, sentences=halves)
    assert scores["rougeLsum"].recall == 3 / 4
    assert scores["rougeL"] == rg.rouge(*pair, tokenizer=tokenizer)["rougeL"]


def test_a_callable_runs_on_the_calling_thread():
    threads = set()

    def lines(text):
        threads.add(threading.get_ident())
        return [text]

    rapidgram.Rouge(["rougeLsum"], sentences=lines).batch(*[["a b c " * 20] * 5000] * 2, workers=2)
    assert threads == {threading.get_ident()}


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"sentences": "punkt"}, ValueError, "must be one of 'auto', 'lines'"),
        ({"sentences": str.split, "tokenizer": None}, ValueError, "tokenizer=None takes tokens"),
        ({"sentences": str.lower}, TypeError, "for prediction is one str"),
        ({"sentences": lambda text: None}, TypeError, "for prediction is None"),
        ({"sentences": lambda text: [text.split()]}, TypeError, "holds an item of type list"),
    ],
)
def test_refusals(rg, options, error, message):
    with pytest.raises(error, match=message):
        lsum(rg, "a", "a", **options)


def test_only_text_is_split(rg):
    with pytest.raises(TypeError, match="text is None"):
        rg.split_sentences(None)


def test_each_known_word_has_one_meaning():
    lists = [words for name, words in vars(abbreviations).items() if name.isupper()]
    words = " ".join(lists).split()
    assert len(set(words)) == len(words)
    for word in words:
        for text in (f"a {word}. b {word}. 1 {word}. B {word}. The", f"Dr. {word.title()} b"):
            assert rapidgram.split_sentences(text) == reference.split_sentences(text)


@settings(max_examples=1500)
@given(text=strategies.PROSE | strategies.TEXTS, normalize=st.booleans())
def test_the_twins_agree_and_lose_only_whitespace(text, normalize):
    sentences = rapidgram.split_sentences(text, normalize=normalize)
    assert sentences == reference.split_sentences(text, normalize=normalize)
    assert "".join("".join(sentences).split()) == "".join(
        rapidgram.tokenize(text, "whitespace", normalize=normalize)
    )


@given(ours=strategies.PROSE, theirs=strategies.PROSE, tokenizer=strategies.TOKENIZER_NAMES)
def test_the_score_and_the_alignment_use_the_sentences_shown(ours, theirs, tokenizer):
    pair = ours + theirs, theirs + " " + ours
    lines = ["\n".join(rapidgram.split_sentences(text)) for text in pair]
    types = ["rouge2", "rougeLsum"]
    scores = rapidgram.rouge(*pair, types=types, tokenizer=tokenizer)
    assert scores["rougeLsum"] == lsum(rapidgram, *lines, tokenizer=tokenizer, sentences="lines")
    assert scores["rouge2"] == rapidgram.rouge(*pair, tokenizer=tokenizer)["rouge2"]
    shown = rapidgram.align(*pair, "rougeLsum", tokenizer=tokenizer)
    assert shown == rapidgram.align(*lines, "rougeLsum", tokenizer=tokenizer, sentences="lines")


@pytest.mark.parametrize("corpus", corpora.ALL)
def test_the_twins_agree_on_real_text(corpus):
    for text in corpora.texts(corpus)[::7]:
        text = text.replace("\n", " ")
        assert rapidgram.split_sentences(text) == reference.split_sentences(text)


@pytest.mark.parametrize("corpus", [*corpora.ENGLISH_SUMMARIES, "csds-zh"])
def test_real_line_breaks_are_found_again(corpus):
    def points(convert, sentences):
        rows = map(convert, predictions), [list(map(convert, row)) for row in references]
        scores = rapidgram.rouge(*rows, types="rougeLsum", sentences=sentences)
        return 100 * scores["rougeLsum"].fmeasure

    predictions, references = [], []
    for system in corpora.systems(corpus):
        if "presumm" not in system:  # These three write no closing marks, so nothing can be found.
            outputs, rows = corpora.load(corpus, system)
            predictions += outputs
            references += rows
    by_lines = points(str, "lines")
    assert points(str, "auto") == pytest.approx(by_lines, abs=0.1)
    # Some of realsumm's references have no closing marks either.
    reach = 1.0 if corpus == "cnndm-realsumm" else 0.3
    assert points(lambda text: text.replace("\n", " "), "auto") == pytest.approx(
        by_lines, abs=reach
    )


def test_the_command(command):
    write(system=SWAPPED[0], reference=SWAPPED[1])
    line = "reference -i system -m rougeLsum"
    assert command.output(f"{line} -b") == "100.0\n"
    assert command.output(f"{line} -b --sentences lines") == "50.0\n"
    assert "F 100.0%" in command.output(f"{line} --align 1")
    assert "F 50.0%" in command.output(f"{line} --align 1 --sentences lines")
    assert "for rougeLsum alone" in command.run("reference -i system --sentences lines").err
