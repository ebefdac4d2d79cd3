import os
import subprocess
import sys
from textwrap import dedent

import pytest


@pytest.fixture
def python(tmp_path):
    """Run the interpreter in an empty folder, with `script` as main.py, and return its output."""

    def run(*arguments, script="", path=(), status=0):
        (tmp_path / "main.py").write_text(dedent(script))
        inherited = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
        entries = [*map(str, path), *map(os.path.abspath, inherited)]
        done = subprocess.run(
            [sys.executable, *(arguments or ["main.py"])],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(entries), "PYTHONUTF8": "1"},
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )
        assert done.returncode == status, done.stderr
        return done.stdout

    return run
