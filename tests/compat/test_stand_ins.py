"""Under ``patch()``, wherever the installed original returns a number, that number is returned.

.ci/matrix also runs this file on the oldest originals that are patched.
"""

import json
import os
import subprocess
import sys
from importlib.metadata import version

import callers
import pytest

import rapidgram
from rapidgram.compat._patching.versions import release
from support.pickling import require_dill_for_code

# The calls on which an original fails before this release.
SINCE = {
    "a string for the targets": ("rouge_score", "0.1"),
    "unhashable tokens from a tokenizer": ("rouge_score", "0.1"),
    "rouge-score's pattern replaced": ("rouge_score", "0.1"),
    "a segment with no reference": ("sacrebleu", "2.2"),
}


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    """Return what every call gave without the patch, and with it."""
    inherited = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    options = {
        "cwd": tmp_path_factory.mktemp("callers"),
        "env": os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, inherited))},
        "timeout": 300,
    }
    return [
        json.loads(subprocess.check_output([sys.executable, *arguments], **options))
        for arguments in (
            [callers.__file__],
            ["-m", "rapidgram.compat", callers.__file__, "--patched"],
        )
    ]


@pytest.mark.parametrize("name", [*callers.ORDINARY, *callers.LOSING_ROWS, *callers.UNUSUAL])
def test_the_originals_number_is_returned(outcomes, name):
    original, patched = (outcome[name] for outcome in outcomes)
    if name in SINCE and release(version(SINCE[name][0])) < release(SINCE[name][1]):
        pytest.skip(f"the original raises {original['error']}")
    assert "error" not in original
    assert patched.get("result", patched.get("error")) == original["result"]
    assert len(patched["warnings"]) == (name in callers.LOSING_ROWS)
    if name in callers.ORDINARY:
        assert patched["repeats"] == 0


def test_every_installed_original_is_patched(python):
    script = """
        import nltk, rouge_score.rouge_scorer, sacrebleu
        for value in nltk.bleu, rouge_score.rouge_scorer.RougeScorer, sacrebleu.corpus_bleu:
            print(value.__module__.split(".")[0])
        import fractions
        assert nltk.translate.bleu_score.Fraction(2, 4) == fractions.Fraction(1, 2)
        print(sacrebleu.BLEU(references=[["a"]]).get_signature().format().split("|")[-1])
    """
    output = python("-m", "rapidgram.compat", "main.py", script=script).split()
    assert output == [*[rapidgram.__name__] * 3, f"version:{version('sacrebleu')}"]


def test_no_original_is_taken_for_altered_as_it_is_installed(python):
    script = """
        import importlib, importlib.util
        from rapidgram.compat._patching import REPLACED, helpers

        for name in REPLACED:
            if not name.startswith("evaluate") and importlib.util.find_spec(name.split(".")[0]):
                if importlib.util.find_spec(name):
                    importlib.import_module(name)
                    print(*helpers.altered_in(name))
    """
    assert python("-m", "rapidgram.compat", "main.py", script=script).split() == []


def test_one_warning_names_the_cause_and_the_caller(python):
    script = """
        import warnings, sacrebleu
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            for score in (sacrebleu.corpus_bleu, sacrebleu.corpus_chrf) * 3:
                score(["a", "b"], [["a"], ["b"]])
        (warning,) = caught
        print(warning.filename == __file__, warning.message)
    """
    output = python("-m", "rapidgram.compat", "main.py", script=script)
    assert output.startswith("True sacrebleu leaves rows out")
    assert "there are 2 hypotheses but each stream of references has 1 segments" in output


def test_a_drop_in_imported_by_name_still_raises(python):
    script = """
        import rouge, sacrebleu as patched
        from rapidgram.compat import sacrebleu
        from rapidgram.compat.rouge import Rouge

        for call in (
            lambda: sacrebleu.corpus_bleu(["a", "b"], [["a"], ["b"]]),
            lambda: sacrebleu.CHRF().corpus_score(["a", "b"], [["a"], ["b"]]),
            lambda: Rouge().get_scores(["a", "b"], ["a"], ignore_empty=True),
        ):
            try:
                call()
            except Exception as error:
                print(type(error).__name__)
        print(sacrebleu.BLEU(references=[["a"]]).get_signature().format().split("|")[-1])
    """
    output = python("-m", "rapidgram.compat", "main.py", script=script)
    assert output.split() == ["ValueError", "ValueError", "AssertionError", "version:2.6.0"]


def test_the_originals_error_is_raised_and_a_timeout_is_not_retried(python):
    script = """
        import sacrebleu

        class Timeout(AssertionError): ...

        def tokenizer(line):
            print("called")
            raise Timeout

        metric = sacrebleu.BLEU()
        metric.tokenizer = tokenizer
        for references in ([["a"]], 7):
            try:
                metric.corpus_score(["a"], references)
            except Exception as error:
                print(repr(error), error.__context__)
    """
    assert python("-m", "rapidgram.compat", "main.py", script=script) == python(script=script) != ""


