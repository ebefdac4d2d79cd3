"""``patch()``, ``python -m rapidgram.compat`` and life without the originals.

Each test has an interpreter of its own, so that the other tests see the true originals.
"""

import multiprocessing
import os
import sys
from importlib.util import find_spec
from pathlib import Path
from random import Random

import pytest

import rapidgram
from rapidgram.compat._patching import REPLACED, versions


def install(folder, package, version, files):
    """Make a stand-in for an installed package."""
    metadata = f"Name: {package}\nVersion: {version}\n"
    for name, text in {f"{package}-{version}.dist-info/METADATA": metadata, **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


@pytest.mark.parametrize("imported_first", [False, True])
def test_patch_replaces_each_name_and_unpatch_restores_it(python, imported_first):
    # rouge-chinese cannot share an environment with rouge, and the others may not be installed.
    absent = ("rouge_chinese", "evaluate", "files2rouge", "pyrouge")
    absent += () if find_spec("pycocoevalcap") else ("pycocoevalcap",)
    modules = [name for name in REPLACED if not name.startswith(absent)]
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
            return sentence_bleu.__module__.split(".")[0], round(sentence_bleu(text, ["a b"]).score)

        if __name__ == "__main__":
            with multiprocessing.get_context("{start_method}").Pool(1) as pool:
                print(*pool.apply(work, ["a b"]))
    """
    command = ["-m", "rapidgram.compat"] if through_command else []
    assert python(*command, "main.py", script=script) == "rapidgram 100\n"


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


SHOW_FLAGS = """
    import sys, rouge
    print(sys.flags, sys._xoptions, sys.warnoptions, sys.stdout.write_through)
    print(__name__, sys.argv, sys.path, rouge.Rouge.__module__.split(".")[0])
"""


@pytest.mark.parametrize("program", [["main.py"], ["-m", "main"]])
@pytest.mark.parametrize(
    ("flags", "option"),
    [
        ("-u -O -X utf8", "-m rapidgram.compat"),
        ("-W ignore::ImportWarning -Xfaulthandler -B -u", "-mrapidgram.compat"),
        ("-OO", "-um rapidgram.compat"),
        ("-b", "-umrapidgram.compat"),
    ],
)
def test_interpreter_flags_are_kept(python, flags, option, program):
    plain = python(*flags.split(), "-u", *program, "-m", "x", script=SHOW_FLAGS)
    patched = python(*flags.split(), *option.split(), *program, "-m", "x", script=SHOW_FLAGS)
    assert patched == plain.replace("] rouge\n", "] rapidgram\n") != plain


@pytest.mark.parametrize("program", [["main.py"], ["-m", "main"]])
def test_a_program_is_patched_though_its_flags_hide_the_environment(python, program, tmp_path):
    # -E also hides a checkout on PYTHONPATH, but not one in the current folder.
    (tmp_path / "rapidgram").symlink_to(Path(rapidgram.__file__).parent)
    plain = python("-E", *program, "x", script=SHOW_FLAGS).replace(f"{tmp_path}/main", "main")
    patched = python("-E", "-m", "rapidgram.compat", *program, "x", script=SHOW_FLAGS)
    patched = patched.replace(f"{tmp_path}/main", "main")
    assert patched == plain.replace("] rouge\n", "] rapidgram\n") != plain


def test_a_console_script_runs_patched_and_with_the_flags(python, tmp_path, monkeypatch):
    body = "import sys, rouge; print(sys.argv[1:], sys.flags.optimize, rouge.Rouge.__module__)"
    folder = install(tmp_path / "bin", "harness", "1", {"harness": f"#!{sys.executable}\n{body}"})
    (folder / "harness").chmod(0o755)
    (tmp_path / "harness").mkdir()  # As in the harness's own checkout.
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)
    output = python("-O", "-m", "rapidgram.compat", "harness", "--tasks", "a b")
    assert output.startswith("['--tasks', 'a b'] 1 rapidgram.")


def test_a_console_script_of_this_environment_need_not_be_on_the_path(python, monkeypatch):
    monkeypatch.setenv("PATH", os.defpath)
    expected = python("-m", "sacrebleu", "--version").split()[-1]
    assert python("-m", "rapidgram.compat", "sacrebleu", "--version").split()[-1] == expected


def test_the_report_says_what_was_done_and_what_came_too_early(python, tmp_path):
    script = """
        import sys
        sys.modules["evaluate"] = sys.modules["pyrouge"] = sys.modules["pycocoevalcap"] = None
        import sacrebleu, rapidgram.compat
        from sacrebleu import BLEU, smart_open
        chrf = sacrebleu.CHRF()

        report = rapidgram.compat.patch()
        assert report == rapidgram.compat.patch()
        assert {"nltk", "rouge", "rouge_score"}.isdisjoint(sys.modules)
        assert "sacrebleu.metrics.bleu.BLEU" in report.replaced
        assert "nltk.translate.bleu_score" in report.on_import
        assert {"sacrebleu.compat", "rouge.rouge"}.isdisjoint(report.on_import)
        assert report.bound_too_early == ("__main__.BLEU", "__main__.chrf")
        print(repr(report))
    """
    site = install(tmp_path / "site", "rouge", "1.0.0", {"rouge/__init__.py": ""})
    output = python(script=script, path=[site])
    for line in (
        "Replaced:\n  sacrebleu: corpus_bleu, ",
        "To be replaced on import:\n  nltk, rouge_metric, rouge_score\n",
        "  evaluate: not installed\n",
        "leaves rouge 1.0.0 unpatched\n",
        "  __main__.BLEU, __main__.chrf\n",
    ):
        assert line in output


def test_a_child_process_loads_no_more_than_the_hook(python):
    script = "import sys; print(*sys.modules)"
    plain = python(script=script).split()
    added = set(python("-m", "rapidgram.compat", "main.py", script=script).split()) - set(plain)
    assert "rapidgram.compat._patching" in added
    assert added.isdisjoint({"importlib.metadata", "inspect", "rapidgram._kernels", "typing"})


@pytest.mark.parametrize(
    ("package", "matched", "others"),
    [
        ("nltk", "3.9.1 3.9.2 3.10 3.10.4", "3.9 3.8.1 3.7 3.11.0 4.0"),
        ("sacrebleu", "2.0.0 2.3.1 2.6.0 2.6.1.dev3", "1.5.1 2.7.0 2.60.0"),
        ("rouge_score", "0.0.4 0.1 0.1.2", "0.0.3 0.2.0"),
        ("rouge", "1.0.1", "1.0.0 1.0.2 unknown"),
    ],
)
def test_the_versions_that_are_patched(monkeypatch, package, matched, others):
    for version in [*matched.split(), *others.split()]:
        monkeypatch.setattr(versions, "installed", {package: version}.get)
        assert (versions.mismatch(package) is None) == (version in matched.split())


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


@pytest.mark.parametrize("name", ["bleu", "rouge", "sacrebleu", "chrf"])
def test_evaluate_reads_a_number_among_the_texts_as_its_digits(python, name, tmp_path):
    script = f"""
        import copy, evaluate, pytest
        from rapidgram.compat import evaluate as by_name

        predictions = ["a b c d", "it was 42 or nan"]
        patched, strict = evaluate.load("{name}", seed=0), by_name.load("{name}", seed=0)
        for references, as_read in [
            (["a b c d", 42], ["a b c d", "42"]),
            (["a b c d", float("nan")], ["a b c d", "nan"]),
            ([["a b c d"], [42]], [["a b c d"], ["42"]]),
            (["a b c d", ["it was"]], ["a b c d", "['it was']"]),
        ]:
            expected = strict.compute(predictions=predictions, references=as_read)
            assert patched.compute(predictions=predictions, references=references) == expected
        with pytest.raises(ValueError):
            strict.compute(predictions=predictions, references=["a b c d", 42])
        for references in ([42, "a"], [[1, 2], [3, 4]], ["a"], None):
            with pytest.raises(ValueError):
                patched.compute(predictions=predictions, references=references)
        copy.copy(patched).add(prediction="a", reference="b")
        print(len(patched))
    """
    files = {
        "evaluate/__init__.py": "from evaluate.loading import load",
        "evaluate/loading.py": "def load(path, *args, **options): raise ConnectionError",
    }
    site = install(tmp_path / "site", "evaluate", "0.4.6", files)
    assert python("-m", "rapidgram.compat", "main.py", script=script, path=[site]) == "0\n"


def test_the_drop_ins_need_no_original_and_name_the_one_that_is_missing(python):
    script = """
        import sys
        sys.modules.update(dict.fromkeys(["nltk", "sacrebleu", "evaluate", "rouge_score"]))
        from rapidgram.compat import evaluate, nltk, sacrebleu

        assert nltk.bleu(["abcd"], "abcd") == 1
        assert sacrebleu.CHRF().corpus_score(["a"], [["a"]], n_bootstrap=5).score == 100
        for statement in (
            "sacrebleu.DATASETS",
            "from rapidgram.compat.sacrebleu import DATASETS",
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
            for name in ("bleu", "rouge", "sacrebleu", "chrf", "ter"):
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
