"""rouge155.report against the printed output of the ROUGE-1.5.5 script."""

import subprocess
import sys
from random import Random

import pytest

import rapidgram as rg
from rapidgram.compat import _dropped_text, rouge155
from support import corpora, perl

WORDS = """
    a b c d the The of were running runs said says children child better best statement
    professional accidentally comics flyy news jan first well-known $3.50 café U.S. , . -- don't
""".split()  # noqa: SIM905
SEPARATORS = [" "] * 12 + ["\n", "\n", "  ", "\t", " \n", "\n ", "\n\n", "\r\n"]


def generated(random, rows):
    def text():
        words = random.choices(WORDS[: random.choice([4, 12, len(WORDS)])], k=random.randint(0, 30))
        return "".join(word + random.choice(SEPARATORS) for word in words)

    # The script dies under -w on a reference without a token.
    references = [[f"ox {text()}" for _ in range(random.randint(1, 3))] for _ in range(rows)]
    return [text() for _ in range(rows)], references


def random_flags(random):
    choices = [
        ["-n 1", "-n 2", "-n 4", ""],
        ["-m", "-m", ""],
        ["-s", "", ""],
        ["-l 5", "-l 40", "-b 20", "-b 75", "-b 275", "", "", "", ""],
        ["-x", "", "", ""],
        ["-w 1.2", "-w 2", "-w 1", "-w 0.5", "", ""],
        ["-2 0", "-2 4", "-2 4 -u", "-2 -1 -U", "-2 2 -U", "-u", ""],
        ["-f A", "-f B", "-f B", ""],
        ["-p 0", "-p 0.2", "-p 1", "", "", ""],
        ["-t 0", "-t 1", "-t 2", "", "", ""],
        ["-c 90", "-c 99.5", "-c 50", "-c 100", "", ""],
        ["-r 1", "-r 7", "-r 20", "-r 50", "-r 101"],
        ["-d", "-d", ""],
    ]
    return " ".join(map(random.choice, choices))


def assert_prints_the_same(folder, predictions, references, flags, exceptions=True):
    arguments = [*flags.split(), *perl.write_configuration(folder, predictions, references)]
    ours = rouge155.report(predictions, references, flags, exceptions=exceptions)
    assert str(ours) == perl.perl_output(folder, arguments, exceptions), flags


@pytest.mark.properties
@pytest.mark.filterwarnings("ignore:.*keeps only a-z")
@pytest.mark.parametrize("seed", range(40))
def test_generated_text_under_random_flags(tmp_path, seed):
    random = Random(seed)
    rows = generated(random, random.randint(1, 25))
    assert_prints_the_same(tmp_path, *rows, random_flags(random), exceptions=seed % 3 > 0)


@pytest.mark.filterwarnings("ignore:.*keeps only a-z")
@pytest.mark.parametrize("exceptions", [True, False])
@pytest.mark.parametrize("corpus", [*corpora.ENGLISH_SUMMARIES, "wmt21-en-de", "coco-thumb"])
def test_corpora_under_random_flags(tmp_path, corpus, exceptions):
    flags = random_flags(Random(f"{corpus} {exceptions}"))
    rows = corpora.sample(corpus, 3 if corpus in ("squality", "pubmed-longeval") else 15)
    assert_prints_the_same(tmp_path, *rows, f"{flags} -m -d", exceptions)


def test_pyrouges_usual_flags(tmp_path):
    flags = "-c 95 -2 -1 -U -r 1000 -n 4 -w 1.2 -m"
    assert_prints_the_same(tmp_path, *generated(Random(0), 12), flags)


def test_every_word_of_the_news_has_the_scripts_stem(tmp_path):
    """Words that share a stem there must share one here, and no others may."""
    text = " ".join(corpora.texts("cnndm-realsumm") + corpora.texts("pubmed-longeval")).lower()
    words = sorted({word for word in text.split() if word.isascii() and word.isalpha()})
    runs = [words[start : start + 40] for start in range(0, len(words), 20)]
    predictions = [" ".join(run[::2]) for run in runs]
    references = [[" ".join(run[1::2])] for run in runs]
    assert_prints_the_same(tmp_path, predictions, references, "-n 1 -x -m -d -r 1")


