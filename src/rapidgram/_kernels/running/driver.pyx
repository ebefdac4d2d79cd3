"""The loops over rows that all metrics share: read a chunk, then count it without the GIL."""

cimport cython
from cpython.object cimport PyObject
from cpython.tuple cimport PyTuple_GET_ITEM, PyTuple_GET_SIZE
from libc.stdint cimport int64_t

from rapidgram._kernels.base.bits cimport prefetch
from rapidgram._kernels.base.segments cimport ONLY_REFERENCE, PREDICTION
from rapidgram._kernels.reading.chunk cimport Chunk
from rapidgram._kernels.reading.token_reader cimport as_int64
from rapidgram._kernels.running.jobs cimport WORTH_RELEASING, Job
from rapidgram._kernels.running.sums cimport Sums
from rapidgram._kernels.running.workspace cimport borrow, give_back

from rapidgram._rules import checks, inputs
from rapidgram._rules.kinds import COUNT, FIXED_POINT_BITS, MEAN

cdef enum:
    SAMPLED_ROWS = 16
    ROWS_AHEAD = 8
    LINES_AHEAD = 2
    LINES_FOR_ONE_PAIR = 7
    NANOSECONDS_PER_ROW = 100
    # In characters or tokens. A task is sized from a sample, so it may hold far more than this.
    FULL_CHUNK = 1 << 20

cdef enum Output:
    SCORES, STATISTICS, SUMS


cdef class Kernel:
    cdef int declare(self, object kinds, Py_ssize_t outputs) except -1:
        self.kinds, self.width, self.outputs = tuple(kinds), len(kinds), outputs
        self.headlines, self.headline_statistics = range(outputs), range(self.width)
        return 0

    cdef int count(self, Workspace workspace, const Row* row, double* statistics) except -1 nogil:
        raise NotImplementedError

    cdef void rate(self, const double* statistics, double* scores, Py_ssize_t stride) \
            noexcept nogil:
        cdef Py_ssize_t index
        for index in range(self.outputs):
            scores[index * stride] = statistics[index]

    cdef object result(self, const double* statistics):
        return [statistics[index] for index in range(self.width)]

    cdef int count_pair(self, Workspace workspace, object prediction, object references) except -1:
        _prefetch_object(<PyObject*>prediction, LINES_FOR_ONE_PAIR)
        _prefetch_object(<PyObject*>references, LINES_FOR_ONE_PAIR)
        self.reader.read_row(workspace.chunk, prediction, references, -1)
        cdef Row row = workspace.chunk.row_at(0)
        if workspace.chunk.volume * self.cost < WORTH_RELEASING:
            return self.count(workspace, &row, &workspace.statistics[0])
        with nogil:
            return self.count(workspace, &row, &workspace.statistics[0])

    cpdef object score(self, object prediction, object references):
        cdef Workspace workspace = borrow(self.width)
        self.count_pair(workspace, prediction, references)
        result = self.result(&workspace.statistics[0])
        give_back(workspace)
        return result

    def result_of(self, statistics):
        """Return the result for one sequence of statistics, such as a corpus's sums."""
        cdef Workspace workspace = borrow(self.width)
        cdef Py_ssize_t index
        _check_width(self, len(statistics))
        for index in range(self.width):
            workspace.statistics[index] = statistics[index]
        result = self.result(&workspace.statistics[0])
        give_back(workspace)
        return result

    def pooled(self, sums, rows):
        """Return the statistics of a corpus, from the exact sums of its rows'."""
        return [
            total if kind == COUNT else total / ((rows if kind == MEAN else 1) << FIXED_POINT_BITS)
            for kind, total in zip(self.kinds, sums, strict=True)
        ]

    def sums_of(self, const double[:, ::1] statistics not None):
        """Return the exact sums of statistics of shape (rows, width), as `sums` does."""
        cdef Py_ssize_t row
        cdef Sums sums = Sums(self.kinds)
        _check_width(self, statistics.shape[1])
        for row in range(statistics.shape[0]):
            sums.add(&statistics[row, 0])
        return sums.totals()

    def scores_of(self, const double[:, ::1] statistics not None):
        """Return an array of shape (outputs, rows) for statistics of shape (rows, width)."""
        cdef Py_ssize_t row, rows = statistics.shape[0]
        _check_width(self, statistics.shape[1])
        array = _empty((self.outputs, rows))
        cdef double[:, ::1] scores = array
        with nogil:
            for row in range(rows):
                self.rate(&statistics[row, 0], &scores[0, row], rows)
        return array

    def batch(self, predictions, references, workers=1):
        """Return an array of shape (outputs, rows)."""
        return _RowJob(self, predictions, references, SCORES).finish(workers)

    def statistics(self, predictions, references, workers=1):
        """Return an array of shape (rows, width)."""
        return _RowJob(self, predictions, references, STATISTICS).finish(workers)

    def sums(self, predictions, references, workers=1):
        """Return the number of rows, and a list of the statistics' exact integer sums."""
        cdef _RowJob job = _RowJob(self, predictions, references, SUMS)
        return len(job.predictions), [sum(parts) for parts in zip(*job.finish(workers))]


def score(self, prediction, references):
    """Score one prediction against its reference or references."""
    # This is a method of Metric. In Python, its frame would be a tenth of a short call.
    return (<Kernel?>self._kernel).score(prediction, references)


