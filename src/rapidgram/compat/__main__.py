"""Runs an unchanged program with the installed originals patched."""

import os
import sys

from rapidgram.compat._patching import patch

USAGE = """\
usage: python [FLAG ...] -m rapidgram.compat SCRIPT [ARGUMENT ...]
       python [FLAG ...] -m rapidgram.compat COMMAND [ARGUMENT ...]
       python [FLAG ...] -m rapidgram.compat -m MODULE [ARGUMENT ...]

Run a Python program, and the Python processes that it starts, with the installed nltk, sacrebleu,
rouge-score, rouge, rouge-chinese, rouge-metric, py-rouge, pyrouge, files2rouge, pycocoevalcap and
evaluate using rapidgram's drop-ins. A COMMAND is a console script, such as lm_eval. The
interpreter's flags apply to the program."""


def main(arguments: list[str]) -> int:
    if not arguments:
        print(USAGE, file=sys.stderr)
        return 2
    if arguments[0] in ("-h", "--help"):
        print(USAGE)
        return 0

    patch()
    interpreter, program = _locate(arguments[0])
    flags = _interpreter_flags(len(arguments)) if interpreter else []
    if interpreter == [sys.executable] and (sys.flags.ignore_environment or sys.flags.no_site):
        return _run_here([program, *arguments[1:]])

    # A new interpreter inherits the patch, and gives the program a __main__ of its own.
    command = [*interpreter, *flags, program, *arguments[1:]]
    if sys.platform == "win32":  # There, exec would return to the shell at once.
        import subprocess

        return subprocess.call(command)
    os.execv(command[0], command)


def _locate(program: str) -> tuple[list[str], str]:
    """Return the command of the interpreter that runs the program, if any does, and its path."""
    if program.startswith("-") or os.path.isfile(program):
        return [sys.executable], program

    import shutil
    import sysconfig

    # Before a folder, since a project's checkout often has a package named like its command.
    own = shutil.which(program, path=sysconfig.get_path("scripts"))
    found = own or (None if _is_runnable_folder(program) else shutil.which(program))
    if found is None:
        return [sys.executable], program
    with open(found, "rb") as file:
        first, second = os.fsdecode(file.readline(1000)), os.fsdecode(file.readline(1000))
    # Where the interpreter's path is long, installers name it on a second line, behind /bin/sh.
    if own and first.startswith("#!") and "python" in first + second:
        return [sys.executable], found
    return (first[2:].split() if first.startswith("#!") and "python" in first else []), found


def _is_runnable_folder(path: str) -> bool:
    return os.path.isfile(os.path.join(path, "__main__.py"))


def _interpreter_flags(own_arguments: int) -> list[str]:
    """Return what stood before ``-m rapidgram.compat``, which may be joined, as in ``-um``."""
    *flags, last = sys.orig_argv[1:-own_arguments]
    if not last.startswith("-"):
        last = flags.pop() if flags else "-m"
    joined = last.partition("m")[0]
    return flags if joined == "-" else [*flags, joined]


def _run_here(arguments: list[str]) -> int:
    """Under -E, -I or -S a new interpreter would not be patched."""
    import runpy

    if arguments[0] == "-m" and len(arguments) > 1:
        sys.argv = arguments[1:]
        runpy.run_module(arguments[1], run_name="__main__", alter_sys=True)
        return 0
    if arguments[0].startswith("-"):
        print(USAGE, file=sys.stderr)
        return 2
    if not sys.flags.safe_path:
        sys.path[0] = os.path.dirname(os.path.realpath(arguments[0]))
    sys.argv = arguments
    runpy.run_path(arguments[0], run_name="__main__")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
