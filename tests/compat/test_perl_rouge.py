"""PyRouge against the ROUGE-1.5.5 script that the rouge-metric package installs."""

import re
from random import Random

import pytest

from rapidgram.compat.rouge_metric import PyRouge
from rapidgram.compat.rouge_score.tokenize import tokenize
from support import corpora, perl

pytestmark = pytest.mark.properties

ITEM_LINE = re.compile(r"^\S+ (ROUGE-\S+) Eval (\d+)\.\S+ R:(\S+) P:(\S+)", re.MULTILINE)


def perl_figures(folder, rows, flags):
    """Return the printed recall and precision by (row, name)."""
    files = perl.write_configuration(folder, [row[0] for row in rows], [row[1:] for row in rows])
    output = perl.perl_output(folder, ["-d", "-r", "2", *flags.split(), *files], exceptions=False)
    return {
        (int(item) - 1, name.lower()): (recall, precision)
        for name, item, recall, precision in ITEM_LINE.findall(output)
    }


def generated_rows():
    random = Random(0)

    def text():
        lines = (random.choices("abcdef", k=random.randint(1, 12)) for _ in range(3))
        return "\n".join(map(" ".join, list(lines)[: random.randint(1, 3)]))

    return [[text() for _ in range(random.randint(2, 4))] for _ in range(80)]


def news_rows():
    rows = zip(*corpora.sample("cnndm-realsumm", 25), strict=True)
    return [[hyp, *refs] for hyp, refs in rows if all(map(str.isascii, [hyp, *refs]))]


@pytest.mark.parametrize("make_rows", [generated_rows, news_rows])
@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("-w 1.2 -2 4 -U", {"rouge_w": True, "skip_gap": 4}),
        ("-w 2 -2 -1 -U", {"rouge_w": True, "rouge_w_weight": 2}),
        ("-f B -2 4 -U", {"multi_ref_mode": "best", "skip_gap": 4}),
    ],
)
def test_recall_and_precision_to_five_places(tmp_path, make_rows, flags, options):
    rows = make_rows()
    scorer = PyRouge(rouge_s=True, rouge_su=True, mode="individual", **options)
    scores = scorer.evaluate(
        [row[0] for row in rows],
        [row[1:] for row in rows],
        tokenizer=lambda sentence: tokenize(sentence, None),
    )
    assert len(scores) > 10
    assert perl_figures(tmp_path, rows, f"-n 2 {flags}") == {
        (row, name): (f"{score['r']:.5f}", f"{score['p']:.5f}")
        for row, by_name in enumerate(scores)
        for name, score in by_name.items()
    }
