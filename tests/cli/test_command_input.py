"""What the command reads, and what it says about files that it cannot."""

import gzip
import json
import tracemalloc
import unicodedata
from pathlib import Path

import pytest

import rapidgram as rg
from rapidgram.cli import _corpus
from support.command import lines_of, write

REFERENCE = "the café is open now\n\nshe ordered a crème brûlée\n"
SYSTEM = "the café is now open\nstray words\nshe ordered one crème brûlée\n"
RECORDS = "".join(
    json.dumps({"prediction": ours, "references": [theirs]}, ensure_ascii=False) + "\n"
    for ours, theirs in zip(SYSTEM.splitlines(), REFERENCE.splitlines(), strict=True)
)
SCORES = "-m bleu chrf rouge1 -b -w 9 -f text"
SAME_TEXT = {
    "clean": str,
    "byte order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "NFD": lambda text: unicodedata.normalize("NFD", text),
    "no last newline": str.rstrip,
    "blank lines at the end": lambda text: text + "\n \n\r\n" * 3,
    "U+2028": lambda text: text.replace(" is ", "\u2028is\x85"),
}


@pytest.fixture(params=[2, _corpus.ROWS_PER_CHUNK])
def any_chunks(request, monkeypatch):
    monkeypatch.setattr(_corpus, "ROWS_PER_CHUNK", request.param)


def expected(predictions, references):
    scores = [
        rg.bleu(predictions, references).score,
        rg.chrf(predictions, references).score,
        rg.rouge(predictions, references)["rouge1"].fmeasure,
    ]
    return "".join(f"{100 * score:.9f}\n" for score in scores)


CLEAN = expected(SYSTEM.splitlines(), REFERENCE.splitlines())


@pytest.mark.parametrize("change", SAME_TEXT.values(), ids=SAME_TEXT)
def test_the_way_a_file_was_saved_changes_nothing(command, any_chunks, change):
    write(ref=REFERENCE, sys=SYSTEM, ref2=change(REFERENCE), sys2=change(SYSTEM))
    write(both_jsonl=change(RECORDS))
    for files in ("ref2 -i sys", "ref -i sys2", "ref2 -i sys2", "both.jsonl", "ref2"):
        assert command.output(f"{files} {SCORES}", change(SYSTEM).encode()) == CLEAN


@pytest.mark.parametrize(
    ("files", "stdin"),
    [
        ("ref.gz -i sys.gz", ""),
        ("both.jsonl.gz", ""),
        ("-i both.jsonl", ""),
        ("both.jsonl -i sys", ""),
        ("ref -i both.jsonl", ""),
        ("ref both.jsonl -i sys", ""),
        ("both.jsonl -i -", SYSTEM),
        ("- -i sys", REFERENCE),
        ("", RECORDS),
        ("both --jsonl", ""),
        ("named.jsonl --prediction-field out --references-field gold", ""),
    ],
)
def test_every_source_gives_the_same_scores(command, any_chunks, files, stdin):
    write(ref=REFERENCE, sys=SYSTEM, both_jsonl=RECORDS, both=RECORDS)
    write(named_jsonl=RECORDS.replace("prediction", "out").replace("references", "gold"))
    for name in ("ref", "sys", "both.jsonl"):
        Path(f"{name}.gz").write_bytes(gzip.compress(Path(name).read_bytes()))
    assert command.output(f"{files} {SCORES}", stdin.encode()) == CLEAN


def test_blank_lines_inside_keep_their_places(command, any_chunks):
    write(ref="a\n" + "\n" * 8 + "b\nc\n", sys="a\n" + "\n" * 8 + "b\n\n\n\n")
    scores = command.output("ref -i sys -sl -m rouge1 -w 0").splitlines()[2:]
    assert scores == [f"{n}\t{100 if n in (1, 10) else 0}" for n in range(1, 12)]


def test_several_references_and_multi_line_summaries(command):
    records = [json.loads(line) for line in lines_of("summaries.jsonl")]
    columns = ([record[field] for record in records] for field in ("prediction", "references"))
    score = rg.rouge(*columns, types=["rougeLsum"], stem=True)["rougeLsum"]
    result = json.loads(command.output("summaries.jsonl -m rougeLsum --stem -f json -w 9"))
    assert result["score"] == round(100 * score.fmeasure, 9)
    assert "references:varied" in result["signature"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "gb18030"])
