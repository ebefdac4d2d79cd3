"""With -b, the command prints what sacreBLEU's prints."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from support.command import write

ONE = "en/reference.txt -i en/system.txt"
TWO = "en/reference.txt -i en/baseline.txt en/system.txt"


def sacrebleu(line, stdin=b""):
    pytest.importorskip("sacrebleu")
    program = [sys.executable, "-X", "utf8", "-m", "sacrebleu", *line.split()]
    environment = {name: value for name, value in os.environ.items() if "SACREBLEU" not in name}
    done = subprocess.run(program, input=stdin, capture_output=True, check=True, env=environment)
    return done.stdout.decode().replace("\r\n", "\n")


@pytest.mark.parametrize(
    "line",
    [
        ONE,
        f"{ONE} -m chrf bleu -w 0",
        f"{ONE} -m chrf bleu -f text -w 6 -lc -cw 2",
        f"{ONE} -m chrf bleu -f latex -tok none --chrf-lowercase --chrf-beta 3 -cc 4",
        f"{TWO} -m bleu chrf -cw 2 -tok intl -w 4",
        "en/reference.txt en/baseline.txt -i en/system.txt -m bleu chrf -w 8",
        "en/reference.txt -i en/baseline.txt -sl -w 5 -s floor -sv 0.3",
        "en/reference.txt -i en/baseline.txt -sl -w 5 -s add-k",
        "en/reference.txt -i en/baseline.txt -sl -s none -sv 2",
        f"{ONE} -sl -m chrf -w 5",
        "zh/reference.txt -i zh/system.txt -l en-zh -w 5",
        "zh/reference.txt -i zh/system.txt -tok char -w 5",
        "zh/reference.txt -i zh/system.txt -tok 13a -sl",
        f"{TWO} -m ter chrf bleu -w 5",
        f"{ONE} -m ter -sl -w 5 --ter-case-sensitive",
        f"{ONE} -m ter -w 5 --ter-no-punct -ci",
        "possessive -i possessive -m ter --ter-normalized",
        "zh/reference.txt -i zh/system.txt -m ter -w 5 --ter-normalized --ter-asian-support",
        f"{TWO} -m chrf -w 9 --chrf-whitespace",
        f"en/baseline.txt {ONE} -m chrf -w 9 --chrf-eps-smoothing -cc 30",
        "tabbed -i short -nr 2 -m chrf ter -w 5",
        f"{ONE} --tok intl --low --wid=3 --sentence --force -sh -j 0 --no",
        "zh/reference.txt -i zh/system.txt -l en-zh-TW -w 5",
        f"{ONE} -ci",
        f"{ONE} -ci -cin 333 -m bleu chrf -w 3",
        "short -i short -sl",
        "short -i short -s add-k",
    ],
)
def test_same_output(command, line):
    write(short="a b c\nd\n", tabbed="a c\ta b\nd e\tf\n", possessive="It is John's.\n")
    assert command.output(f"{line} -b -q") == sacrebleu(f"{line} -b")


@pytest.mark.parametrize("systems", [1, 2])
def test_same_output_from_standard_input(command, systems):
    files = [Path(f"en/{name}.txt").read_bytes().splitlines() for name in ("system", "baseline")]
    pasted = b"".join(b"\t".join(row) + b"\n" for row in zip(*files[:systems], strict=True))
    line = "en/reference.txt -b"
    assert command.output(line, pasted) == sacrebleu(line, pasted)


@pytest.mark.parametrize("test", ["--paired-bs", "--paired-ar"])
def test_paired_tests_have_the_same_layout(command, test):
    line = f"{TWO} -b {test}"
    ours, theirs = json.loads(command.output(line)), json.loads(sacrebleu(line))
    assert [each["system"] for each in ours] == [each["system"] for each in theirs]
    for our, their in zip(ours, theirs, strict=True):
        # The p-values are paired_test's, which counts ties. sacreBLEU resamples in float32.
        assert type(our["BLEU"].pop("p_value")) is type(their["BLEU"].pop("p_value"))
        assert our["BLEU"] == pytest.approx(their["BLEU"], abs=1e-4)


def test_every_flag_and_abbreviation_is_taken_as_its_own_or_refused_with_the_way_out(command):
    flags = set(
        re.findall(r"(?<=[ \[])--?[a-z][a-z-]+|(?<= )-[a-zA-Z](?=[ ,])", sacrebleu("--help"))
    )
    flags -= {"--paired-"}  # The help breaks a line there.
    assert {"-nr", "--chrf-eps-smoothing", "-d", "--cite"} < flags
    for flag in sorted(flags - {"-h", "--help", "-V", "--version"}):
        outcome = command.run(f"{TWO} {flag}")
        assert "unrecognized" not in outcome.err and "ambiguous" not in outcome.err, flag
        if outcome.status and "expected" not in outcome.err:
            assert f"{flag} is for sacreBLEU's test sets" in outcome.err
            assert "python -m rapidgram.compat -m sacrebleu" in outcome.err
        for length in range(3, len(flag)) if flag.startswith("--") else ():
            if sum(other.startswith(flag[:length]) for other in flags) == 1:
                assert command.run(f"{TWO} {flag[:length]}") == outcome, flag[:length]


def test_a_short_signature(command):
    signature = command.output(f"{ONE} -sh").splitlines()[-1]
    assert signature.startswith("bleu|n:4|s:exp|lc:no|tok:13a-unspaced|") and signature.endswith(
        "|#:1"
    )


def test_references_between_tabs(command):
    write(ref="a b\tc d\ne f\t\n", short="a b\tc d\ne f\n", sys="c d\ne f\n")
    assert command.output("ref -i sys -nr 2 -b") == "100.0\n"
    assert "short, line 2: -nr asks for 2" in command.error("short -i sys -nr 2")
    assert "pass -nr" in command.run("ref -i sys").err


@pytest.mark.parametrize(
    ("line", "note"), [("dogs bark .", "detokenized"), ("un@@ believ@@ able dogs", "BPE")]
)
def test_a_note_on_tokenized_text(command, line, note):
    write(text=f"{line}\n" * 120)
    status, out, err = command.run("text -i text -b")
    assert (status, out) == (0, "100.0\n") and note in err
    assert command.output("text -i text -b --force") == out
