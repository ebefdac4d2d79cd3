"""A matrix of scores for all the pairs of two collections, by the plain loop.

A metric may have a subclass that indexes one collection, and counts each text of the other
against all of it in one sweep. It uses the metric's own formula, so a cell is what `score` gives.
"""

cimport cython
from cpython.pyport cimport PY_SSIZE_T_MAX

from rapidgram._kernels.base.bits cimport wide
from rapidgram._kernels.base.scratch cimport Pulse, beat, grown
from rapidgram._kernels.base.segments cimport ONLY_REFERENCE, PREDICTION, Segment
from rapidgram._kernels.reading.blocks cimport VOLUME_PER_TEXT, read_block
from rapidgram._kernels.reading.chunk cimport Extent, Row
from rapidgram._kernels.reading.encoder cimport length_of
from rapidgram._kernels.running.driver cimport estimated_volume
from rapidgram._kernels.running.workspace cimport scratch_of

import numpy

from rapidgram._rules import checks, inputs

cdef enum:
    STEPS_PER_PAIR = 100
    PAIRS_PER_INDEX = 50  # An empty index costs about as much as scoring this many.
    # Past this volume the index outgrows the cache, and a text costs that much more.
    MOST_CACHED_VOLUME = 1 << 15
    COST_OF_MISSES = 3
    # In characters or tokens. The columns are tokenized again for each block, so it is also a few
    # times their size.
    SMALLEST_BLOCK = 1 << 17
    BLOCK_PER_COLUMNS = 4
    SIDE = 8  # of a square of scores. That many fill a cache line.
    ITEMS_PER_TOKEN = 4

ctypedef struct Patch:
    double* corner
    Py_ssize_t stride


def score_all_pairs(Kernel kernel not None, type indexed, predictions, references, workers):
    """Return an array of shape (the kernel's headlines, predictions, references)."""
    predictions, references = inputs.crossed_rows(predictions, references)
    cdef double ours = len(predictions), theirs = len(references)
    cdef double our_volume = estimated_volume(predictions) + VOLUME_PER_TEXT * ours
    cdef double their_volume = estimated_volume(references) + VOLUME_PER_TEXT * theirs
    cdef Grid grid = indexed()
    cdef double cost = grid.pairs_per_text() * (ours + theirs)
    if min(our_volume, their_volume) > MOST_CACHED_VOLUME:
        cost *= COST_OF_MISSES
    if ours * theirs <= PAIRS_PER_INDEX + cost:
        grid = Grid()
    grid.is_transposed = 2 * our_volume < their_volume  # Writing the scores that way is slower.
    return grid.fill(kernel, predictions, references, workers)


@cython.final
cdef class Lines(Scratch):
    cdef Py_ssize_t capacity(self) noexcept:
        return (
            self.matches.shape[0] + self.words.shape[0] + self.figures.shape[0]
        ) // ITEMS_PER_TOKEN

    cdef int reserve(self, Py_ssize_t matches, Py_ssize_t words, Py_ssize_t figures) except -1:
        self.matches = grown(self.matches, matches)
        self.words = grown(self.words, words)
        self.figures = grown(self.figures, figures)
        return 0


