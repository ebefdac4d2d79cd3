"""Runs the command in a scratch copy of the examples."""

import io
import shlex
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from rapidgram.cli import main

EXAMPLES = Path(__file__).parents[2] / "examples"


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


class Command:
    def __init__(self, folder, capsys, monkeypatch):
        shutil.copytree(EXAMPLES, folder, dirs_exist_ok=True)
        monkeypatch.chdir(folder)
        self._capsys, self._monkeypatch = capsys, monkeypatch

    def run(self, line, stdin=b""):
        self._monkeypatch.setattr(
            sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin)))
        )
        return Outcome(main(shlex.split(line)), *self._capsys.readouterr())

    def output(self, line, stdin=b""):
        status, out, err = self.run(line, stdin)
        assert (status, err) == (0, "")
        return out

    def error(self, line, stdin=b""):
        status, out, err = self.run(line, stdin)
        assert (status, out, err.count("\n")) == (1, "", 1)
        assert err.startswith("rapidgram: error: ")
        return err


def write(**files):
    """Write each text, or bytes, to the file of that name; ``a_jsonl`` names a.jsonl."""
    for name, content in files.items():
        data = content.encode() if isinstance(content, str) else content
        Path(name.replace("_", ".")).write_bytes(data)


def lines_of(path):
    return Path(path).read_text(encoding="utf-8").splitlines()
