"""Each format gives the score of the same rows as text, and none is taken for prose."""

import csv
import gzip
import io
import json
import sys
import tracemalloc
from pathlib import Path
from xml.sax.saxutils import escape

import pytest

import rapidgram as rg
from support.command import write

OURS = ['"Go," she said; it\'s 5 < 6 & late', "NA", "42", "rain\nfell on the café"]
THEIRS = ['"Go," he said; it is late', "NA", "42 ways", "rain fell\non a café"]
OTHERS = ["she said go", "", "42", "it rained"]
SCORES = "-m chrf -b -w 9"
ROWS = [
    {"id": n, "prediction": p, "references": r}
    for n, (p, r) in enumerate(zip(OURS, THEIRS, strict=True))
]


def chrf(predictions=OURS, references=THEIRS):
    return f"{100 * rg.chrf(predictions, references).score:.9f}\n"


CLEAN, OF_BOTH = chrf(), chrf(OURS, list(zip(THEIRS, OTHERS, strict=True)))


def table(rows=ROWS, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([rows[0], *(row.values() for row in rows)])
    return text.getvalue()


def json_lines(rows=ROWS):
    return "".join(json.dumps(row) + "\n" for row in rows)


def lines(texts):
    return "".join(text.replace("\n", " ") + "\n" for text in texts)


def segments(texts, first=1):
    return "".join(f'<seg id="{n}">{escape(text)}</seg>\n' for n, text in enumerate(texts, first))


def wmt(references=(THEIRS,), **systems):
    def document(name, part):
        sides = [("src", 'lang="xx"', ["?"] * 4)]
        sides += [("ref", f'translator="{n}"', texts) for n, texts in enumerate(references)]
        sides += [("hyp", f'system="{name}"', texts) for name, texts in systems.items()]
        body = "".join(
            f"<{tag} {label}><p>{segments(x[part])}</p></{tag}>" for tag, label, x in sides
        )
        return f'<doc id="{name}">{body}</doc>\n'

    body = document("a", slice(3)) + document("b", slice(3, 4))
    return f'<?xml version="1.0"?>\n<dataset id="x"><collection>{body}</collection></dataset>\n'


def nist(tag, *versions, order=1):
    def one_set(number, texts):
        parts = [("a", texts[:3]), ("b", texts[3:])][::order]
        body = "".join(f'<DOC docid="{name}"><p>{segments(x)}</p></DOC>\n' for name, x in parts)
        return (
            f'<{tag} setid="x" {"refid" if tag == "refset" else "sysid"}="v{number}">{body}</{tag}>'
        )

    return f"<mteval>\n{''.join(one_set(*each) for each in enumerate(versions))}</mteval>\n"


WHOLE = {
    "x.jl": json_lines(),
    "x.json": json.dumps(ROWS),
    "indented.json": "\n" + json.dumps(ROWS, indent=2),
    "lines.json": json_lines(),
    "listed.jsonl": json_lines([row | {"prediction": [row["prediction"]]} for row in ROWS]),
    "x.csv": table(),
    "x.tsv": table(delimiter="\t"),
    "excel.csv": "\ufeffsep=;\r\n" + table(delimiter=";"),
    "utf16.tsv": table(delimiter="\t", quoting=csv.QUOTE_ALL).encode("utf-16"),
    "index.csv": table([{"": n} | row for n, row in enumerate(ROWS)]),
    "titled.csv": "Results, run 3,\n,,\n\n" + table().replace("\r\n", "\r\n,,\r\n\r\n"),
    "cased.csv": table().replace("prediction,references", "Prediction , REFERENCES"),
    "unquoted.tsv": "prediction\treferences\n"
    + lines(f"{ours}\t{theirs}" for ours, theirs in zip(OURS, THEIRS, strict=True)),
    "wmt.xml": wmt(only=OURS),
    "nist.xml": nist("refset", THEIRS).replace("</mteval>", nist("tstset", OURS)[8:]),
}


@pytest.mark.parametrize("name", WHOLE)
def test_a_file_alone_compressed_piped_and_beside_text(command, name):
    data = WHOLE[name] if isinstance(WHOLE[name], bytes) else WHOLE[name].encode()
    write(**{name: data, f"{name}.gz": gzip.compress(data)}, ref=lines(THEIRS), sys=lines(OURS))
    found = name.partition(".")[2].replace("jl", "jsonl")
    for files in (name, f"{name}.gz", f"ref -i {name}", f"{name} -i sys", f"--read-as {found}"):
        assert command.output(f"{files} {SCORES}", data) == CLEAN
    assert command.output(f"ref --read-as auto,{found} {SCORES}", data) == CLEAN
    assert command.output(f"{name} --read-as auto,text {SCORES}", lines(OURS).encode()) == CLEAN


def test_what_pandas_writes(command):
    frame = pytest.importorskip("pandas").DataFrame(ROWS).assign(more=OTHERS)
    frame.to_csv("x.csv")
    frame.to_parquet("x.parquet")
    for name in ("x.csv", "x.parquet"):
        assert command.output(f"{name} {SCORES}") == CLEAN
        for flags in ("references,more", "references --references-field more"):
            assert command.output(f"--references-field {flags} {name} {SCORES}") == OF_BOTH
        assert '"references", "more"]: name it with' in command.error(
            f"{name} --prediction-field x"
        )

    frame["references"] = list(map(list, zip(THEIRS, OTHERS, strict=True)))
    frame.to_csv("lists.csv")
    frame.to_parquet("lists.parquet")
    assert command.output(f"lists.parquet {SCORES}") == OF_BOTH
    assert "line 2: 'references' holds a list written as text" in command.error("lists.csv")
    assert command.output(f"lists.csv --force {SCORES}") != OF_BOTH
    frame.loc[2, "prediction"] = None
    frame.to_parquet("null.parquet")
    assert "null.parquet, row 3: 'prediction' must be a string" in command.error("null.parquet")


def test_parquet_without_pyarrow_names_the_extra(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert "rapidgram[parquet]" in command.error("x.parquet")


def test_one_column_and_a_very_long_cell(command):
    long = "word " * 100_000
    write(ref=f"a, b\n\n{long}\n", sys_csv=f'prediction\na, b\n""\n{long}\n\n')
    assert command.output("ref -i sys.csv -sl -b -m rouge1 -w 0") == "100\n0\n100\n"


def test_an_unquoted_tsv_keeps_rows_whose_quotes_pair_up(command):
    write(x_tsv='prediction\treferences\n"one\tone\ntwo"\ttwo\n')
    assert command.output("x.tsv -sl -b -m rouge1 -w 0") == "100\n100\n"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id\ttext\n1\ta\n", """x.csv, line 1: no field 'references' among ["id", "text"]"""),
        (
            "prediction,references\na,b\nc,d,e\n",
            "x.csv, line 3: the header has 2 cells, but this row has 3",
        ),
        ("prediction,references\na\nb,c\n", "x.csv, line 2: the header has 2 cells"),
        ('prediction,references\na,"b\nc,d\n', "x.csv, line 2: unexpected end of data"),
        ("prediction,references,references\n", "more than one field is named 'references'"),
        ("prediction,references\n", "no text in x.csv"),
        ("\n", "no text in x.csv"),
        (b"prediction,references\n\xe9,a\n", "x.csv is not utf-8 text"),
    ],
)
def test_a_doubtful_table_is_refused(command, content, message):
    write(x_csv=content)
    assert message in command.error("x.csv")


def test_several_references_and_systems_in_xml(command):
    write(all_xml=wmt([THEIRS, OTHERS], first=OURS, second=THEIRS), sys_xml=wmt((), only=OURS))
    write(ref_xml=nist("refset", THEIRS, OTHERS), tst_xml=nist("tstset", OURS, THEIRS, order=-1))
    for files, names in (("all.xml", "first second"), ("ref.xml -i tst.xml", "v0 v1")):
        scores = json.loads(command.output(f"{files} {SCORES}"))
        assert [each["chrF2"] for each in scores] == [OF_BOTH.strip(), "100.000000000"]
        rows = command.output(files).splitlines()[1:3]
        assert [row.split()[0] for row in rows] == names.split()
    assert command.output(f"all.xml -i sys.xml {SCORES}") == OF_BOTH


def test_a_test_suite_without_references_is_left_out_with_a_note(command):
    suite = '<doc id="t" testsuite="x"><hyp system="only"><p><seg id="1">?</seg></p></hyp></doc>'
    write(all_xml=wmt(only=OURS).replace("<collection>", f"<collection>{suite}"), ref_xml=wmt())
    for files in ("all.xml", "ref.xml -i all.xml"):
        status, out, err = command.run(f"{files} {SCORES}")
        assert (status, out) == (0, CLEAN)
        assert "all.xml: 1 segment" in err


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (wmt(), "lacks references or systems"),
        (wmt(a=OURS, b=OURS[:3]), "system 'b' lacks the segment 'b 1'"),
        (wmt(a=OURS).replace("&amp;", "&"), "(invalid token): line 8, column"),
        ("", "cannot be read as XML"),
    ],
)
def test_doubtful_xml_is_refused(command, content, message):
    write(x_xml=content)
    assert message in command.error("x.xml")


def test_cocos_results_beside_its_annotations(command):
    captions = [
        {"image_id": n, "caption": x} for texts in (THEIRS, OTHERS) for n, x in enumerate(texts)
    ]
    annotations = {
        "images": [{"id": 0}],
        "annotations": [*captions, {"image_id": 9, "caption": "?"}],
    }
    results = [{"image_id": n, "caption": text} for n, text in enumerate(OURS)][::-1]
    write(
        coco_json=json.dumps(annotations),
        results_json=json.dumps(results),
        results_csv=table(results),
    )
    flags = f"--id-field image_id --prediction-field caption --references-field caption {SCORES}"
    for name in ("results.json", "results.csv"):
        status, out, err = command.run(f"coco.json -i {name} {flags}")
        assert (status, out) == (0, OF_BOTH)
        assert "1 of 5 ids have references but no prediction" in err


@pytest.mark.parametrize(
    ("rows", "files", "message"),
    [
        (
            [*ROWS, ROWS[1]],
            "a.csv -i b.jsonl",
            "b.jsonl has more than one prediction with the id '1'",
        ),
        (
            [ROWS[0] | {"id": "x"}],
            "a.csv -i b.jsonl",
            "prediction with the id 'x' has no reference",
        ),
        (ROWS[:3], "a.csv -i a.csv b.jsonl", "a.csv has the id '3', but b.jsonl does not"),
        ([ROWS[0] | {"id": None}], "a.csv -i b.jsonl", "line 1: 'id' must be a string or a whole"),
        (ROWS, "a.csv -i en/system.txt", "is text, which has no ids"),
    ],
)
def test_ids_that_do_not_match_are_named(command, rows, files, message):
    write(a_csv=table(), b_jsonl=json_lines(rows))
    assert message in command.error(f"{files} --id-field id")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (json_lines(), "--read-as auto,jsonl"),
        (json.dumps(ROWS), "--read-as auto,json"),
        (json.dumps(ROWS, indent=1), "--read-as auto,json"),
        (table(), "--read-as auto,csv"),
        (table(delimiter="\t"), "--read-as auto,tsv"),
        (wmt(a=OURS), "--read-as auto,xml"),
        (nist("tstset", OURS), "--read-as auto,xml"),
        (b"PK\x03\x04\x14\x00", "save the sheet as CSV"),
        (b"PAR1\x15\x04", "is Parquet"),
        (gzip.compress(b"a", mtime=0), "is compressed"),
        ("| INFO | loading\nS-3\tein\nT-3\ta\nH-3\t-0.2\ta\n", "is a fairseq log: take"),
    ],
)
def test_no_format_is_scored_as_prose(command, content, message):
    write(ref=lines(THEIRS), sys=content)
    assert message in command.error("ref -i sys")
    assert message in command.error("ref", Path("sys").read_bytes())
    assert message.partition("auto")[0] in command.error("sys -i ref")


@pytest.mark.parametrize(
    "first_line",
    [
        '{"answer": {"prediction": 1}}',
        "[1] said so",
        "{",
        "<b>bold</b>",
        "Prediction, they say",
        "T-34 tanks",
    ],
)
def test_text_that_only_looks_like_a_format_is_scored(command, first_line):
    write(text=f"{first_line}\nmore\n", records=json_lines())
    assert command.output("text -i text -b") == "100.0\n"
    assert command.output("records -i records -b --read-as text --force") == "100.0\n"


@pytest.mark.parametrize(
    ("system", "markers"),
    [
        ("rain fell<q>the ferry left", "'<q>'"),
        ("rain fell <n>the ferry left", "'<n>'"),
        ("<t> rain fell </t> <t> the ferry left </t>", "'<t>' '</t>'"),
    ],
)
def test_sentence_markers(command, system, markers):
    write(sys=system, ref_jsonl=json_lines([{"references": "the ferry left\nrain fell"}]))
    line = "ref.jsonl -i sys -m rouge1 rougeLsum"
    assert command.output(f"{line} -b -f text --sentence-markers {markers}") == "100.0\n100.0\n"
    assert "|markers:<" in command.output(f"{line} --sentence-markers {markers}")
    assert "see --sentence-markers" in command.run(line).err


@pytest.mark.parametrize("name", ["x.jsonl", "x.csv", "x.tsv", "wmt.xml", "nist.xml"])
def test_memory_does_not_grow_with_the_file(command, name):
    def peak(count):
        rows, texts = [{"prediction": "a b", "references": "a b"}] * count, segments(["a b"] * 50)
        documents = [f'<doc id="{n}">{{}}</doc>' for n in range(count // 50)]
        both = "".join(
            x.format(f'<ref>{texts}</ref><hyp system="a">{texts}</hyp>') for x in documents
        )
        each = "".join(x.format(texts) for x in documents)
        contents = {
            "x.jsonl": json_lines(rows),
            "x.csv": table(rows),
            "x.tsv": table(rows, delimiter="\t"),
            "wmt.xml": f"<dataset>{both}</dataset>",
            "nist.xml": f"<mteval><refset>{each}</refset><tstset>{each}</tstset></mteval>",
        }
        write(**{name: contents[name]})
        tracemalloc.start()
        try:
            assert command.output(f"{name} -b") == "100.0\n"
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    small = peak(13_000)
    assert peak(40_000) < 1.2 * small


def test_an_empty_line_in_one_column_is_ambiguous(command):
    write(ref="a\nb\n", sys_csv="prediction\na\n\nb\n")
    assert "sys.csv, line 3 is empty" in command.error("ref -i sys.csv")


@pytest.mark.parametrize("cell", ["['a', None]", "[None, 'a']", "('a', 'b')", "{'text': ['a']}"])
def test_a_written_collection_of_references_is_refused_in_any_row(command, cell):
    write(x_csv=table([*ROWS * 100, ROWS[0] | {"references": cell}]))
    assert "'references' holds a list written as text" in command.error("x.csv")


def test_the_quotes_of_a_tsv(command):
    ours, theirs = ['"Go"', 'a 5" nail'], ["Go", "a 5 nail"]
    rows = lines(map("\t".join, zip(ours, theirs, strict=True)))
    write(ref=lines(theirs), bare_tsv=f"prediction\treferences\n{rows}")
    assert command.output(f"bare.tsv {SCORES}") == chrf(ours, theirs)
    write(one_tsv='prediction\n"Go" now\nnail\n')
    assert command.output(f"ref -i one.tsv {SCORES}") == chrf(['"Go" now', "nail"], theirs)
    write(r_tsv='"prediction"\t"references"\n"he said \\"go\\""\t"go"\n')
    assert "r.tsv, line 2: text follows a closing quote" in command.error("r.tsv")


def test_ids_in_another_order_are_not_paired_by_mistake(command):
    write(ref_csv=table(), sys_jsonl=json_lines(ROWS[::-1]))
    assert "pass --id-field id" in command.error("ref.csv -i sys.jsonl")
    assert command.output(f"ref.csv -i sys.jsonl --id-field id {SCORES}") == CLEAN
    assert command.output(f"ref.csv -i sys.jsonl --force {SCORES}") == chrf(OURS[::-1])


def test_text_cannot_follow_references_in_two_orders(command):
    write(a_xml=nist("refset", THEIRS), b_xml=nist("refset", OTHERS, order=-1), sys=lines(OURS))
    assert "sys has no ids" in command.error("a.xml b.xml -i sys")


def test_fields_choose_among_the_versions_in_xml(command):
    write(all_xml=wmt((OTHERS, THEIRS), ours=OURS, worse=OTHERS))
    assert command.output(f"all.xml --prediction-field ours --references-field 1 {SCORES}") == CLEAN
    assert "no reference 'B' among ['0', '1']" in command.error("all.xml --references-field B")


def test_a_field_within_a_field(command):
    rows = [{"translation": {"de": x["prediction"], "en": x["references"]}} for x in ROWS]
    write(x_jsonl=json_lines(rows), x=json_lines(rows), sys=lines(OURS))
    flags = f"--references-field translation.en -i sys {SCORES}"
    assert command.output(f"x.jsonl {flags}") == CLEAN
    assert "x holds JSONL" in command.error(f"x {flags}")
    pytest.importorskip("pandas").DataFrame(rows).to_parquet("x.parquet")
    assert command.output(f"x.parquet {flags}") == CLEAN


def test_columns_in_json_are_refused_with_the_way_out(command):
    write(x_json=json.dumps({"prediction": dict(enumerate(OURS)), "references": THEIRS}))
    assert 'orient="records"' in command.error("x.json")


def test_a_baseline_may_be_among_the_systems(command):
    write(ref=lines(THEIRS), old=lines(OTHERS), new=lines(OURS))
    once = command.output("ref -i old new --paired-ar")
    assert command.output("ref -i old new old --paired-ar") == once