cdef class Grid(Job):
    cdef object fill(self, Kernel kernel, predictions, references, workers):
        cdef Py_ssize_t threads = checks.worker_count(workers)
        self.kernel, self.width, self.texts = kernel, kernel.width, Chunk(Pulse())
        self.places = numpy.array(list(enumerate(kernel.headlines)), numpy.intp)
        kernel.reader.check_rows(predictions, PREDICTION)
        kernel.reader.check_rows(references, ONLY_REFERENCE)
        result = numpy.empty((len(kernel.headlines), len(predictions), len(references)))
        self.scores = result

        if predictions is references:
            self.rows = self.columns = self._read(predictions, 0, PREDICTION, PY_SSIZE_T_MAX)
            self.run(self.rows, self.load() * self.rows * self.columns, threads)
            return result

        columns = predictions if self.is_transposed else references
        rows = references if self.is_transposed else predictions
        cdef int column_side = PREDICTION if self.is_transposed else ONLY_REFERENCE
        cdef int row_side = ONLY_REFERENCE if self.is_transposed else PREDICTION
        self.columns = self._read(columns, 0, column_side, PY_SSIZE_T_MAX)
        cdef Extent of_columns = self.texts.extent()
        cdef Py_ssize_t block = max(BLOCK_PER_COLUMNS * self.texts.volume, SMALLEST_BLOCK)
        self.first_text = self.columns
        while self.first_row < len(rows):
            self.texts.cut_back(of_columns)
            self.rows = self._read(rows, self.first_row, row_side, of_columns.volume + block)
            self.run(self.rows, self.load() * self.rows * self.columns, threads)
            self.first_row += self.rows
        return result

    cdef Py_ssize_t _read(self, rows, Py_ssize_t start, int position, Py_ssize_t volume) except -1:
        return read_block(self.kernel.reader, self.texts, rows, start, position, volume)

    cdef int process(self, Workspace workspace, Py_ssize_t start, Py_ssize_t stop) except -1:
        cdef double[:, :, ::1] tile = None
        cdef Py_ssize_t place
        if self.columns == 0:
            return 0
        self.reserve(workspace, <Lines>scratch_of(workspace, Lines))
        if self.is_transposed:
            tile = numpy.empty((self.scores.shape[0], ROWS_PER_BAND, self.columns))
        with nogil:
            while start < stop:
                band, place = self._band(start, stop), 0
                self.start_band(workspace, &band)
                while place < band.size:
                    rows = _run_at(&band, place)
                    if self.is_transposed:
                        self._score_through(workspace, rows, place, tile)
                    else:
                        self._score_in_place(workspace, rows, place)
                    place += rows.stop - rows.start
                start += band.size
        return 0

    cdef Band _band(self, Py_ssize_t start, Py_ssize_t stop) noexcept nogil:
        cdef Py_ssize_t place
        cdef Band band
        band.size = min(stop - start, ROWS_PER_BAND)
        band.first = self.rows if self.symmetric.shape[0] else 0
        for place in range(band.size):
            band.rows[place] = self.order[start + place] if self.order.shape[0] else start + place
            band.first = min(band.first, band.rows[place])
        return band

    cdef int _score_in_place(self, Workspace workspace, Span rows, Py_ssize_t place) \
            except -1 nogil:
        cdef Py_ssize_t row, index, size = self.columns
        cdef Line line = Line(
            NULL, self.scores.shape[1] * size, rows.start if self.symmetric.shape[0] else 0, place
        )
        for row in range(rows.start, rows.stop):
            line.scores = &self.scores[0, self.first_row + row, 0]
            self.score_row(workspace, row, line)
            line.place += 1
        for index in range(self.symmetric.shape[0] if rows.stop < size else 0):
            plane = self.symmetric[index]
            _transpose(
                Patch(&self.scores[plane, rows.start, rows.stop], size),
                Patch(&self.scores[plane, rows.stop, rows.start], size),
                rows.stop - rows.start,
                size - rows.stop,
            )
        return 0

    cdef int _score_through(
        self, Workspace workspace, Span rows, Py_ssize_t place, double[:, :, ::1] tile
    ) except -1 nogil:
        cdef Py_ssize_t row, plane, stride = ROWS_PER_BAND * self.columns
        for row in range(rows.stop - rows.start):
            line = Line(&tile[0, row, 0], stride, 0, place + row)
            self.score_row(workspace, rows.start + row, line)
        for plane in range(tile.shape[0]):
            _transpose(
                Patch(&tile[plane, 0, 0], self.columns),
                Patch(&self.scores[plane, 0, self.first_row + rows.start], self.scores.shape[2]),
                rows.stop - rows.start,
                self.columns,
            )
        return 0

    cdef double pairs_per_text(self) noexcept:
        return 2

    cdef double load(self) except -1:
        cdef double mean_length = self.texts.volume / (1.0 + self.texts.segment_count)
        return STEPS_PER_PAIR + 2 * mean_length * self.kernel.cost

    cdef int reserve(self, Workspace workspace, Lines lines) except -1:
        return lines.reserve(0, 0, self.kernel.outputs)

    cdef int start_band(self, Workspace workspace, const Band* band) except -1 nogil:
        return 0

    cdef int score_row(self, Workspace workspace, Py_ssize_t row, Line line) except -1 nogil:
        return self.score_pairs(self.kernel, workspace, row, line)

    cdef int score_pairs(self, Kernel kernel, Workspace workspace, Py_ssize_t row, Line line) \
            except -1 nogil:
        cdef const Segment* texts = &self.texts.segments[0]
        cdef const Segment* ours = texts + self.first_text + row
        cdef Row pair = Row(ours, ours, 1, &self.texts.codes[0])
        cdef double* rated = &(<Lines>scratch_of(workspace, Lines)).figures[0]
        cdef Py_ssize_t column, index, headline, output
        for column in range(self.columns):
            if self.is_transposed:
                pair.prediction = texts + column
            else:
                pair.references = texts + column
            kernel.count(workspace, &pair, &workspace.statistics[0])
            kernel.rate(&workspace.statistics[0], rated, 1)
            for index in range(self.places.shape[0]):
                headline, output = self.places[index, 0], self.places[index, 1]
                line.scores[headline * line.stride + column] = rated[output]
            beat(workspace.pulse, STEPS_PER_PAIR)
        return 0

    cdef Encoder encoded(self, Units units):
        cdef Encoder encoder = Encoder(self.texts.pulse)
        cdef const Segment* texts = &self.texts.segments[0]
        cdef Py_ssize_t text
        with nogil:
            for text in range(self.texts.segment_count):
                encoder.append(self.kernel.reader, texts + text, &self.texts.codes[0], units)
        return encoder

    cdef Span block(self) noexcept:
        return Span(self.first_text, self.first_text + self.rows)


