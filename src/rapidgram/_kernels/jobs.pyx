"""Shares the rows of one call among threads that live only as long as the call.

A pool that outlived its call would hang in a forked child.
"""

from cpython.exc cimport PyErr_CheckSignals

from rapidgram._kernels.workspace cimport borrow, give_back

cdef enum:
    NANOSECONDS_PER_THREAD = 400000  # Less work than this does not pay for starting one.
    NANOSECONDS_PER_TASK = 2000000
    MOST_ROWS_PER_TASK = 4096
    FEWEST_TASKS_PER_THREAD = 8


cdef class Job:
    cdef int run(self, Py_ssize_t rows, double cost, Py_ssize_t workers) except -1:
        cdef Py_ssize_t threads = <Py_ssize_t>min(workers, rows, 1 + cost / NANOSECONDS_PER_THREAD)
        cdef double tasks = 1 + cost / NANOSECONDS_PER_TASK
        if threads > 1:
            tasks = max(tasks, threads * FEWEST_TASKS_PER_THREAD)
        self.rows, self.next_row = rows, 0
        self.rows_per_task = min(1 + <Py_ssize_t>(rows / tasks), MOST_ROWS_PER_TASK)
        self.failures, self.cancellations = [], []

        if threads > 1:
            self._work_with_helpers(threads - 1)
        else:
            self._work()
        if self.failures:
            # Tasks start in order, so this is the error that one thread would have met.
            try:
                raise min(self.failures)[1]
            finally:
                self.failures = None  # The traceback must not keep this job in a cycle.
        return 0

    cdef int process(self, Workspace workspace, Py_ssize_t start, Py_ssize_t stop) except -1:
        raise NotImplementedError

    def _work(self):
        cdef Workspace workspace
        cdef Py_ssize_t start = -1
        try:
            workspace = borrow(self.width)
            workspace.pulse.cancellations = self.cancellations
            while self.next_row < self.rows and not self.failures and not self.cancellations:
                start = self.next_row  # The GIL makes taking a task atomic.
                self.next_row = min(start + self.rows_per_task, self.rows)
                self.process(workspace, start, self.next_row)
                PyErr_CheckSignals()
            give_back(workspace)
        except Exception as error:
            self.failures.append(((start, len(self.failures)), error))

    def _work_with_helpers(self, Py_ssize_t count):
        from threading import Thread

        helpers = [Thread(target=self._work, name="rapidgram") for _ in range(count)]
        try:
            for helper in helpers:
                helper.start()
            self._work()
            for helper in helpers:
                helper.join()
        except BaseException:
            self.cancellations.append(True)
            for helper in helpers:
                if helper.ident is not None:
                    helper.join()
            raise
