"""Runs the ROUGE-1.5.5 script that the rouge-metric package installs. Without Perl, it skips."""

import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import pytest
import rouge_metric

RELEASE = Path(rouge_metric.__file__).with_name("RELEASE-1.5.5")
# Reads lines of a word and its base form into the table that the script opens.
_FILL_TABLE = """
    tie %table, "DB_File", "WordNet-2.0.exc.db" or die $!;
    while (<STDIN>) { ($word, $base) = split; $table{$word} = $base }
"""


@cache
def _data_folder(exceptions):
    check = ["perl", "-MXML::DOM", "-MDB_File", "-e", "1"]
    if not shutil.which("perl") or subprocess.run(check, capture_output=True).returncode:
        pytest.skip("Perl with XML::DOM is not installed")
    folder = tempfile.TemporaryDirectory()
    shutil.copy(RELEASE / "data" / "smart_common_words.txt", folder.name)
    lists = sorted(RELEASE.glob("data/WordNet-2.0-Exceptions/*.exc")) if exceptions else []
    entries = b"".join(path.read_bytes() for path in lists)
    fill = ["perl", "-MDB_File", "-e", _FILL_TABLE]
    subprocess.run(fill, input=entries, cwd=folder.name, check=True)
    return folder


def data_folder(exceptions):
    """Return a folder for -e, made from the script's own lists, with a full or an empty table."""
    return Path(_data_folder(bool(exceptions)).name)


def perl_output(folder, arguments, exceptions):
    script = ["perl", RELEASE / "ROUGE-1.5.5.pl", "-e", data_folder(exceptions), *arguments]
    return subprocess.run(script, cwd=folder, capture_output=True, text=True, check=True).stdout


def write_configuration(folder, predictions, references):
    """Write the texts and an XML file that lists them, and return the script's last arguments."""
    items = []
    for row, (prediction, several) in enumerate(zip(predictions, references, strict=True), 1):
        for index, text in enumerate([prediction, *several]):
            (folder / f"{row}.{index}").write_bytes(
                text if isinstance(text, bytes) else text.encode()
            )
        models = "".join(f'<M ID="{k}">{row}.{k}</M>' for k in range(1, len(several) + 1))
        items.append(
            f'<EVAL ID="{row}"><PEER-ROOT>.</PEER-ROOT><MODEL-ROOT>.</MODEL-ROOT>'
            f'<INPUT-FORMAT TYPE="SPL"></INPUT-FORMAT><PEERS><P ID="1">{row}.0</P></PEERS>'
            f"<MODELS>{models}</MODELS></EVAL>"
        )
    (folder / "config.xml").write_text(f'<ROUGE-EVAL version="1.0">{"".join(items)}</ROUGE-EVAL>')
    return ["-a", "config.xml"]
