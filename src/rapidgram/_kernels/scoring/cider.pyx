"""CIDEr-D (Vedantam et al., 2015): clipped cosines of n-gram counts weighted by their rarity."""

cimport cython
from libc.math cimport M_E, pow, sqrt
from libc.stdint cimport uint32_t
from libc.string cimport memset

from rapidgram._kernels.base.scratch cimport beat, grown
from rapidgram._kernels.base.segments cimport Id
from rapidgram._kernels.base.tuples cimport named_tuple
from rapidgram._kernels.counting.frequencies cimport ORDERS, DocumentFrequencies, RowGrams
from rapidgram._kernels.counting.ngrams cimport ngrams_in
from rapidgram._kernels.reading.chunk cimport Row
from rapidgram._kernels.reading.encoder cimport TOKENS, length_of
from rapidgram._kernels.reading.reader cimport Reader
from rapidgram._kernels.running.driver cimport Kernel
from rapidgram._kernels.running.workspace cimport Workspace, scratch_of

import math

from rapidgram import results
from rapidgram._rules.kinds import FRACTION, MEAN

cdef type CiderResult = results.CiderResult
# A constant would let the compiler multiply, which can differ from `pow` in the last bit.
cdef double TWO = float(2)

ctypedef struct Vector:
    # One text's n-grams of one order, and a count for each of the row's, all 0 until tallied.
    const Id* grams
    Py_ssize_t length
    double* counts


def document_frequencies(Reader reader not None, references):
    """Count in how many rows' references each n-gram occurs."""
    cdef _Documents documents = _Documents(reader, len(references))
    documents.sums(("" if reader.takes_text else (),) * len(references), references)
    return documents.table


@cython.final
cdef class _Documents(Kernel):
    """The one kernel that changes as it counts. It serves one call, on one thread."""

    cdef DocumentFrequencies table

    def __init__(self, Reader reader, rows):
        self.reader, self.table, self.cost = reader, DocumentFrequencies(rows), 20
        self.declare([], 0)

    cdef int count(self, Workspace workspace, const Row* row, double* statistics) except -1 nogil:
        workspace.encoder.encode(self.reader, row, TOKENS)
        return (<RowGrams>scratch_of(workspace, RowGrams)).add_to(self.table, workspace.encoder)


cdef class CiderCounter(Kernel):
    """Each order's similarity to the prediction, summed over the references."""

    cdef DocumentFrequencies table
    cdef double[::1] weights, squares  # of an n-gram that occurs once, by its document frequency
    cdef double spread                 # twice the variance of the penalty for length

    def __init__(
        self, Reader reader not None, DocumentFrequencies table not None, double sigma, log=math.log
    ):
        self.reader, self.table, self.spread = reader, table, 2 * pow(sigma, TWO)
        self.declare([FRACTION] * ORDERS, ORDERS)
        self.cost = 20 if reader.takes_text else 100
        self.weights = grown(self.weights, table.rows + 1)
        self.squares = grown(self.squares, table.rows + 1)
        cdef double highest = log(table.rows)
        cdef Py_ssize_t frequency
        for frequency in table.finish():
            self.weights[frequency] = highest - log(max(frequency, 1))
            self.squares[frequency] = pow(self.weights[frequency], TWO)

    cdef int count(self, Workspace workspace, const Row* row, double* statistics) except -1 nogil:
        workspace.encoder.encode(self.reader, row, TOKENS)
        cdef void* grams = scratch_of(workspace, RowGrams)
        (<RowGrams>grams).start(self.table.words, workspace.encoder, False)

        cdef Py_ssize_t index, most = workspace.encoder.total, texts = workspace.encoder.count
        cdef double* penalties = workspace.reserve_table(texts + 2 * most)
        memset(penalties + texts, 0, 2 * most * sizeof(double))
        cdef double gap, bigrams = ngrams_in(length_of(workspace.encoder, 0), 2)
        for index in range(1, texts):
            gap = bigrams - ngrams_in(length_of(workspace.encoder, index), 2)
            penalties[index] = pow(M_E, -(gap * gap) / self.spread)

        cdef const Py_ssize_t* bounds = &workspace.encoder.bounds[0]
        cdef Vector ours = Vector(&(<RowGrams>grams).grams[0], 0, penalties + texts)
        cdef Vector theirs = Vector(NULL, 0, ours.counts + most)
        cdef const uint32_t* frequencies = &(<RowGrams>grams).frequencies[0]
        cdef Py_ssize_t distinct
        cdef double product, our_norm, their_norm
        cdef int order
        for order in range(1, ORDERS + 1):
            (<RowGrams>grams).advance(self.table, workspace.encoder)
            ours.length = ngrams_in(bounds[1], order)
            _tally(ours)
            our_norm = self._norm(ours, frequencies)
            distinct = _tally(ours)
            statistics[order - 1] = 0.0
            for index in range(1, texts):
                theirs.grams = ours.grams + bounds[index]
                theirs.length = ngrams_in(bounds[index + 1] - bounds[index], order)
                _tally(theirs)
                product = self._clipped_product(ours.counts, theirs.counts, frequencies, distinct)
                their_norm = self._norm(theirs, frequencies)
                if our_norm != 0 and their_norm != 0:
                    statistics[order - 1] += product / (our_norm * their_norm) * penalties[index]
                beat(workspace.pulse, 2 * distinct + 4 * theirs.length)
            memset(ours.counts, 0, distinct * sizeof(double))
        return 0

    @cython.final
    cdef inline double _norm(self, Vector vector, const uint32_t* frequencies) noexcept nogil:
        """Add the squares in order of first appearance, which sets the counts back to 0."""
        cdef double count, total = 0.0
        cdef Id gram
        for gram in vector.grams[:vector.length]:
            count, vector.counts[gram] = vector.counts[gram], 0
            if count > 1:
                total += pow(count * self.weights[frequencies[gram]], TWO)
            else:
                total += count * self.squares[frequencies[gram]]
        return sqrt(total)

    @cython.final
    cdef inline double _clipped_product(
        self, const double* ours, const double* theirs, const uint32_t* frequencies, Py_ssize_t size
    ) noexcept nogil:
        cdef double weight, total = 0.0
        cdef Py_ssize_t gram
        for gram in range(size):
            weight = self.weights[frequencies[gram]]
            total += min(ours[gram], theirs[gram]) * weight * (theirs[gram] * weight)
        return total


cdef class CiderKernel(CiderCounter):
    def __init__(self, Reader reader not None, DocumentFrequencies table not None, double sigma):
        super().__init__(reader, table, sigma)
        self.declare([MEAN], 1)

    cdef int count(self, Workspace workspace, const Row* row, double* statistics) except -1 nogil:
        cdef double[ORDERS] sums
        CiderCounter.count(self, workspace, row, sums)
        cdef double mean = (sums[0] + sums[1] + sums[2] + sums[3]) / ORDERS / row.reference_count
        statistics[0] = 10 * min(mean, 1.0)  # Rounding can take a cosine past 1.
        return 0

    cdef object result(self, const double* statistics):
        return named_tuple(CiderResult, (statistics[0],))


cdef inline Py_ssize_t _tally(Vector vector) noexcept nogil:
    """Count the n-grams, and return one more than the highest id among them."""
    cdef Py_ssize_t size = 0
    cdef Id gram
    for gram in vector.grams[:vector.length]:
        vector.counts[gram] += 1
        size = max(size, gram + 1)
    return size
