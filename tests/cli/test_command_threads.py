"""On a long input, threads score whole chunks while the main one reads."""

import os
import threading

import pytest

import rapidgram as rg
from rapidgram._rules.options import QUADRATIC_LIMIT
from rapidgram.cli import _corpus, _main, _threads
from support.command import write

ROWS = 301
PREDICTIONS = [f"the cat {row % 7} sat on mat {row % 5} today" for row in range(ROWS)]
REFERENCES = [f"the cat {row % 3} sat on the mat {row % 5}" for row in range(ROWS)]
TOO_LONG = "a " * (QUADRATIC_LIMIT + 1)


@pytest.fixture(autouse=True)
def small_chunks(command, monkeypatch):
    monkeypatch.setattr(_corpus, "ROWS_PER_CHUNK", 2)
    write(ours="\n".join(PREDICTIONS), theirs="\n".join(REFERENCES), copy="\n".join(REFERENCES))
    before = threading.enumerate()
    yield
    assert set(threading.enumerate()) <= set(before)


@pytest.mark.parametrize("workers", [2, 5])
@pytest.mark.parametrize("flags", ["-m bleu chrf ter rougeL", "-m cider -ci", "-sl"])
def test_workers_change_no_score(command, flags, workers):
    line = f"theirs -i ours copy -f json -w 14 {flags}"
    assert command.output(f"{line} --workers {workers}") == command.output(line)


def test_threads_that_the_system_refuses_are_done_without(command, monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert command.output("theirs -i ours --workers 3") == command.output("theirs -i ours")


@pytest.mark.parametrize(
    ("long_rows", "length", "cause"),
    [([250, 252], ROWS, "segment 251"), ([250], 253, "segment 251"), ([], 253, "253 lines")],
)
def test_the_first_fault_in_the_files_is_the_one_named(command, long_rows, length, cause):
    lines = [TOO_LONG if row in long_rows else text for row, text in enumerate(PREDICTIONS)]
    write(ours="\n".join(lines[:length]))
    assert cause in command.error("theirs -i ours -m rougeW --workers 4")


@pytest.mark.parametrize(("long_rows", "length"), [([], ROWS), ([250], ROWS), ([], 253)])
def test_workers_change_no_line_that_comes_before_a_fault(command, long_rows, length):
    lines = [TOO_LONG if row in long_rows else text for row, text in enumerate(PREDICTIONS)]
    write(ours="\n".join(lines[:length]))
    expected = command.run("theirs -i ours -m rougeW -sl")
    assert expected.out.count("\n") > 250
    assert command.run("theirs -i ours -m rougeW -sl --workers 4") == expected


def test_a_failure_to_print_ends_the_threads(command, monkeypatch):
    def fail_late(text, **_):
        if text.startswith("201\t"):
            raise KeyboardInterrupt

    monkeypatch.setattr(_main, "print", fail_late, raising=False)
    assert command.run("theirs -i ours -sl --workers 3").status == _main.INTERRUPTED


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/fd")
def test_a_pipe_is_not_read_ahead(command, monkeypatch):
    monkeypatch.delattr(_threads, "map_chunks")
    reading, writing = os.pipe()
    with open(writing, "w") as pipe:
        pipe.write("\n".join(PREDICTIONS[:40]))
    write(theirs="\n".join(REFERENCES[:40]), ours="\n".join(PREDICTIONS[:40]))
    expected = command.output("theirs -i ours -b")
    assert command.output(f"theirs -i /dev/fd/{reading} -b --workers 2") == expected
    os.close(reading)


def test_ctrl_c_stops_a_helper_within_its_chunk():
    text, has_begun, errors = "a b " * (QUADRATIC_LIMIT // 2), threading.Event(), []

    def score(chunk):
        has_begun.set()
        try:
            rg.Rouge(["rougeW"]).stats([chunk], [chunk])
        except InterruptedError as error:
            errors.append(error)

    def chunks():
        yield text
        has_begun.wait()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        list(_threads.map_chunks(score, chunks(), 2))
    assert len(errors) == 1
