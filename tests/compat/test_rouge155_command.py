"""``python -m rapidgram.compat.rouge155`` against the script."""

from random import Random

import pytest
import summaries

from rapidgram.compat.pyrouge import Rouge155
from rapidgram.compat.rouge155.__main__ import main
from rapidgram.compat.rouge155._script import formats
from support.perl import data_folder, perl_output

pytestmark = pytest.mark.properties

FORMATS = {
    "SPL": lambda text: text,
    "SEE": Rouge155.convert_text_to_rouge_format,
    "see": lambda text: "".join(
        f'<a size="9" name="1">[1]</a>\t<a href="#1" id=1>{line}\n' for line in text.split("\n")
    ),
    "ISI": lambda text: (
        '<S SNTNO="0">geese</S>\n'
        + "".join(f'<S SNTNO="1,a">{line}</S>\n' for line in text.split("\n"))
    ),
}


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ROUGE_EVAL_HOME", raising=False)


def write_texts(folder, input_format, count=20):
    random = Random(input_format)
    for number in range(count):
        content = FORMATS[input_format](summaries.text(random)).encode()
        (folder / f"t{number}").write_bytes(content.replace(b"3.50", b"caf\xe9s"))
    return [f"t{number}" for number in range(count)]


def evaluation(name, peers, models, input_format="SPL"):
    return (
        f'<EVAL ID="{name}"><PEER-ROOT>\n.\n</PEER-ROOT><model-root>.</model-root>'
        f'<INPUT-FORMAT TYPE="{input_format}"/><PEERS>'
        + "".join(f'<P ID="{system}"> {path} </P>' for system, path in peers)
        + "</PEERS><MODELS>"
        + "".join(f'<M ID="{model}">{path}</M>' for model, path in models)
        + "</MODELS></EVAL>"
    )


def assert_same(folder, capsys, arguments, exceptions=True):
    expected = perl_output(folder, arguments.split(), exceptions)
    assert main(["-e", str(data_folder(exceptions)), *arguments.split()]) == 0
    assert capsys.readouterr().out == expected != ""


@pytest.mark.parametrize("input_format", FORMATS)
@pytest.mark.parametrize(
    ("flags", "exceptions"),
    [("-n 2 -m -w 1.2 -d", True), ("-n 1 -m -b 30 -f B -a", False), ("-n 1 -2 4 -u -l 9", True)],
)
def test_lists(tmp_path, capsys, input_format, flags, exceptions):
    names, random = write_texts(tmp_path, input_format), Random(0)
    lines = [" ".join(random.sample(names, random.randint(2, 4))) for _ in range(12)]
    (tmp_path / "list").write_bytes(
        "\r\n ".join(["# A remark", *lines[:5], "", *lines[5:]]).encode()
    )
    system = "" if exceptions else "mine"
    assert_same(tmp_path, capsys, f"{flags} -r 20 -z {input_format} list {system}", exceptions)


@pytest.mark.parametrize(
    "ending", ["-a c", "c 10", "-d -a c 2", "-t 1 -a c", "-t 2 -a c", "-f B c b"]
)
def test_xml_with_several_systems_and_repeated_ids(tmp_path, capsys, ending):
    names, random = write_texts(tmp_path, "SEE"), Random(1)
    parts = [
        evaluation(
            name,
            [(system, random.choice(names)) for system in ["2", "b", "10"][: 3 - (name == 4)]],
            [(random.choice("CBA"), random.choice(names)) for _ in range(3)],
            "SEE",
        )
        for name in [*range(12, 0, -1), 3]
    ]
    (tmp_path / "c").write_text(f"<ROUGE_EVAL>{''.join(parts)}</ROUGE_EVAL>")
    assert_same(tmp_path, capsys, f"-n 2 -m -r 20 {ending}")


def test_as_a_program_it_has_the_full_table_by_default(tmp_path, python):
    for name, content in {"h": "children", "r": "child", "list": "h r"}.items():
        (tmp_path / name).write_text(content)
    arguments = ["-n", "1", "-m", "-z", "SPL", "list"]
    output = python("-m", "rapidgram.compat.rouge155", "-e", "absent", *arguments)
    assert (
        output == perl_output(tmp_path, arguments, True) != perl_output(tmp_path, arguments, False)
    )


@pytest.mark.parametrize(
    ("configuration", "arguments", "message"),
    [
        ("h h\nh gone", "-z SPL c", "in entry 2 of c, [Errno 2] No such file or directory: 'gone'"),
        ("h wide", "-z SPL c", "wide is UTF-16"),
        ("h h", "-w 9999 -z SPL c", "weight is too large"),
        ('<?xml version="1.0" encoding="ANSI"?><a/>', "-a c", "c cannot be read"),
        ("h", "-z SPL c", "h has no reference"),
        ("h h long", "-w 1.2 -z SPL c", "error: long has more than"),
        ("", "-z SPL c", "c lists no summaries"),
        ("h h", "-z SIMPLE c", "'SIMPLE' is not supported"),
        ("h h", "-a c", "c is not XML"),
        ("h h", "-3 HM -z SPL c", "-3"),
        ("", "-a missing", "'missing'"),
        ("<EVAL/>", "-a c", "in c, an element EVAL has no ID"),
        (evaluation(1, [(1, "h")], []), "-a c", "./h has no reference"),
        (evaluation(1, [(1, "h")], [(1, "h")]), "c 9", "c has no system '9'"),
        (evaluation(1, [(1, "h")], [(1, "h")]), "c", "put -a before c"),
    ],
)
def test_errors_name_their_cause(tmp_path, capsys, configuration, arguments, message):
    for name, content in {"h": "a b", "long": summaries.TOO_LONG, "c": configuration}.items():
        (tmp_path / name).write_text(content)
    (tmp_path / "wide").write_text("a b", encoding="utf-16")
    assert main(arguments.split()) == 1
    output, errors = capsys.readouterr()
    assert output == ""
    assert message in errors


@pytest.mark.parametrize("saved", ["\ufeffh r\nr r\n", "h r\rr r\r", "h r\r\nr r"])
def test_a_list_as_people_save_it(tmp_path, capsys, saved):
    for name, content in {"h": "a b", "r": "a c", "clean": "h r\nr r\n", "saved": saved}.items():
        (tmp_path / name).write_bytes(content.encode())
    assert main(["-z", "SPL", "saved"]) == 0
    assert capsys.readouterr().out == perl_output(tmp_path, ["-z", "SPL", "clean"], True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-z ISI list", "h has text that is no sentence in the ISI format"),
        ("-z SEE list", "h is not in the SEE format"),
        ("-e dta -m -z SPL list", "dta has no WordNet-2.0.exc.db"),
        ("-a c -m", "-m has no effect"),
    ],
)
def test_what_the_script_passes_over_warns(tmp_path, capsys, monkeypatch, arguments, message):
    monkeypatch.setattr(formats, "_warned_of", set())
    files = {"h": "a b", "list": "h h", "c": evaluation(1, [(1, "h")], [(1, "h")])}
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    assert main(arguments.split()) == 0
    assert message in capsys.readouterr().err
