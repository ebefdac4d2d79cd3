"""Scores a stream of chunks on several threads, so that one is read while others are scored."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import closing, suppress
from functools import partial
from queue import Empty, SimpleQueue
from threading import Thread
from typing import TypeVar

from rapidgram._kernels.running.jobs import outer_cancellations
from rapidgram.cli._corpus import Chunk
from rapidgram.cli._errors import UserError

T = TypeVar("T")

WAITING_TASKS_PER_HELPER = 3


def map_chunks(score: Callable[[Chunk], T], chunks: Iterator[Chunk], threads: int) -> Iterator[T]:
    """Yield each chunk's score in order, and raise the error that one thread would have met."""
    outcomes: deque[Future[T]] = deque()
    with closing(_Helpers()) as helpers:
        helpers.start(threads - 1)
        while chunk := _read(chunks, outcomes):
            outcomes.append(Future())
            helpers.share(partial(_settle, outcomes[-1], score, chunk))
            while outcomes and outcomes[0].done():
                yield outcomes.popleft().result()
        helpers.take_back()
        for outcome in outcomes:
            yield outcome.result()


def _read(chunks: Iterator[Chunk], earlier: deque[Future[T]]) -> Chunk | None:
    try:
        return next(chunks, None)
    except UserError:
        for outcome in earlier:
            outcome.result()  # Its error would come first.
        raise


def _settle(outcome: Future[T], score: Callable[[Chunk], T], chunk: Chunk) -> None:
    try:
        outcome.set_result(score(chunk))
    except Exception as error:
        outcome.set_exception(error)


class _Helpers:
    """Unlike an executor's, their caller works with them, and can stop them within a task."""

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
        self._waiting.put(None)  # For the next helper.
