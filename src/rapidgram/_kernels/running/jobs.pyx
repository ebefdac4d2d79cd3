"""Shares the rows of one call among threads that live only as long as the call.

A pool that outlived its call would hang in a forked child.
"""

cimport cython
from cpython.contextvars cimport PyContextVar_New
from cpython.exc cimport PyErr_CheckSignals

from rapidgram._kernels.running.workspace cimport borrow, give_back

from _thread import allocate_lock, start_new_thread

cdef enum:
    NANOSECONDS_PER_THREAD = 400000  # Less work than this does not pay for starting one.
    NANOSECONDS_PER_TASK = 2000000
    MOST_ROWS_PER_TASK = 4096
    FEWEST_TASKS_PER_THREAD = 8

cdef double SECONDS_BETWEEN_CHECKS = 0.02

# For a thread of our own that runs whole jobs: another can stop them by adding an error to a list.
outer_cancellations = PyContextVar_New("outer_cancellations", NULL)


cdef class Job:
    cdef int run(self, Py_ssize_t rows, double cost, Py_ssize_t workers) except -1:
        cdef Py_ssize_t threads = <Py_ssize_t>min(workers, rows, 1 + cost / NANOSECONDS_PER_THREAD)
        cdef double tasks = 1 + cost / NANOSECONDS_PER_TASK
        if threads > 1:
            tasks = max(tasks, threads * FEWEST_TASKS_PER_THREAD)
        self.rows, self.next_row = rows, 0
        self.rows_per_task = min(1 + <Py_ssize_t>(rows / tasks), MOST_ROWS_PER_TASK)
        if self.grain:
            self.rows_per_task = min(
                max(self.rows_per_task // self.grain, 1) * self.grain, 1 + rows // max(threads, 1)
            )
        self.failures, self.cancellations, self.finished = [], outer_cancellations.get([]), []

        cdef list helpers = []
        try:
            if threads > 1:
                self._start_helpers(threads - 1, helpers)
            self._work(borrow(self.width))
            _wait_for(helpers)
        except BaseException as error:
            self.cancellations.append(error)
            _wait_for(helpers)
        while self.finished:
            give_back(self.finished.pop())

        try:
            if self.cancellations:
                raise self.cancellations[0]
            if self.failures:
                # Tasks start in order, so this is the error that one thread would have met.
                raise min(self.failures)[1]
        finally:
            self.failures = self.cancellations = None  # A traceback would hold them in a cycle.
        return 0

    cdef int process(self, Workspace workspace, Py_ssize_t start, Py_ssize_t stop) except -1:
        raise NotImplementedError

    def _work(self, Workspace workspace not None):
        cdef Py_ssize_t start = -1, stop
        workspace.pulse.cancellations = self.cancellations
        try:
            while not self.failures:
                with cython.critical_section(self):
                    start = self.next_row
                    stop = self.next_row = min(start + self.rows_per_task, self.rows)
                if start == stop:
                    break
                self.process(workspace, start, stop)
                workspace.pulse.check()
            self.finished.append(workspace)
        except Exception as error:
            self.failures.append(((start, len(self.failures)), error))

    def _help(self, workspace, busy):
        try:
            self._work(workspace)
        except BaseException as error:
            self.cancellations.append(error)
        finally:
            busy.release()

    def _start_helpers(self, Py_ssize_t count, list helpers):
        """Add a lock for each thread started, which it holds until it is done."""
        # Ctrl-C can land in the middle of threading.Thread's start or join, and lose the thread.
        for _ in range(count):
            busy = allocate_lock()
            busy.acquire()
            try:
                start_new_thread(self._help, (borrow(self.width), busy))
            except RuntimeError:
                break  # The system allows no more. Fewer threads give the same result.
            helpers.append(busy)


cdef int _wait_for(list helpers) except -1:
    while helpers:
        # With a timeout, since not every system lets a signal interrupt the wait.
        if helpers[0].acquire(True, SECONDS_BETWEEN_CHECKS):
            del helpers[0]
        PyErr_CheckSignals()
    return 0
