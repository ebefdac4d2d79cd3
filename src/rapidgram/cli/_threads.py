"""Scores a stream of chunks on several threads, so that one is read while others are scored."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import partial
from queue import Empty, SimpleQueue
from threading import Thread

from rapidgram._kernels.running.jobs import outer_cancellations
from rapidgram.cli._corpus import Chunk
from rapidgram.cli._errors import UserError

WAITING_TASKS_PER_HELPER = 3
SECONDS_BETWEEN_CHECKS = 0.02


def map_chunks[T](
    score: Callable[[Chunk], T], chunks: Iterator[Chunk], threads: int
) -> Iterator[T]:
    """Yield each chunk's score in order, and raise the error that one thread would have met."""
    # Each is a queue for one item: Ctrl-C can leave a Future locked, and its helper stuck.
    outcomes: deque[SimpleQueue[T | Exception]] = deque()
    with closing(_Helpers()) as helpers:
        helpers.start(threads - 1)
        for chunk in _up_to_an_error(chunks, outcomes):
            outcomes.append(SimpleQueue())
            helpers.share(partial(_settle, outcomes[-1], score, chunk))
            while outcomes and not outcomes[0].empty():
                yield _awaited(outcomes.popleft())
        helpers.take_back()
        yield from map(_awaited, outcomes)


def _up_to_an_error[T](
    chunks: Iterator[Chunk], outcomes: deque[SimpleQueue[T | Exception]]
) -> Iterator[Chunk]:
    """An error in reading takes its turn after the outcomes of the chunks before."""
    try:
        yield from chunks
    except UserError as error:
        outcomes.append(SimpleQueue())
        outcomes[-1].put(error)


def _settle[T](
    outcome: SimpleQueue[T | Exception], score: Callable[[Chunk], T], chunk: Chunk
) -> None:
    try:
        outcome.put(score(chunk))
    except Exception as error:
        outcome.put(error)


def _awaited[T](outcome: SimpleQueue[T | Exception]) -> T:
    while True:
        with suppress(Empty):  # Not every system lets a signal interrupt a wait.
            value = outcome.get(timeout=SECONDS_BETWEEN_CHECKS)
            if isinstance(value, Exception):
                raise value
            return value


class _Helpers:
    """Threads whose caller also does tasks, and can stop them in the middle of one."""

    def __init__(self) -> None:
        self._waiting: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._cancellations: list[BaseException] = []
        self._threads: list[Thread] = []

    def start(self, count: int) -> None:
        with suppress(RuntimeError):  # The system allows no more threads.
            for _ in range(count):
                thread = Thread(target=self._help)
                thread.start()
                self._threads.append(thread)

    def share(self, task: Callable[[], None]) -> None:
        """Leave the task to a helper, or do it now if they all have enough."""
        if self._waiting.qsize() < WAITING_TASKS_PER_HELPER * len(self._threads):
            self._waiting.put(task)
        else:
            task()

    def take_back(self) -> None:
        """Do the tasks that no helper has begun."""
        with suppress(Empty):
            while task := self._waiting.get_nowait():
                task()

    def close(self) -> None:
        self._cancellations.append(InterruptedError("the command is ending"))
        self._waiting.put(None)
        for thread in self._threads:
            thread.join()

    def _help(self) -> None:
        outer_cancellations.set(self._cancellations)
        while task := self._waiting.get():
            task()
        self._waiting.put(None)  # For the next, even one whose `start` was interrupted.
