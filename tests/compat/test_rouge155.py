"""rouge155.report against the printed output of the ROUGE-1.5.5 script."""

from random import Random

import pytest

from rapidgram.compat import rouge155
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
@pytest.mark.filterwarnings("ignore:.*every letter")
@pytest.mark.parametrize("seed", range(40))
def test_generated_text_under_random_flags(tmp_path, seed):
    random = Random(seed)
    rows = generated(random, random.randint(1, 25))
    assert_prints_the_same(tmp_path, *rows, random_flags(random), exceptions=seed % 3 > 0)


@pytest.mark.filterwarnings("ignore:.*every letter")
@pytest.mark.parametrize("exceptions", [True, False])
@pytest.mark.parametrize("corpus", [*corpora.ENGLISH_SUMMARIES, "wmt21-en-de", "coco-thumb"])
def test_corpora_under_random_flags(tmp_path, corpus, exceptions):
    flags = random_flags(Random(f"{corpus} {exceptions}"))
    rows = corpora.sample(corpus, 3 if corpus in ("squality", "pubmed-longeval") else 15)
    assert_prints_the_same(tmp_path, *rows, f"{flags} -m -d", exceptions)


def test_pyrouges_usual_flags(tmp_path):
    flags = "-c 95 -2 -1 -U -r 1000 -n 4 -w 1.2 -m"
    assert_prints_the_same(tmp_path, *generated(Random(0), 12), flags)