cdef double[::1] column_lengths(Encoder texts, Py_ssize_t columns):
    cdef double[::1] lengths = None
    cdef Py_ssize_t column
    lengths = grown(lengths, columns)
    for column in range(columns):
        lengths[column] = length_of(texts, column)
    return lengths


cdef inline Span _run_at(const Band* band, Py_ssize_t place) noexcept nogil:
    """Return the rows from this place on that follow one another."""
    cdef Py_ssize_t size = 1
    while place + size < band.size and band.rows[place + size] == band.rows[place] + size:
        size += 1
    return Span(band.rows[place], band.rows[place] + size)


cdef wide _transpose(Patch source, Patch target, Py_ssize_t rows, Py_ssize_t columns) \
        noexcept nogil:
    """Go by squares, each of which reads and writes whole lines of the cache."""
    cdef Py_ssize_t across, down, top, left
    for across in range((columns + SIDE - 1) // SIDE):
        for down in range((rows + SIDE - 1) // SIDE):
            top, left = down * SIDE, across * SIDE
            _transpose_square(
                Patch(source.corner + top * source.stride + left, source.stride),
                Patch(target.corner + left * target.stride + top, target.stride),
                min(rows - top, SIDE),
                min(columns - left, SIDE),
            )


cdef inline void _transpose_square(
    Patch source, Patch target, Py_ssize_t rows, Py_ssize_t columns
) noexcept nogil:
    cdef Py_ssize_t row, column
    cdef double[SIDE] scores
    for column in range(columns):
        origin, line = source.corner + column, target.corner + column * target.stride
        if rows < SIDE:
            for row in range(rows):
                line[row] = origin[row * source.stride]
            continue
        # Gathered first, they are stored as vectors, and more of the cache's misses overlap.
        for row in range(SIDE):
            scores[row] = origin[row * source.stride]
        for row in range(SIDE):
            line[row] = scores[row]
