"""The pyrouge drop-in against pyrouge and the script."""

import os
import re
import tempfile
import warnings
from random import Random

import pytest
import summaries

from rapidgram.compat.pyrouge import Rouge155
from rapidgram.compat.pyrouge._pairing import pair_files
from rapidgram.compat.rouge155._script import formats
from support import perl

pytestmark = [pytest.mark.properties, pytest.mark.filterwarnings("ignore:.*inside a sentence")]


@pytest.fixture
def original(tmp_path, monkeypatch):
    for name in ("HOME", "APPDATA"):  # It writes its settings there.
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return pytest.importorskip("pyrouge").Rouge155


@pytest.fixture
def folders(tmp_path):
    return summaries.write_folders(tmp_path, Random(0))


def aimed(scorer, folders):
    scorer.system_dir, scorer.model_dir = map(str, folders)
    scorer.system_filename_pattern = r"(\d+).txt"
    scorer.model_filename_pattern = "#ID#.[A-Z].txt"
    return scorer


@pytest.mark.parametrize(
    ("exceptions", "at_start", "at_call", "system"),
    [
        (True, None, None, 1),
        (True, '"-e {} -a -n 2 -b 40 -r 30 -d"', "-n 3", 0),
        (True, None, "-e {} -a -n 1 -s -f B -c 90 -l 12 -r 30", 7),
        (False, None, "-e {} -a -n 2 -r 30 -t 1", "mine"),
    ],
)
def test_output_and_figures(tmp_path, original, folders, exceptions, at_start, at_call, system):
    home = summaries.install_script(tmp_path / "rouge", exceptions)
    at_start, at_call = (flags and flags.format(home / "data") for flags in (at_start, at_call))
    theirs = aimed(original(str(home), at_start), folders)
    ours = aimed(Rouge155(rouge_args=at_start), folders)
    expected = theirs.convert_and_evaluate(system, rouge_args=at_call)
    assert ours.convert_and_evaluate(system, rouge_args=at_call) == expected != ""
    assert ours.evaluate(system, at_call) == expected
    figures = ours.output_to_dict(expected)
    assert list(figures.items()) == list(theirs.output_to_dict(expected).items())


def test_static_helpers_write_the_same_files(tmp_path, original, folders):
    written = []
    for name, kind in {"theirs": original, "ours": Rouge155}.items():
        kind.convert_summaries_to_rouge_format(str(folders[1]), str(tmp_path / name))
        patterns = str(folders[0]), r"(\d+)", str(folders[1]), "#ID#"
        kind.write_config_static(*patterns, str(tmp_path / name / "configuration"))
        written.append({path.name: path.read_bytes() for path in (tmp_path / name).iterdir()})
        written[-1]["titled"] = kind.convert_text_to_rouge_format("a\n\nb", "title")
    assert written[0] == written[1]


def test_evaluate_reads_converted_folders(tmp_path, folders):
    converted = [tmp_path / f"{folder.name}.html" for folder in folders]
    for plain, pages in zip(folders, converted, strict=True):
        Rouge155.convert_summaries_to_rouge_format(plain, pages)
    expected = aimed(Rouge155(), folders).convert_and_evaluate()
    assert aimed(Rouge155(), converted).evaluate() == expected


@pytest.mark.parametrize(
    "pattern",
    [
        *("#ID#", r"#ID#\.A", ".*#ID#", "#ID#?", "#ID#{0,1}", "[#ID#]", "(#ID#)?1", "#ID#|2"),
        *("(?!#ID#)", r"\d{0,#ID#}\d\.", "1", "^#ID#.[AB].txt$"),
    ],
)
def test_the_index_finds_what_trying_every_name_finds(folders, pattern):
    names = sorted(os.listdir(folders[1]))
    for name, references in pair_files(folders[0], r"(\d+)", folders[1], pattern):
        expression = pattern.replace("#ID#", name.removesuffix(".txt"))
        assert references == [each for each in names if re.match(expression, each)]


def test_lost_text_gives_one_warning_at_the_caller(folders, monkeypatch):
    monkeypatch.setattr(formats, "_warned_of", set())
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        for _ in range(2):
            aimed(Rouge155(), folders).convert_and_evaluate()
    (warning,) = [each for each in caught if "'<'" in str(each.message)]
    assert warning.filename == __file__
    assert str(folders[0].parent) in str(warning.message)


def test_errors_name_the_file(folders):
    with pytest.raises(FileNotFoundError, match="nowhere"):
        Rouge155().system_dir = "nowhere"
    with pytest.raises(ValueError, match="set system_dir and"):
        Rouge155().evaluate()
    scorer = aimed(Rouge155(), folders)
    scorer.system_filename_pattern = "x(.)"
    with pytest.raises(FileNotFoundError, match=r"no file in .*system matches x"):
        scorer.convert_and_evaluate()
    (folders[0] / "99.txt").write_bytes(b"a\ncaf\xe9")
    with pytest.raises(FileNotFoundError, match=r"99\.txt has no reference"):
        aimed(scorer, folders).convert_and_evaluate()
    (folders[1] / "99.A.txt").write_text("a")
    with pytest.raises(ValueError, match=r"line 2 of .*99\.txt is not UTF-8"):
        aimed(scorer, folders).convert_and_evaluate()


def test_a_failed_call_can_be_corrected(folders):
    scorer = aimed(Rouge155(), folders)
    scorer.model_filename_pattern, right = "wrong", scorer.model_filename_pattern
    with pytest.raises(FileNotFoundError):
        scorer.convert_and_evaluate()
    scorer.model_filename_pattern = right
    assert scorer.convert_and_evaluate() == aimed(Rouge155(), folders).convert_and_evaluate()


def test_own_flags_take_the_table_from_the_environment(tmp_path, original, folders, monkeypatch):
    home = summaries.install_script(tmp_path / "rouge", exceptions=True)
    monkeypatch.setenv("ROUGE_EVAL_HOME", str(perl.data_folder(exceptions=False)))
    ours, theirs = (aimed(kind(str(home), "-n 1 -a"), folders) for kind in (Rouge155, original))
    assert ours.convert_and_evaluate() == theirs.convert_and_evaluate()


def test_a_converted_folder_is_neither_handed_out_nor_converted_again(folders):
    scorer = aimed(Rouge155(), folders)
    assert scorer.system_dir == str(folders[0])
    output = scorer.convert_and_evaluate()
    assert not hasattr(scorer, "system_dir")
    with pytest.raises(ValueError, match="set system_dir again"):
        scorer.convert_and_evaluate()
    assert aimed(scorer, folders).convert_and_evaluate() == output
