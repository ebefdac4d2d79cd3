"""What the command prints, to files, pipes and terminals."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from unicodedata import unidata_version

import pytest

import rapidgram as rg
from rapidgram._terminal import columns_taken
from support.command import lines_of, write

ROOT = Path(__file__).parents[2]
ONE = "en/reference.txt -i en/system.txt"
TWO = "en/reference.txt -i en/baseline.txt en/system.txt"
PROGRAM = [sys.executable, "-m", "rapidgram"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX terminals and file names")


def example(*names):
    return [lines_of(f"en/{name}.txt") for name in names]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_defaults_are_the_native_ones(command, language):
    rows = lines_of(f"{language}/system.txt"), lines_of(f"{language}/reference.txt")
    line = f"{language}/reference.txt -i {language}/system.txt -m rougeSU4 chrf rouge1 bleu"
    records = json.loads(command.output(f"{line} -f json -w 9 --workers 2"))
    rouge = rg.Rouge(["rougeSU4", "rouge1"])
    scores = [rg.bleu(*rows).score, rg.chrf(*rows).score]
    scores += [score.fmeasure for score in rouge.corpus(*rows).values()]
    assert [record["name"] for record in records] == ["BLEU", "chrF2", "ROUGE-SU4", "ROUGE-1"]
    assert [record["score"] for record in records] == [round(100 * x, 9) for x in scores]
    assert min(scores) > 0.5
    assert records[-1]["signature"] == f"{rouge.signature}|references:1"


def test_text_has_the_score_its_parts_and_the_signature(command):
    assert command.output(ONE).splitlines() == [
        "BLEU  69.4  precisions 87.5/75.0/63.7/55.6, BP 1.000, length 96, reference length 96",
        "",
        f"{rg.Bleu().signature}|references:1",
    ]


def test_the_best_system_is_marked_in_every_format(command):
    _, baseline, system, *_ = command.output(f"{TWO} -m bleu chrf").splitlines()
    assert ("*" in baseline, system.split()) == (False, ["system.txt", "69.4*", "83.0*"])
    latex = command.output(f"{TWO} -f latex")
    assert latex.count(r"\textbf") == latex.count(r"\textbf{69.4}") == 1
    assert [each["best"] for each in json.loads(command.output(f"{TWO} -f json"))] == [False, True]


@posix
def test_system_names_stay_text(command):
    names = ["[a]_50%&$#{}~^\\x", "b\x1b[2J\n", "系统"]
    for name in names:
        shutil.copy("en/system.txt", name)
    line = "en/reference.txt -i " + " ".join(f"'{name}'" for name in names)
    rows = command.output(line).splitlines()[1:4]
    assert [row.split()[0] for row in rows] == [names[0], r"b\x1b[2J\n", names[2]]
    assert len(set(map(columns_taken, rows))) == 1
    escaped = r"{[}a]\_50\%\&\$\#\{\}\textasciitilde{}\textasciicircum{}\textbackslash{}x"
    assert escaped in command.output(f"{line} -f latex")
    assert [each["system"] for each in json.loads(command.output(f"{line} -f json"))] == names
    assert r"cannot read c\x1b[2J" in command.error("'c\x1b[2J' -i en/system.txt")


def test_sentence_level_has_a_column_for_each_system_and_measure(command):
    *systems, references = example("baseline", "system", "reference")
    columns = [m.batch(system, references) for system in systems for m in (rg.Bleu(), rg.Chrf())]
    rows = [[f"{100 * score:.1f}" for score in row] for row in zip(*columns, strict=True)]
    line = f"{TWO} -m bleu chrf -sl"
    assert [row.split("\t") for row in command.output(f"{line} -b").splitlines()] == rows
    header, first = command.output(line).splitlines()[2:4]
    assert header.split("\t")[:3] == ["segment", "baseline.txt BLEU", "baseline.txt chrF2"]
    assert first.split("\t") == ["1", *rows[0]]
    last = json.loads(command.output(f"{line} -f json").splitlines()[-1])
    assert (last["segment"], last["name"], last["score"]) == (8, "chrF2", float(rows[-1][-1]))


@pytest.mark.parametrize(("flag", "method"), [("bs", "bootstrap"), ("ar", "randomization")])
def test_intervals_and_paired_tests_are_the_native_ones(command, flag, method):
    baseline, system, references = example("baseline", "system", "reference")
    line = f"{TWO} -m bleu rouge2 -ci -cin 300 --paired-{flag} -p{flag}n 200 --seed 7 -w 9"
    records = json.loads(command.output(f"{line} -f json"))
    assert not any("p_value" in record for record in records[:2])
    for record, metric in zip(records[2:], (rg.Bleu(), rg.Rouge(["rouge2"])), strict=True):
        interval = rg.confidence_interval(metric, system, references, samples=300, seed=7)
        test = rg.paired_test(
            metric, baseline, system, references, method=method, samples=200, seed=7
        )
        if isinstance(metric, rg.Rouge):
            interval, test = interval["rouge2"], test["rouge2"]
        assert record["interval"] == [round(100 * end, 9) for end in interval[1:]]
        assert record["p_value"] == test.p_value
        assert record["signature"].endswith(f"interval:300|{method}:200|seed:7")
        assert f"{test.p_value:.4f}" in command.output(line)


def test_bleu_is_the_librarys_on_short_lines_too(command):
    write(text="good night\nall\n")
    assert command.output("text -i text -b") == "100.0\n"
    assert "100.0 to 100.0" in command.output("text -i text -ci")


def test_metrics_may_be_named_as_they_are_printed(command):
    expected = command.output(f"{ONE} -m bleu chrf rouge2 rougeL rougeLsum rougeSU4")
    assert command.output(f"{ONE} -m BLEU chrF ROUGE-2 ROUGE-L ROUGE-Lsum ROUGE-SU4") == expected
    assert command.output(f"{ONE} -m bleu chrf rouge-2 rougel rougeLSum rougesu4") == expected


@pytest.mark.parametrize(
    ("metric", "flag", "note"),
    [
        ("rougeL", "-tok char", "--rouge-tokenize"),
        ("chrf", "-lc", "--chrf-lowercase"),
        ("bleu", "--stem", "for ROUGE alone"),
    ],
)
def test_a_flag_for_another_metric_is_pointed_out(command, metric, flag, note):
    line = f"{ONE} -m {metric}"
    status, out, err = command.run(f"{line} {flag}")
    assert (status, out) == (0, command.output(line))
    assert note in err
    assert command.output(f"{line} {flag} -q") == out
    assert not command.run(f"{ONE} -m bleu chrf rougeL {flag}").err


def test_a_chosen_line_is_aligned(command):
    prediction, reference = (lines[1] for lines in example("system", "reference"))
    shown = rg.align(prediction, reference)
    assert command.output(f"{ONE} --align 2") == f"en/system.txt, segment 2\n{shown}\n"
    assert command.output(f"{TWO} --align 8 -m rouge2 rougeLsum").count("matched") == 4


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"{ONE} -m meteor", "'meteor' is no metric: use bleu, chrf, ter, cider, rouge1"),
        (f"{ONE} -m rouge", "'rouge' is no metric"),
        (f"{ONE} -m chrF++", "-m chrf -cw 2"),
        (f"-m bleu {ONE}", "reference files before -m"),
        (f"{ONE} -tok ja-mecab", "python -m rapidgram.compat -m sacrebleu"),
        (f"{ONE} -l en-ja", "-tok char"),
        (f"{ONE} -t wmt22", "not downloaded"),
        (f"{ONE} -e hex", "unknown text encoding"),
        (f"{ONE} -w -1", "whole number"),
        (f"{ONE} -ci -cin {10**20}", "whole number"),
        (f"{ONE} --workers 0", "--workers"),
        (f"{ONE} -m chrf -cw -1", "word_order"),
        (f"{ONE} -s floor -sv 5", "smoothing_value"),
        (f"{ONE} --paired-bs", "needs a baseline"),
        (f"{ONE} -sl -ci", "for corpus scores"),
        (f"{ONE} -sl -f latex", "not latex"),
        (f"{ONE} --align 9", "last segment, which is 8"),
        (f"{ONE} --align 1 -m bleu", "not bleu"),
        (f"{ONE} --align 1 -b", "neither -b nor -f"),
        (f"{ONE} en/system.txt", "more than once"),
        ("-i en/system.txt en/reference.txt", "no reference file"),
        ("en/reference.txt en/system.txt", "try rapidgram REF -i SYSTEM"),
        ("- -i -", "only once"),
    ],
)
def test_mistakes_get_one_line(command, line, message):
    assert message in command.error(line)


def test_corpus_scores_import_nothing_heavy(command):
    code = "import sys; from rapidgram.cli import main; main(); print(*sys.modules)"
    arguments = [*TWO.split(), "-m", "bleu", "chrf", "rougeL"]
    loaded = subprocess.check_output([sys.executable, "-c", code, *arguments], text=True).split()
    assert "rapidgram.cli" in loaded
    assert not {"numpy", "tqdm", "json", "gzip", "typing", "csv"} & set(loaded)


@posix
@pytest.mark.parametrize("flags", [[], ["-sl"]])
def test_a_closed_pipe_ends_quietly(command, flags):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*PROGRAM, *ONE.split(), *flags], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


@posix
def test_ctrl_c_ends_quietly(command):
    write(text="a b\n" * 100_000)  # More scores than a pipe holds, so the command has to wait.
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(
        [*PROGRAM, "text", "-i", "text", "-sl"],
        # A shell's background job hands its children a SIGINT that is ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **pipes,
    ) as child:
        child.stdout.readline()
        child.send_signal(signal.SIGINT)
        assert (child.communicate()[1], child.returncode) == (b"", 130)


def on_a_terminal(line):
    """Return all that the command writes to a terminal if its bar is due at once."""
    import fcntl
    import struct
    import termios

    code = "from rapidgram.cli import _main; _main.SECONDS_BEFORE_PROGRESS = -1; _main.main()"
    ours, theirs = os.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    subprocess.run([sys.executable, "-c", code, *line.split()], env=environment, **streams)
    os.write(theirs, b"END")
    shown = b""
    while not shown.endswith(b"END"):
        shown += os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    return shown.decode()


@posix
def test_a_terminal_gets_a_bar_and_colour_unless_they_are_declined(command):
    shown = on_a_terminal(TWO)
    assert "segments/s" in shown
    assert "\x1b[1m69.4*" in shown
    plain = on_a_terminal(f"{TWO} -q -nc")
    assert "69.4*" in plain
    assert "segments" not in plain
    assert "\x1b" not in plain


@posix
def test_the_command_does_not_wait_for_typing(command):
    assert "rapidgram --help" in on_a_terminal("")


def test_the_readme_shows_real_output(command, monkeypatch):
    monkeypatch.chdir(ROOT)
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    line, table = re.search(r"&& rapidgram (.*)\n```\n\n```text\n([^`]+)```", readme).groups()
    assert command.output(line).startswith(f"{table}\nbleu|")
    assert "system.txt    73.1*" in command.output(line.replace("/en/", "/zh/"))


@pytest.mark.parametrize("page", ["command.md", "alignment.md"])
def test_the_manual_shows_real_output(command, monkeypatch, page):
    monkeypatch.chdir(ROOT)
    blocks = (ROOT / "docs" / page).read_text(encoding="utf-8").split("```console\n")[1:]
    assert blocks
    for block in blocks:
        for session in block.split("```")[0].split("$ rapidgram ")[1:]:
            line, _, shown = session.partition("\n")
            shown = re.sub("unicode:[0-9.]+", f"unicode:{unidata_version}", shown)
            assert command.output(line) == shown


def test_the_lowest_ter_is_best_and_cider_has_the_frequencies_of_the_whole_file(command):
    references = lines_of("en/reference.txt")
    records = json.loads(command.output(f"{TWO} -m cider ter -f json -w 9"))
    for record in records:
        score = rg.ter if record["name"] == "TER" else rg.cider
        expected = 100 * score(lines_of(record["system"]), references).score
        assert record["score"] == round(expected, 9)
        assert record["best"] is (record["system"] == "en/system.txt")
    rows = rg.Cider(references).batch(lines_of("en/system.txt"), references)
    assert command.output(f"{ONE} -m CIDEr-D -sl -b").split() == [f"{100 * x:.1f}" for x in rows]
    write(one="a b")
    assert "needs several segments" in command.error("one -i one -m cider")


@pytest.mark.parametrize(
    ("paths", "labels"),
    [
        ("runs/a/test/out runs/b/test/out", "a b"),
        ("a/x a/y b/x", "a/x y b"),
        ("out old/out", "out old"),
    ],
)
def test_a_table_has_the_shortest_labels_and_json_the_whole_paths(command, paths, labels):
    for path in map(Path, paths.split()):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("a")
    line = f"{paths.split()[0]} -i {paths}"
    rows = command.output(line).splitlines()[1:]
    assert [row.split()[0] for row in rows[: len(paths.split())]] == labels.split()
    assert [each["system"] for each in json.loads(command.output(f"{line} -b"))] == paths.split()