@cython.final
cdef class _RowJob(Job):
    cdef Kernel kernel
    cdef object predictions, references
    cdef Output output
    cdef object result
    cdef double[:, ::1] table

    def __cinit__(self, Kernel kernel not None, predictions, references, Output output):
        self.kernel, self.output, self.width = kernel, output, kernel.width
        self.predictions, self.references = inputs.paired_rows(predictions, references)
        kernel.reader.check_rows(self.predictions, PREDICTION)
        kernel.reader.check_rows(self.references, ONLY_REFERENCE)
        rows = len(self.predictions)
        if output == SUMS:
            self.result = [[0] * kernel.width]  # Each chunk appends its own sums.
        else:
            shape = (kernel.outputs, rows) if output == SCORES else (rows, kernel.width)
            self.table = self.result = _empty(shape)

    cdef object finish(self, object workers):
        cdef Py_ssize_t rows = len(self.predictions)
        cdef Py_ssize_t threads = checks.worker_count(workers)
        if self.kernel.reader.callback is not None or self.kernel.reader.calls_for_sentences:
            threads = 1  # The caller's functions need not be thread-safe.
        cdef double volume = estimated_volume(self.predictions) + estimated_volume(self.references)
        self.run(rows, rows * NANOSECONDS_PER_ROW + volume * self.kernel.cost, threads)
        return self.result

    cdef int process(self, Workspace workspace, Py_ssize_t start, Py_ssize_t stop) except -1:
        cdef Py_ssize_t end
        while start < stop:
            end = self._read(workspace.chunk, start, stop)
            self._count(workspace, start, end)
            start = end
        return 0

    cdef int _count(self, Workspace workspace, Py_ssize_t start, Py_ssize_t stop) except -1:
        cdef Py_ssize_t index, segment = 0
        cdef double* statistics = &workspace.statistics[0]
        cdef Sums sums = Sums(self.kernel.kinds) if self.output == SUMS else None
        cdef Row row

        with nogil:
            for index in range(start, stop):
                row = workspace.chunk.row_at(segment)
                segment += 1 + row.reference_count
                workspace.chunk.warm_cache(segment, segment + 1 + row.reference_count)
                if self.output == STATISTICS:
                    statistics = &self.table[index, 0]
                self.kernel.count(workspace, &row, statistics)
                if self.output == SCORES:
                    self.kernel.rate(statistics, &self.table[0, index], self.rows)
                elif self.output == SUMS:
                    sums.add(statistics)

        if self.output == SUMS:
            self.result.append(sums.totals())
        return 0

    cdef Py_ssize_t _read(self, Chunk chunk, Py_ssize_t start, Py_ssize_t stop) except -1:
        """Read rows until the chunk is full, and return the first that is left."""
        cdef Reader reader = self.kernel.reader
        cdef const int64_t[:, ::1] prediction_ids, reference_ids
        cdef const int64_t[:, :, ::1] several_ids
        cdef Py_ssize_t row
        prediction_ids = _id_block(reader, self.predictions, start, stop, 2)
        reference_ids = _id_block(reader, self.references, start, stop, 2)
        several_ids = _id_block(reader, self.references, start, stop, 3)
        chunk.clear()
        for row in range(start, stop):
            _prefetch_row(self.predictions, row + ROWS_AHEAD)
            _prefetch_row(self.references, row + ROWS_AHEAD)
            chunk.forget_tokens()
            if prediction_ids is None:
                reader.read_segment(chunk, self.predictions[row], row, PREDICTION)
            else:
                reader.read_ids(chunk, prediction_ids[row - start], row, PREDICTION)
            if reference_ids is not None:
                reader.read_ids(chunk, reference_ids[row - start], row, ONLY_REFERENCE)
            elif several_ids is not None:
                reader.read_reference_ids(chunk, several_ids[row - start], row)
            else:
                reader.read_references(chunk, self.references[row], row)
            if chunk.volume > FULL_CHUNK:
                return row + 1
        return stop


cdef inline void _prefetch_row(object rows, Py_ssize_t row) noexcept:
    if type(rows) is tuple and row < PyTuple_GET_SIZE(rows):
        _prefetch_object(PyTuple_GET_ITEM(rows, row), LINES_AHEAD)


cdef inline void _prefetch_object(PyObject* text, int cache_lines) noexcept:
    """Fetch a str's header and first characters: strings lie scattered in memory."""
    cdef int line
    for line in range(cache_lines):
        prefetch(<char*>text + 64 * line)


cdef object _id_block(Reader reader, object rows, Py_ssize_t start, Py_ssize_t stop, int ndim):
    """Return these rows as one int64 array, or None if they have to be read one by one."""
    if type(rows) is tuple or reader.takes_text or rows.ndim != ndim:
        return None
    if rows.shape[ndim - 1] > reader.limit:
        return None  # Perhaps to be refused, which needs no copy.
    return as_int64(rows[start:stop])


cdef double estimated_volume(object rows) except -1:
    """Estimate the characters or tokens in a collection from a few of its rows."""
    if type(rows) is not tuple:
        return rows.size
    cdef tuple sample = rows[::1 + len(rows) // SAMPLED_ROWS]
    cdef double volume = 0
    for row in sample:
        volume += _size(row)
        if type(row) is list or type(row) is tuple:
            for item in row[:SAMPLED_ROWS]:
                volume += _size(item)
    return volume * len(rows) / max(len(sample), 1)


cdef Py_ssize_t _size(object segment) except? -1:
    try:
        return len(segment) if isinstance(segment, (str, list, tuple)) else int(segment.size)
    except Exception:
        return 0  # The reader will say what is wrong with it.


cdef int _check_width(Kernel kernel, Py_ssize_t width) except -1:
    if width != kernel.width:
        raise ValueError(f"this metric has {kernel.width} statistics a row, not {width}")
    return 0


cdef object _empty(tuple shape):
    import numpy

    return numpy.empty(shape)