def test_another_encoding_needs_naming(command, encoding):
    write(ref=REFERENCE.encode(encoding), sys=SYSTEM.encode(encoding))
    assert "ref is not utf-8 text: give its encoding with -e" in command.error("ref -i sys")
    assert command.output(f"ref -i sys -e {encoding} {SCORES}") == CLEAN


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-8"])
def test_a_byte_order_mark_names_its_own_files_encoding(command, encoding):
    write(ref=REFERENCE, old=REFERENCE.encode("cp1252"), sys=f"\ufeff{SYSTEM}".encode(encoding))
    for files in ("ref -i sys", "ref", "old -i sys -e cp1252"):
        assert command.output(f"{files} {SCORES}", Path("sys").read_bytes()) == CLEAN
    assert "ref is not utf-16 text: -e applies to every" in command.error("ref -i sys -e utf-16")


def test_ascii_in_utf_16_is_not_taken_for_utf_8(command):
    write(ref="a b", sys="a b".encode("utf-16-le"))
    assert "sys is not utf-8" in command.error("ref -i sys")


def test_a_carriage_return_is_a_space_unless_it_ends_every_line(command):
    write(ref=REFERENCE, stray=SYSTEM.replace(" ", "\r"), old=SYSTEM.replace("\n", "\r"))
    assert command.output(f"ref -i stray {SCORES}") == CLEAN
    assert "old ends its lines with carriage returns" in command.error("old -i old")


def test_unequal_lengths_name_both_files_and_counts(command, any_chunks):
    write(three="a\nb\nc\n", nine="a\n" * 9 + "\n", none="", data_jsonl=RECORDS)
    for line in ("three -i nine", "nine -i three", "three -i three nine"):
        assert "three has 3 lines but nine has 9 lines" in command.error(line)
    assert "none has 0 lines but three has 3" in command.error("three -i none")
    assert "data.jsonl has 3 records but nine has 9 lines" in command.error("data.jsonl -i nine")
    assert "no text in none" in command.error("none -i none")


def test_tabs_on_standard_input_separate_systems(command, any_chunks):
    write(ref="a b\nc\nd\ne\n")
    scores = command.output("ref -sl -b -m rouge1 -w 0", b"a b\t\n\tc\n\ne\te\n\n")
    assert scores.splitlines() == ["100\t0", "0\t100", "0\t0", "100\t100"]
    assert "line 3: tabs separate" in command.error("ref", b"a\tb\nc\tc\nd\ne\te\n")
    assert "line 2: tabs separate" in command.error("ref", b"a b\nc\tc\nd\ne\n")
    assert command.output("ref -i - -b -m rouge1", b"a\tb\nc\nd\ne\n") == "100.0\n"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"prediction": "a",', "not JSON"),
        ("[1]", "expected an object"),
        ('{"output": "a", "references": "a"}', '["output", "references"]: name it with --pred'),
        ('{"prediction": "a"}', "--references-field"),
        ('{"prediction": null, "references": "a"}', "must be a string, not null"),
        ('{"prediction": "a", "references": []}', "a list of them, not []"),
        ('{"prediction": "a", "references": ["a", NaN]}', 'not ["a", NaN]'),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_bad_json_names_the_line(command, line, message):
    write(data_jsonl=RECORDS * 100 + "\n" + line + "\n")
    error = command.error("data.jsonl")
    assert "data.jsonl, line 302" in error
    assert message in error


def test_systems_that_bring_references_must_agree_on_them(command):
    write(a_jsonl=RECORDS, b_jsonl=RECORDS, c_jsonl=RECORDS.replace("ordered a", "ate a"))
    assert len(json.loads(command.output("-i a.jsonl b.jsonl -b"))) == 2
    assert "record 3 has other references in c.jsonl" in command.error("-i a.jsonl c.jsonl")


def test_unreadable_files(command):
    whole = gzip.compress(SYSTEM.encode())
    write(ref=REFERENCE, plain_gz=SYSTEM, cut_gz=whole[:-12], bad_gz=whole[:10] + b"\xff" * 40)
    for name in ("missing", "en", "plain.gz", "cut.gz", "bad.gz"):
        assert f"cannot read {name}: " in command.error(f"ref -i {name}")


def test_a_segment_over_the_limit_is_named(command, any_chunks):
    write(ref="a\n" * 4, sys="a\n" * 3 + "a " * 100_001)
    assert "sys, segment 4: prediction has more than" in command.error("ref -i sys -m rougeW")


def test_memory_does_not_grow_with_the_files(command):
    def peak(rows):
        write(text="one two three four\n" * rows)
        tracemalloc.start()
        try:
            assert command.output("text -i text -b") == "100.0\n"
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    small = peak(20_000)
    assert peak(200_000) < 1.2 * small
