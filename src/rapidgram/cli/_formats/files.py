"""One input file: opened, unzipped and decoded."""

from __future__ import annotations

import codecs
import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from rapidgram._typing import TYPE_CHECKING
from rapidgram.cli._errors import UserError

if TYPE_CHECKING:
    from typing import Any

STANDARD_INPUT = "-"

_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_BINARY_KINDS = {
    (
        b"PK\x03\x04",
        b"\xd0\xcf\x11\xe0",
    ): "a spreadsheet or an archive: save the sheet as CSV UTF-8",
    (b"PAR1\x15",): "Parquet: name it *.parquet, or pass --read-as",
    (b"\x1f\x8b",): "compressed: name it *.gz, or pipe it through gunzip",
    (b"BZh91AY", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd"): "compressed: unpack it, or use gzip",
    (b"ARROW1\0", b"\x80\x04\x95", b"\x80\x05\x95"): "Feather or a pickle: save it as Parquet",
}


class InputFile:
    def __init__(self, path: str, encoding: str, resources: ExitStack) -> None:
        self.name = "standard input" if path == STANDARD_INPUT else path
        self._path, self._encoding, self._resources = path, encoding, resources
        self._failures: tuple[type[Exception], ...] = (OSError, EOFError)
        self._latest: Any = None

    def open_bytes(self) -> Any:
        """Start reading from the top. A pipe allows that once, unless it is `made_rereadable`."""
        if self._path == STANDARD_INPUT and sys.stdin is None:
            raise UserError("standard input is closed: name the system's file with -i")
        with self.naming_failures():
            if self._path == STANDARD_INPUT:
                stream: Any = sys.stdin.buffer  # It is not ours to close.
            else:
                stream = self._resources.enter_context(open(self._path, "rb"))  # noqa: SIM115
        self._latest = stream
        if self._path.lower().endswith(".gz"):
            import gzip
            import zlib

            self._failures += (zlib.error,)
            return self._resources.enter_context(gzip.GzipFile(fileobj=stream))
        return stream

    def open_text(self, newline: str = "\n") -> io.TextIOWrapper:
        """Read the lines within `naming_failures`. By default, only a line feed ends one."""
        stream = self.open_bytes()
        with self.naming_failures():
            start = stream.peek(8)[:8]
        for signatures, what in _BINARY_KINDS.items():
            if start.startswith(signatures):
                raise UserError(f"{self.name} is {what}")
        if start.startswith(_BYTE_ORDER_MARKS):
            import json

            self._encoding = json.detect_encoding(start)
        elif b"\0" in start[:2] and self._encoding == "utf-8":  # UTF-16 with no mark would pass.
            raise self._wrong_encoding()
        text = io.TextIOWrapper(stream, self._encoding, newline=newline)
        self._resources.callback(text.detach)
        return text

    def made_rereadable(self) -> InputFile:
        """Copy a pipe's bytes to a temporary file, which keeps memory flat."""
        if self._path == STANDARD_INPUT or not os.path.isfile(self._path):
            import shutil
            import tempfile

            stream = self.open_bytes()
            folder = self._resources.enter_context(tempfile.TemporaryDirectory())
            self._path = os.path.join(folder, "input")
            with self.naming_failures(), open(self._path, "wb") as copy:
                shutil.copyfileobj(stream, copy)
        return self

    @contextmanager
    def naming_failures(self) -> Iterator[None]:
        try:
            yield
        except UnicodeError:
            raise self._wrong_encoding() from None
        except self._failures as error:
            cause = getattr(error, "strerror", None) or error
            raise UserError(f"cannot read {self.name}: {cause}") from None

    def is_pipe(self) -> bool:
        return not self._latest.seekable()

    def share_read(self) -> float | None:
        """Return how much of the file has been read, from 0 to 1. A pipe cannot tell."""
        size = 0 if self.is_pipe() else os.fstat(self._latest.fileno()).st_size
        return self._latest.tell() / size if size else None

    def _wrong_encoding(self) -> UserError:
        advice = "give its encoding with -e, as in -e cp1252, -e gb18030 or -e utf-16-le"
        if self._encoding != "utf-8":
            advice = "-e applies to every file that has no byte order mark, so check both"
        return UserError(f"{self.name} is not {self._encoding.removesuffix('-sig')} text: {advice}")
