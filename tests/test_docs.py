"""The documentation's Python examples run, and print what they claim.

A page's blocks run in order, in one namespace, from the repository's root. One with ``>>>`` is a
doctest. One that follows the line ``<!-- not run -->`` is left out, and one that follows
``<!-- needs lightning -->`` is left out unless that package is installed.
"""

import doctest
import os
import re
import subprocess
import sys
import textwrap
from importlib.util import find_spec
from pathlib import Path

import pytest

from support.pickling import require_dill_for_code

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(
    r"(^ *<!-- ((?P<skip>not run)|needs (?P<needed>\w+)) -->\s*)?"
    r"^ *```python *\n(?P<code>.*?)^ *```",
    re.MULTILINE | re.DOTALL,
)


def blocks(page):
    """Yield the number of lines before each block, and its code."""
    text = page.read_text(encoding="utf-8")
    for block in BLOCK.finditer(text):
        if not block["skip"] and find_spec(block["needed"] or "rapidgram"):
            yield text.count("\n", 0, block.start("code")), textwrap.dedent(block["code"])


def run_examples(page):
    namespace = {"__name__": "__main__"}
    for line, code in blocks(page):
        if re.search(r"^>>>", code, re.MULTILINE):
            test = doctest.DocTestParser().get_doctest(code, namespace, page.name, str(page), line)
            if doctest.DocTestRunner().run(test, clear_globs=False).failed:
                sys.exit(1)
            namespace.update(test.globs)
        else:
            exec(compile("\n" * line + code, str(page), "exec"), namespace)


def exit_status(page):
    """Give the page an interpreter of its own, since an example may patch modules or fork."""
    command = [sys.executable, "-X", "utf8", __file__, str(page)]
    # With pipes, the orphaned workers of a page that crashed would keep the test waiting.
    return subprocess.run(command, cwd=ROOT, timeout=300).returncode


@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(blocks(page))], ids=lambda page: page.name
)
def test_examples_run(page):
    if "num_proc" in page.read_text(encoding="utf-8"):
        require_dill_for_code()
    assert exit_status(page) == 0


@pytest.mark.parametrize(
    ("last_block", "passes"),
    [
        ("```python\n>>> x + y\n3\n```", True),
        ("```python\n>>> x + y\n4\n```", False),
        ("- In a list:\n  ```python\n  assert x == y\n  ```", False),
        ("<!-- not run -->\n```python\nassert x == y\n```", True),
    ],
)
def test_a_wrong_example_fails(tmp_path, last_block, passes):
    page = tmp_path / "page.md"
    page.write_text(f"```python\nx = 1\n```\n\n```python\n>>> y = 2\n```\n\n{last_block}\n")
    assert (exit_status(page) == 0) is passes


if __name__ == "__main__":
    os.environ["HF_HUB_OFFLINE"] = "1"
    run_examples(Path(sys.argv[1]))