@pytest.mark.parametrize("reader", [[], ["-m", "rapidgram.compat"]], ids=["unpatched", "patched"])
def test_functions_instances_and_methods_load_in_another_process(python, reader):
    writer = """
        import pickle, nltk, rouge, rouge_metric, sacrebleu
        from rouge_score.rouge_scorer import RougeScorer

        grouped = ["a b c d", "e"], [["a b c"], ["e"]]
        smoothing = nltk.translate.bleu_score.SmoothingFunction().method1
        calls = [
            (sacrebleu.corpus_bleu, *grouped),
            (sacrebleu.CHRF().corpus_score, *grouped),
            (sacrebleu.BLEU.corpus_score, sacrebleu.BLEU(references=grouped[1]), grouped[0], None),
            (nltk.bleu, ["abc"], "abd", (0.25,) * 4, smoothing),
            (RougeScorer(["rougeL"], True).score, "cats ran", "a cat"),
            (rouge.Rouge().get_scores, "a b", "a c"),
            (rouge_metric.PyRouge().evaluate, *grouped),
        ]
        with open("calls", "wb") as file:
            pickle.dump(calls, file)
    """
    script = """
        import pickle
        with open("calls", "rb") as file:
            print([function(*arguments) for function, *arguments in pickle.load(file)])
    """
    python(script=writer)
    expected = python(script=script)
    python("-m", "rapidgram.compat", "main.py", script=writer)
    assert python(*reader, "main.py", script=script) == expected


@pytest.mark.parametrize("pickler", ["cloudpickle", "dill"])
def test_a_subclass_travels_by_value(python, pickler):
    if pickler == "dill":
        require_dill_for_code()
    writer = f"""
        import pathlib, sacrebleu, {pickler}

        class Shouting(sacrebleu.CHRF):
            def _preprocess_segment(self, line):
                return line.upper()

        pathlib.Path("metric").write_bytes({pickler}.dumps(Shouting()))
    """
    reader = f"""
        import pathlib, {pickler}
        metric = {pickler}.loads(pathlib.Path("metric").read_bytes())
        print(metric.corpus_score(["ab", "c"], [["AB"], ["d"]]).score)
    """
    python("-m", "rapidgram.compat", "main.py", script=writer)
    assert python(script=reader) == "100.0\n"


def test_a_method_replaced_before_the_patch_is_still_called(python):
    script = """
        import sacrebleu, rapidgram.compat
        from rouge_score import rouge_scorer

        sacrebleu.BLEU._get_closest_ref_len = lambda *_: 99
        rouge_scorer.RougeScorer.score = lambda *_: "replaced"
        rapidgram.compat.patch()
        print(sacrebleu.corpus_bleu(["a"], [["a"]]).ref_len)
        print(rouge_scorer.RougeScorer(["rouge1"]).score("a", "a"))
    """
    assert python(script=script).split() == ["99", "replaced"]


@pytest.mark.parametrize(
    "helper",
    [
        "functools.wraps(stock)(lambda *_: 7)",
        "functools.partial(max, 7)",
        "mock.Mock(return_value=7)",
    ],
)
def test_a_helper_replaced_before_the_patch_is_still_called(python, helper):
    script = f"""
        import functools, rapidgram.compat
        from unittest import mock
        from nltk.translate import bleu_score

        stock = bleu_score.brevity_penalty
        bleu_score.brevity_penalty = {helper}
        rapidgram.compat.patch()
        print(bleu_score.sentence_bleu(["abcd"], "abcd"))
    """
    assert python(script=script) == "7.0\n"


def test_a_package_is_ours_again_once_its_helper_is_back(python):
    script = """
        import pickle, cloudpickle, sacrebleu
        from unittest import mock
        from sacrebleu.metrics import bleu

        with mock.patch.object(bleu, "my_log", abs):
            bleu.sacrelogger = bleu.sacrelogger.getChild("mine")
        with mock.patch("rapidgram.compat._stand_ins._calls._repeat") as repeat:
            sacrebleu.corpus_bleu(["a"], [["a"]])
        print(repeat.called, pickle.loads(cloudpickle.dumps(bleu)) is bleu)
    """
    assert python("-m", "rapidgram.compat", "main.py", script=script) == "False True\n"


def test_what_was_bound_before_or_during_the_patch_keeps_working(python):
    script = """
        import pickle, sacrebleu
        from rapidgram import compat

        def check(*values):
            for function, metric in values:
                function, metric = pickle.loads(pickle.dumps((function, metric)))
                grouped = ["a b", "c"], [["a c"], ["c"]]
                print(function(*grouped).score == metric.corpus_score(*grouped).score > 0)

        early = sacrebleu.corpus_chrf, sacrebleu.CHRF()
        compat.patch()
        during = sacrebleu.corpus_chrf, sacrebleu.CHRF()
        assert isinstance(early[1], sacrebleu.CHRF) and isinstance(during[1], type(early[1]))
        check(early, during)
        compat.unpatch()
        assert sacrebleu.CHRF.__qualname__ == "CHRF"
        check(early, during)
    """
    assert python(script=script).split() == ["True"] * 4