def test_the_table_of_see_et_al_2017():
    predictions, references = corpora.load("cnndm-whole-test-set")
    report = rouge155.report(predictions, references, "-n 2 -m")
    figures = [f"{100 * score.fmeasure.score:.2f}" for score in report.values()]
    assert figures == ["39.53", "17.28", "36.38"]


@pytest.mark.parametrize(("exceptions", "expected"), [(True, 0.75), (False, 0.5)])
def test_the_table_of_exceptions(exceptions, expected):
    rows = ["the children were running"], ["the child is running"]
    report = rouge155.report(*rows, "-n 1 -m", exceptions=exceptions)
    assert report["ROUGE-1"].fmeasure == (expected, expected, expected)


def test_a_data_folder_among_the_flags_decides_the_table():
    flags = ["-e", perl.data_folder(exceptions=False), "-n", 1, "-m"]
    assert rouge155.report(["children"], ["child"], flags)["ROUGE-1"].recall.score == 0


def test_the_word_lists_are_read_only_when_asked_for():
    script = """
import sys
from rapidgram.compat import rouge155
sys.addaudithook(lambda event, args: event == "open" and print(str(args[0])[-14:]))
rouge155.report(["a"], ["a"], "-n 1 -m", exceptions=False)
print("then")
rouge155.report(["a"], ["a"], "-n 1 -m")
"""
    before, after = subprocess.check_output([sys.executable, "-c", script], text=True).split("then")
    assert ".txt" not in before
    assert after.split() == ["exceptions.txt"]


def test_a_reference_without_tokens_scores_0_in_w_where_the_script_dies():
    assert rouge155.report(["a"], ["..."], "-w 1.2")["ROUGE-W-1.2"].recall.score == 0


def test_text_whose_letters_are_all_dropped_warns(monkeypatch):
    monkeypatch.setattr(_dropped_text, "_warned", False)
    with pytest.warns(UserWarning, match="привет"):
        assert rouge155.report(["привет"], ["привет"], "-n 1")["ROUGE-1"].fmeasure.score == 0


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("-n 2 -q", "-q is no flag"),
        ("-3 HM", "-3 is no flag"),
        ("--stem", "--stem is no flag"),
        ("-z SPL", "-z is no flag for scoring"),
        ("n 2", "n is no flag"),
        ("-n", "-n needs a value"),
        ("-n two", "-n must be a number"),
        ("-n 1.5", "-n must be a whole number"),
        ("-r 0", "-r is out of range"),
        ("-p 2", "-p is out of range"),
        ("-f C", "-f must be A or B"),
        ("-l 5 -b 5", "-l and -b exclude each other"),
    ],
)
def test_a_bad_flag_is_named(flags, message):
    with pytest.raises(ValueError, match=message):
        rouge155.report(["a"], ["a"], flags)


@pytest.mark.parametrize("flags", ["-n 1", "-l 5", "-b 5"])
@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ((["a", None], ["a", "b"]), r"predictions\[1\]"),
        ((["a", "b"], ["a", ["b", 3]]), r"references\[1\]\[1\]"),
        ((["a", "b"], ["a", []]), r"references\[1\] holds no reference"),
        ((["a", "b"], ["a"]), "2 rows"),
        (([], []), "empty"),
        (("a", "a"), "are lists"),
        (([["a", "b"]], ["a"]), r"predictions\[0\] is a list.*join its sentences"),
    ],
)
def test_a_bad_row_is_named(flags, rows, message):
    with pytest.raises((TypeError, ValueError), match=message):
        rouge155.report(*rows, flags)


def test_stemmers_used_in_turn_keep_their_own_stems():
    pair = "dying skies", "die sky"
    scorers = [
        lambda: rg.rouge(*pair, stem=True)["rouge1"].recall,
        lambda: rouge155.report(*zip(pair), "-n 1 -m")["ROUGE-1"].recall.score,
        lambda: rouge155.report(*zip(pair), "-n 1 -m", exceptions=False)["ROUGE-1"].recall.score,
    ]
    for index in (0, 1, 0, 1, 2, 1, 0, 2, 2, 0):
        assert scorers[index]() == (1, 0.5, 0)[index]
