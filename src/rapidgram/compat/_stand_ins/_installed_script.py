"""Tells whether an installed ROUGE-1.5.5 is the one whose numbers we give."""

import hashlib
import subprocess
from pathlib import Path

from rapidgram.compat._stand_ins._calls import WouldDiffer, has_perl
from rapidgram.compat.rouge155 import _lexicon

# Of the script without its comment lines and whitespace, as pyrouge and the others distribute it.
_USUAL_SCRIPT = "a24099885ff0f6de45742cfe0a92b24612ae8693ffd72f09f9603ec501517433"
_PRINT_TABLE = """
    tie %table, "DB_File", $ARGV[0], O_RDONLY or die;
    while (($word, $base) = each %table) { print "$word $base\\n" if $word =~ /^[a-z0-9]{4,}$/ }
"""


def require_usual(script: str, data_folder: str | None) -> None:
    """Raise ``WouldDiffer`` if the installation can run, and has its own code or word lists."""
    if not data_folder or not has_perl():
        return
    try:
        lines = Path(script).read_bytes().splitlines()
        stop_words = Path(data_folder, "smart_common_words.txt").read_text("latin-1").split("\n")
    except OSError:
        return
    code = (word for line in lines if not line.lstrip().startswith(b"#") for word in line.split())
    command = ["perl", "-MDB_File", "-e", _PRINT_TABLE, str(Path(data_folder, _lexicon.TABLE))]
    table = set(
        subprocess.run(command, capture_output=True, encoding="latin-1").stdout.splitlines()
    )
    if (
        hashlib.sha256(b"".join(code)).hexdigest() != _USUAL_SCRIPT
        or set(filter(str.isalnum, stop_words)) != set(_lexicon.stop_words())
        or table not in (set(), set(map(" ".join, _lexicon.replacements("exceptions").items())))
    ):
        raise WouldDiffer
