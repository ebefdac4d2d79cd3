"""One input file, opened, unzipped and decoded into lines."""

import io
import os
import sys
from contextlib import ExitStack
from itertools import islice
from typing import IO

from rapidgram.cli._errors import UserError

STANDARD_INPUT = "-"


class Lines:
    """A file's lines. Only a line feed ends one: U+2028 and the like are text."""

    def __init__(self, path: str, encoding: str, files: ExitStack) -> None:
        self.name = "standard input" if path == STANDARD_INPUT else path
        self.count = 0
        self._encoding = encoding
        self._failures: tuple[type[Exception], ...] = (OSError, EOFError)
        try:
            binary = self._file = _open(path, files)
        except OSError as error:
            raise UserError(f"cannot read {self.name}: {error.strerror}") from None
        if path.lower().endswith(".gz"):
            import gzip
            import zlib

            binary = files.enter_context(io.BufferedReader(gzip.GzipFile(fileobj=binary)))
            self._failures += (zlib.error,)
        codec = "utf-8-sig" if encoding == "utf-8" else encoding
        self._text = io.TextIOWrapper(binary, codec, newline="\n")
        files.callback(self._text.detach)  # Standard input is not ours to close.

    def read(self, count: int) -> list[str]:
        try:
            lines = list(islice(self._text, count))
        except UnicodeError:
            raise self._wrong_encoding() from None
        except self._failures as error:
            raise UserError(f"cannot read {self.name}: {error}") from None
        if lines and not self.count:
            self._check_first(lines[0])
        self.count += len(lines)
        return lines

    def share_read(self) -> float | None:
        """Return how much of the file has been read, from 0 to 1. A pipe cannot tell."""
        size = os.fstat(self._file.fileno()).st_size if self._file.seekable() else 0
        return self._file.tell() / size if size else None

    def _check_first(self, line: str) -> None:
        """Refuse the two kinds of file that would be misread without any error."""
        if "\0" in line[:2]:  # UTF-16 with no byte order mark can pass for UTF-8.
            raise self._wrong_encoding()
        if "\r" in line.rstrip() and not line.endswith("\n"):
            raise UserError(
                f"{self.name} ends its lines with carriage returns alone: "
                "save it with LF or CRLF line endings"
            )

    def _wrong_encoding(self) -> UserError:
        advice = "give its encoding with -e, as in -e cp1252, -e gb18030 or -e utf-16"
        if self._encoding != "utf-8":
            advice = "-e applies to every file, so check its name or save them all in one encoding"
        return UserError(f"{self.name} is not {self._encoding} text: {advice}")


def _open(path: str, files: ExitStack) -> IO[bytes]:
    if path != STANDARD_INPUT:
        return files.enter_context(open(path, "rb"))
    if sys.stdin is None:
        raise UserError("standard input is closed: name the system's file with -i")
    return sys.stdin.buffer
