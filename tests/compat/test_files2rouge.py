"""The files2rouge drop-in against the script, on the files that files2rouge would give it."""

import re
from random import Random

import pytest
import summaries

from rapidgram.compat import files2rouge
from rapidgram.compat.pyrouge import Rouge155
from support.perl import perl_output

pytestmark = [pytest.mark.properties, pytest.mark.filterwarnings("ignore:.*inside a sentence")]


@pytest.mark.parametrize(
    ("options", "flags", "eos"),
    [
        ([], "-c 95 -r 1000 -n 2 -m", "."),
        (["-n", "3", "-nol", "-nm"], "-n 3 -x", "."),
        (["-a", "-w 1.2 -n 1 -b 40 -r 30 -d -a", "-e", "|"], "-n 1 -w 1.2 -b 40 -r 30 -d -m", "|"),
    ],
)
def test_the_command(tmp_path, python, options, flags, eos):
    random = Random(0)
    lines = {side: [summaries.sentence(random) for _ in range(25)] for side in ("hyp", "ref")}
    lines["hyp"][3] = lines["ref"][11] = " "
    for side, newline in {"hyp": "\n", "ref": "\r\n"}.items():
        (tmp_path / side).write_bytes(newline.join(lines[side]).encode())
        (tmp_path / f"{side}s").mkdir()
        for index in set(range(25)) - {3, 11}:
            text = f" {eos}\n".join(lines[side][index].strip().split(f" {eos}"))
            page = Rouge155.convert_text_to_rouge_format(text)
            (tmp_path / f"{side}s" / f"{index}.txt").write_bytes(page.encode())
    patterns = tmp_path / "hyps", r"(\d+)", tmp_path / "refs", r"#ID#\."
    Rouge155.write_config_static(*patterns, tmp_path / "c", 1)
    scores = perl_output(tmp_path, [*flags.split(), "-a", "c"], False)

    command = ["-m", "rapidgram.compat.files2rouge", "ref", "hyp", "-ir", "-is", "-s", "saved"]
    output = re.sub(r"\d+\.\d{3} seconds\n\Z", "", python(*command, *options))
    start = "Preparing documents... 2 line(s) ignored\nRunning ROUGE...\n"
    assert output == f"{start}{scores}\nElapsed time: "
    assert (tmp_path / "saved").read_text() == f"{scores}\n"


@pytest.mark.parametrize(
    ("hyp", "ref", "options", "message"),
    [
        (b"a\nb\n", b"a\n", {}, "hyp has 2 lines, but .*ref has 1"),
        (b"a\n\n", b"a\nb", {"ignore_empty_reference": True}, "line 2 of .*hyp is blank"),
        (b"a\n\n", b"a\n \n", {"ignore_empty_summary": True}, "line 2 of .*ref is blank"),
        (b"", b"", {}, "no pair of lines"),
        (b"a\nb", b"a\n\xff", {}, "line 2 of .*ref is not UTF-8"),
        pytest.param(
            b"a", summaries.TOO_LONG.encode(), {"rouge_args": "-w 2"}, "line 1 of .*ref ", id="long"
        ),
        (b"a", b"a", {"rouge_args": "-n 1", "rouge_n": 3}, "rouge_args replaces"),
        (b"a", b"a", {"rouge_args": "n 1"}, "'n' among"),
    ],
)
def test_errors_name_the_file(tmp_path, hyp, ref, options, message):
    (tmp_path / "hyp").write_bytes(hyp)
    (tmp_path / "ref").write_bytes(ref)
    with pytest.raises(ValueError, match=message):
        files2rouge.run(tmp_path / "hyp", tmp_path / "ref", **options)
