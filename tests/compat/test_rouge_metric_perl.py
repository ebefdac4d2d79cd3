"""The drop-in for rouge-metric's ``PerlRouge`` against the original."""

import inspect
from random import Random

import pytest
import rouge_metric
import summaries

from rapidgram.compat import rouge155
from rapidgram.compat.rouge_metric import PerlRouge
from support.perl import data_folder

pytestmark = pytest.mark.properties

OPTIONS = [
    {},
    {"stemming": True, "rouge_w": True, "rouge_su": True, "skip_gap": 4, "resampling": 30},
    {"multi_ref_mode": "best", "rouge_s": True, "rouge_su": True, "word_limit": 5, "alpha": 0.2},
    {"rouge_n_max": None, "rouge_s": True, "byte_limit": 30, "confidence": 80, "resampling": 50},
    {"rouge_l": False, "remove_stopwords": True, "rouge_n_max": 3, "resampling": 30},
]


@pytest.fixture
def original(tmp_path, monkeypatch):
    # It would otherwise build its empty table inside the installed package.
    monkeypatch.setattr(rouge_metric.perl_cmd, "ROUGE_DATA_HOME", str(data_folder(False)))
    monkeypatch.setattr(rouge_metric.perl_cmd, "create_wordnet_db", lambda: None)
    monkeypatch.chdir(tmp_path)
    return rouge_metric.PerlRouge


def rows():
    random = Random(0)
    hypotheses = [summaries.text(random) for _ in range(15)]
    return hypotheses, [[summaries.text(random) for _ in range(1 + i % 3)] for i in range(15)]


@pytest.mark.parametrize("options", OPTIONS)
def test_lists(tmp_path, original, options):
    scores = PerlRouge(**options).evaluate(*rows())
    assert list(tmp_path.iterdir()) == []
    assert repr(scores) == repr(original(**options).evaluate(*rows())) != "{}"


@pytest.mark.parametrize("options", OPTIONS[1:3])
def test_folders(tmp_path, original, options):
    system, model = summaries.write_folders(tmp_path, Random(1))
    for name in ("a.b.txt", ".hidden", "x[1].txt"):
        (system / name).write_bytes(b"caf\xe9 geese")
    for name in ("a.b.1", "a.c", "x1.txt"):
        (model / name).write_bytes(b"caf\xe9 goose")
    (system / "folder").mkdir()
    folders = str(system), str(model)
    expected = original(**options).evaluate_from_files(*folders)
    assert repr(PerlRouge(**options).evaluate_from_files(*folders)) == repr(expected) != "{}"


def test_same_parameters_and_attributes(original):
    assert vars(PerlRouge()) == vars(original())
    for name in ("__init__", "evaluate", "evaluate_from_files"):
        ours, theirs = (inspect.signature(getattr(kind, name)) for kind in (PerlRouge, original))
        assert list(ours.parameters) == list(theirs.parameters)


def test_without_a_temporary_folder_the_rows_keep_their_order():
    expected = rouge155.report(*rows(), system="A")["ROUGE-L"].fmeasure.score
    assert PerlRouge(temp_dir=None).evaluate(*rows())["rouge-l"]["f"] == expected


def test_errors_name_their_cause(tmp_path):
    scorer = PerlRouge(rouge_w=True, temp_dir=tmp_path)
    with pytest.raises(ValueError, match="absent is not a folder"):
        scorer.evaluate_from_files(tmp_path / "absent", tmp_path)
    (tmp_path / "7.txt").write_text("a")
    with pytest.raises(RuntimeError, match=r"7\.txt has no reference"):
        scorer.evaluate_from_files(tmp_path, tmp_path / "absent")
    with pytest.raises(RuntimeError, match=r"hypotheses\[1\] has no reference"):
        scorer.evaluate(["a", "b"], [["a"], []])
    with pytest.raises(TypeError, match=r"multi_references\[0\] is a string"):
        scorer.evaluate(["a"], ["a b"])
    with pytest.raises(ValueError, match=r"multi_references\[1\]\[1\] "):
        scorer.evaluate(["a", "b"], [["a"], ["b", summaries.TOO_LONG]])
