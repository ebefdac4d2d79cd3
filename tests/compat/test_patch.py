"""``patch()``, ``python -m rapidgram.compat`` and life without the originals.

Each test has an interpreter of its own, so that the other tests see the true originals.
"""

import multiprocessing
import os
import subprocess
import sys
from random import Random
from textwrap import dedent

import pytest

from rapidgram.compat._patching import REPLACED


@pytest.fixture
def python(tmp_path):
    """Run the interpreter in an empty folder, with `script` as main.py, and return its output."""

    def run(*arguments, script="", path=(), status=0):
        (tmp_path / "main.py").write_text(dedent(script))
        inherited = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
        entries = [*map(str, path), *map(os.path.abspath, inherited)]
        done = subprocess.run(
            [sys.executable, *(arguments or ["main.py"])],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(entries), "PYTHONUTF8": "1"},
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )
        assert done.returncode == status, done.stderr
        return done.stdout

    return run


def install(folder, package, version, files):
    """Make a stand-in for an installed package."""
    metadata = f"Name: {package}\nVersion: {version}\n"
    for name, text in {f"{package}-{version}.dist-info/METADATA": metadata, **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


@pytest.mark.parametrize("imported_first", [False, True])
def test_patch_replaces_each_name_and_unpatch_restores_it(python, imported_first):
    # rouge-chinese cannot share an environment with rouge, and evaluate is not among our extras.
    modules = [name for name in REPLACED if not name.startswith(("evaluate", "rouge_chinese"))]
    script = f"""
        import os, sys
        from importlib import import_module
        from rapidgram import compat
        from rapidgram.compat._patching import REPLACED

        def homes():
            found = [
                getattr(import_module(module), name)
                for module in {modules}
                for name in REPLACED[module].split()
            ]
            import nltk, rouge, rouge_metric, sacrebleu
            found += [nltk.bleu, rouge.Rouge, rouge_metric.PyRouge, sacrebleu.corpus_bleu]
            found += [sacrebleu.BLEU, sacrebleu.metrics.METRICS["CHRF"]]
            assert sacrebleu.sentence_ter("a b", ["a c"]).score == 50
            assert nltk.translate.gleu_score.sentence_gleu([["a"]], ["a"]) == 1
            return {{value.__module__.startswith("rapidgram.") for value in found}}

        before = dict(os.environ)
        if {imported_first}:
            import rapidgram.compat.sacrebleu, rapidgram.compat.nltk
            assert homes() == {{False}}
        compat.patch()
        compat.patch()
        assert ("nltk" in sys.modules) == {imported_first}
        assert homes() == {{True}}
        compat.unpatch()
        compat.unpatch()
        assert os.environ.get("PYTHONPATH", "") == before.get("PYTHONPATH", "")
        print(homes())
    """
    assert python(script=script) == "{False}\n"


@pytest.mark.parametrize("start_method", multiprocessing.get_all_start_methods())
@pytest.mark.parametrize("through_command", [False, True])
def test_workers_are_patched(python, start_method, through_command):
    script = f"""
        import multiprocessing
        if __name__ == "__main__" and not {through_command}:
            import rapidgram.compat
            rapidgram.compat.patch()
        from sacrebleu import sentence_bleu

        def work(text):
            return sentence_bleu.__module__, round(sentence_bleu(text, ["a b"]).score)

        if __name__ == "__main__":
            with multiprocessing.get_context("{start_method}").Pool(1) as pool:
                print(*pool.apply(work, ["a b"]))
    """
    command = ["-m", "rapidgram.compat"] if through_command else []
    assert python(*command, "main.py", script=script) == "rapidgram.compat.sacrebleu.compat 100\n"


@pytest.mark.parametrize("program", [["main.py"], ["-m", "main"]])
def test_the_program_runs_as_it_would_without_us(python, program, tmp_path):
    site = install(tmp_path / "site", "other", "1", {"sitecustomize.py": "MARK = 7"})
    script = """
        import sys, sitecustomize
        print(__name__, sys.argv, sys.path, sitecustomize.MARK)
        sys.exit(3)
    """
    options = {"script": script, "path": [site], "status": 3}
    arguments = [*program, "-h", "a b"]
    assert python("-m", "rapidgram.compat", *arguments, **options) == python(*arguments, **options)


def test_usage(python):
    assert python("-m", "rapidgram.compat", "--help").startswith("usage:")
    assert python("-m", "rapidgram.compat", status=2) == ""


@pytest.mark.parametrize(
    "options",
    [
        "-i one -m bleu chrf ter -w 6",
        "-i one -m bleu chrf --confidence --confidence-n 100 -w 6 -f text --short",
        "-i one -tok intl -lc -s add-k --confidence --confidence-n 50 -w 6",
        "-i one -m chrf --chrf-word-order 2 --chrf-eps-smoothing --sentence-level -w 6",
        "-i one two -m bleu chrf -f text",
        "-i one two -m bleu chrf --paired-bs --paired-bs-n 100 -f text -w 6",
        "-i one two --paired-bs --paired-bs-n 100 --paired-jobs 2",
        "-i one two -m bleu chrf --paired-ar --paired-ar-n 100 -f latex -w 6",
    ],
)
def test_sacrebleus_command_gives_the_same_output(python, options, tmp_path):
    random = Random(0)
    for name in ("first", "second", "one", "two"):
        lines = (" ".join(random.choices(["a", "B", "c,", "dé"], k=9)) for _ in range(12))
        (tmp_path / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
    command = ["-m", "sacrebleu", "first", "second", *options.split()]
    assert python("-m", "rapidgram.compat", *command) == python(*command) != ""


def test_another_version_is_left_alone_with_a_warning(python, tmp_path):
    files = {"rouge/__init__.py": "from rouge.rouge import Rouge", "rouge/rouge.py": "Rouge = 0"}
    script = """
        import warnings, rapidgram.compat
        rapidgram.compat.patch()
        with warnings.catch_warnings(record=True) as caught:
            from rouge import Rouge
        print(Rouge, caught[0].message)
    """
    output = python(script=script, path=[install(tmp_path / "site", "rouge", "1.0.0", files)])
    assert output == "0 rapidgram matches rouge 1.0.1, so it leaves rouge 1.0.0 unpatched\n"


def test_rouge_overwritten_by_rouge_chinese_keeps_that_dialect(python, tmp_path):
    files = {"rouge/__init__.py": "", "rouge/rouge.py": "class Rouge: cut_sent = None"}
    site = install(tmp_path / "site", "rouge", "1.0.1", files)
    script = "from rouge.rouge import Rouge; print(Rouge.__module__)"
    output = python("-m", "rapidgram.compat", "main.py", script=script, path=[site])
    assert output == "rouge.rouge\n"


def test_evaluate_still_loads_its_other_metrics(python, tmp_path):
    files = {
        "evaluate/__init__.py": "from evaluate.loading import load",
        "evaluate/module.py": "class EvaluationModule: ...\nclass Metric(EvaluationModule): ...",
        "evaluate/loading.py": "def load(path, *args, **options): return path.upper()",
    }
    script = """
        import evaluate, evaluate.module, pickle
        print(evaluate.load("meteor"), evaluate.load("bleu", num_process=2))
        metric = pickle.loads(pickle.dumps(evaluate.load("bleu")))
        print(type(metric).__name__, isinstance(metric, evaluate.module.EvaluationModule))
    """
    site = install(tmp_path / "site", "evaluate", "0.4.6", files)
    output = python("-m", "rapidgram.compat", "main.py", script=script, path=[site])
    assert output == "METEOR BLEU\nBleu True\n"


def test_the_drop_ins_need_no_original_and_name_the_one_that_is_missing(python):
    script = """
        import sys
        sys.modules.update(dict.fromkeys(["nltk", "sacrebleu", "evaluate", "rouge_score"]))
        from rapidgram.compat import evaluate, nltk, sacrebleu

        assert nltk.bleu(["abcd"], "abcd") == 1
        assert sacrebleu.CHRF().corpus_score(["a"], [["a"]], n_bootstrap=5).score == 100
        for statement in (
            "sacrebleu.TER",
            "from rapidgram.compat.sacrebleu import TER",
            "sacrebleu.BLEU(trg_lang='ja')",
            "nltk.word_tokenize",
            "evaluate.load('meteor')",
        ):
            try:
                exec(statement)
            except (AttributeError, ImportError) as error:
                print(str(error).split("install ")[1].split()[0])
    """
    assert python(script=script).split() == [*["sacrebleu"] * 3, "nltk", "evaluate"]


def test_evaluate_touches_neither_network_nor_disk(python):
    script = """
        import sys
        from rapidgram.compat import evaluate

        def use():
            for name in ("bleu", "rouge", "sacrebleu", "chrf"):
                evaluate.load(name).compute(predictions=["a", "b"], references=["a", "c"])

        use()  # Imports read files.
        events = []
        sys.addaudithook(lambda event, _: events.append(event))
        use()
        print([event for event in events if event.startswith(("open", "os.", "socket."))])
    """
    assert python(script=script) == "[]\n"


def test_importing_the_package_loads_nothing_else(python):
    script = """
        import sys, rapidgram
        before = set(sys.modules)
        import rapidgram.compat
        print(set(sys.modules) - before)
    """
    assert python(script=script) == "{'rapidgram.compat'}\n"
