"""Under ``patch()``, the installed wrappers of ROUGE-1.5.5 need neither it nor Perl."""

import json
import subprocess
from contextlib import nullcontext
from random import Random

import pytest
import summaries
from test_patch import install

from rapidgram.compat import files2rouge
from rapidgram.compat._stand_ins._calls import WouldDiffer
from rapidgram.compat._stand_ins._installed_script import require_usual
from rapidgram.compat.rouge_metric import PerlRouge
from support.perl import data_folder

pytestmark = pytest.mark.properties

PATCHED = ("-m", "rapidgram.compat", "main.py")
PYROUGE = r"""
    import os, pyrouge
    scorer = pyrouge.Rouge155(os.environ.get("ROUGE_FOLDER"))
    scorer.system_dir, scorer.model_dir = "system", "model"
    scorer.system_filename_pattern, scorer.model_filename_pattern = r"(\d+)", r"#ID#\."
    print(scorer.output_to_dict(scorer.convert_and_evaluate()))
    print(scorer.system_dir != "system", os.path.isfile(scorer.config_file))
"""


@pytest.fixture(autouse=True)
def folders(tmp_path, monkeypatch):
    for name in ("HOME", "APPDATA", "TMPDIR"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.delenv("ROUGE_EVAL_HOME", raising=False)
    return summaries.write_folders(tmp_path, Random(0))


@pytest.mark.parametrize("exceptions", [True, False])
def test_pyrouge(tmp_path, python, monkeypatch, exceptions):
    pytest.importorskip("pyrouge")
    monkeypatch.setenv("ROUGE_FOLDER", str(summaries.install_script(tmp_path / "r", exceptions)))
    expected = python(script=PYROUGE)
    monkeypatch.setenv("PATH", "")
    monkeypatch.delenv("ROUGE_FOLDER")
    assert python(*PATCHED, script=PYROUGE) == expected  # The settings file names the folder.
    (tmp_path / "r").rename(tmp_path / "gone")
    assert (python(*PATCHED, script=PYROUGE) == expected) == exceptions
    next(tmp_path.glob("*pyrouge/settings.ini")).unlink()
    assert (python(*PATCHED, script=PYROUGE) == expected) == exceptions


@pytest.mark.parametrize("change", [None, "script", "stop words", "table"])
def test_an_installation_with_changes_of_its_own_still_runs(tmp_path, python, monkeypatch, change):
    pytest.importorskip("pyrouge")
    home = summaries.install_script(tmp_path / "r", exceptions=True)
    monkeypatch.setenv("ROUGE_FOLDER", str(home))
    script = PYROUGE.replace("and_evaluate()", "and_evaluate(1, False, '-e r/data -a -n 1 -s')")
    usual = python(script=script)
    if change == "script":
        code = (home / "ROUGE-1.5.5.pl").read_bytes()
        (home / "ROUGE-1.5.5.pl").write_bytes(code.replace(b"%7.5f", b"%7.4f"))
    elif change == "stop words":
        (home / "data" / "smart_common_words.txt").write_text("children\n")
    elif change == "table":
        edit = 'tie %table, "DB_File", "WordNet-2.0.exc.db"; delete $table{said}; $table{runs} = 3'
        subprocess.run(["perl", "-MDB_File", "-e", edit], cwd=home / "data", check=True)
    expected = python(script=script)
    assert (expected == usual) == (change is None)
    assert python(*PATCHED, script=script) == expected
    with pytest.raises(WouldDiffer) if change else nullcontext():
        require_usual(home / "ROUGE-1.5.5.pl", home / "data")


def test_perl_rouge(tmp_path, python, monkeypatch, folders):
    script = """
        import pickle, pytest, rouge_metric
        scorer = pickle.loads(pickle.dumps(rouge_metric.PerlRouge(stemming=True)))
        print(scorer.evaluate_from_files("system", "model"))
        print(scorer.evaluate(["geese run", "a"], [["goose runs"], ["a", "b"]]))
        with pytest.raises(ValueError, match="absent is not a folder"):
            scorer.evaluate_from_files("absent", "model")
    """
    monkeypatch.setenv("PATH", "")
    scorer = PerlRouge(stemming=True, temp_dir=tmp_path)
    assert python(*PATCHED, script=script).splitlines() == [
        str(scorer.evaluate_from_files(*folders)),
        str(scorer.evaluate(["geese run", "a"], [["goose runs"], ["a", "b"]])),
    ]


def test_perl_rouge_repeats_a_refused_call_on_the_script(python):
    script = f"""
        import rouge_metric, warnings
        names = vars(rouge_metric.perl_cmd)  # patch() does not see these changes.
        names.update(ROUGE_DATA_HOME={str(data_folder(False))!r}, create_wordnet_db=lambda: None)
        with warnings.catch_warnings(record=True) as caught:
            print(rouge_metric.PerlRouge().evaluate(["a b"], ["a c"]))
        print(sum("leaves rows out" in str(warning.message) for warning in caught))
    """
    assert python(*PATCHED, script=script) == python(script=script).replace("\n0\n", "\n1\n")


@pytest.mark.parametrize("has_full_table", [False, True])
def test_files2rouge(tmp_path, python, monkeypatch, capsys, has_full_table):
    files = {
        "files2rouge/__init__.py": "from files2rouge.files2rouge import run",
        "files2rouge/settings.py": "class Settings: path = 'settings.json'",
        "files2rouge/files2rouge.py": "def run(summ_path, ref_path, ignore_empty_summary=0): 1/0",
    }
    folder = str(data_folder(True)) if has_full_table else None
    if folder:
        (tmp_path / "settings.json").write_text(json.dumps({"ROUGE_data": folder}))
    (tmp_path / "hyp").write_text("children\n\n")
    (tmp_path / "ref").write_text("child\na\n")
    monkeypatch.setenv("PATH", "")
    site = install(tmp_path / "site", "files2rouge", "2.1.0", files)
    script = "import files2rouge; files2rouge.run('hyp', 'ref', True)"
    output = python(*PATCHED, script=script, path=[site])

    paths = tmp_path / "hyp", tmp_path / "ref"
    files2rouge.run(*paths, ignore_empty_summary=True, data_folder=folder)
    assert output.splitlines()[:-1] == capsys.readouterr().out.splitlines()[:-1]
    assert ("Average_F: 1.00000" in output) == has_full_table
