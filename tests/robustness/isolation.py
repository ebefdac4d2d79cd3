"""Runs a function in a new process, where it may exhaust memory, hang or take a signal."""

import multiprocessing
import os
import re
import sys
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import pytest

MB = 1 << 20
PATIENCE = 180  # Seconds. It only turns a hang into a failure.

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc and caps memory")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs fork or POSIX signals")


def in_child(function, *arguments, method="spawn"):
    """Return what the function returns. If it raises, its traceback is on stderr."""
    context = multiprocessing.get_context(method)
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=_reply, args=(sender, function, arguments))
    # BLAS would reserve address space for every core.
    with patch.dict(os.environ, OPENBLAS_NUM_THREADS="1"), sender:
        child.start()
    try:
        assert receiver.poll(PATIENCE), "the child hangs"
        return receiver.recv()
    finally:
        child.kill()
        child.join()
        receiver.close()


def memory(field):
    """Return this process's VmSize (address space), VmRSS (resident) or VmHWM (peak) in bytes."""
    return 1024 * int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1])


@contextmanager
def address_space(size):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, limits)


def _reply(sender, function, arguments):
    sender.send(function(*arguments))
