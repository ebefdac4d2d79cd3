"""chrF and chrF++ (Popović, 2015 and 2017)."""

from libc.string cimport memcpy

from rapidgram._kernels.base.tuples cimport float_triple
from rapidgram._kernels.counting.formulas cimport (
    IN_PREDICTION,
    IN_REFERENCE,
    MATCHED,
    OVERLAP_WIDTH,
)
from rapidgram._kernels.counting.ngrams cimport ONE_REFERENCE, NgramCounter, matches_of, ngrams_in
from rapidgram._kernels.reading.encoder cimport CHARS, CHARS_AND_SPACES, TOKENS, length_of
from rapidgram._kernels.reading.reader cimport Reader
from rapidgram._kernels.running.workspace cimport scratch_of

from rapidgram import results
from rapidgram._kernels.words.tokenizer import named_tokenizer
from rapidgram._rules import checks
from rapidgram._rules.kinds import COUNT
from rapidgram._rules.options import LINEAR_LIMIT, MAX_ORDER

cdef type ChrfResult = results.ChrfResult
cdef double EPSILON = 1e-16


cdef class ChrfKernel(Kernel):
    def __init__(
        self,
        char_order,
        word_order,
        double beta,
        *,
        bint lowercase=False,
        bint normalize=False,
        bint whitespace=False,
        bint eps_smoothing=False,
        bint skips_blanks=False,
    ):
        self.reader = Reader(
            named_tokenizer("chrf-words"),
            LINEAR_LIMIT,
            lowercase=lowercase,
            normalize=normalize,
            skips_blanks=skips_blanks,
        )
        self.char_order = checks.integer("char_order", char_order, 0, MAX_ORDER)
        self.word_order = checks.integer("word_order", word_order, 0, MAX_ORDER)
        self.char_units = CHARS_AND_SPACES if whitespace else CHARS
        self.beta_squared, self.eps_smoothing = beta * beta, eps_smoothing
        self.declare([COUNT] * (OVERLAP_WIDTH * (self.char_order + self.word_order)), 1)
        self.cost = 10

    cdef int count(self, Workspace workspace, const Row* row, double* statistics) except -1 nogil:
        cdef double* table = workspace.reserve_table(row.reference_count * self.width)
        cdef double* words = table + OVERLAP_WIDTH * self.char_order
        self._count_units(workspace, row, self.char_units, self.char_order, table)
        self._count_units(workspace, row, TOKENS, self.word_order, words)

        cdef Py_ssize_t index, best = 0
        cdef double percent, best_percent = -1.0
        if row.reference_count > 1:
            for index in range(row.reference_count):
                percent = self.percent(table + index * self.width)
                if percent > best_percent:
                    best, best_percent = index, percent
        memcpy(statistics, table + best * self.width, self.width * sizeof(double))
        return 0

    cdef int _count_units(
        self, Workspace workspace, const Row* row, Units units, Py_ssize_t orders, double* table
    ) except -1 nogil:
        """Write these orders' overlaps into the table, which has one line for each reference."""
        if orders == 0:
            return 0
        workspace.encoder.encode(self.reader, row, units)
        cdef const Py_ssize_t* bounds = &workspace.encoder.bounds[0]
        cdef Py_ssize_t index, order, length = length_of(workspace.encoder, 0)
        for index in range(1, row.reference_count + 1):
            matches = (<NgramCounter>scratch_of(workspace, NgramCounter)).clip(
                workspace.encoder.ids[:length],
                workspace.encoder.ids[bounds[index]:bounds[index + 1]],
                workspace.encoder.vocabulary.size,
                orders,
                ONE_REFERENCE,
            )
            for order in range(1, orders + 1):
                _set_overlap(
                    table + OVERLAP_WIDTH * (order - 1),
                    matches_of(matches, order),
                    length,
                    length_of(workspace.encoder, index),
                    order,
                    self.reader.skips_blanks,
                )
            table += self.width
        return 0

    cdef Rating rating(self, const double* statistics) noexcept nogil:
        cdef Py_ssize_t orders = self.char_order + self.word_order
        cdef Shares shares, sums = Shares(0, 0, 0)
        cdef Rating total
        if self.eps_smoothing:
            total = self._smoothed_sums(statistics)
            return Rating(total.score / orders, total.precision / orders, total.recall / orders)
        for _ in range(orders):
            shares = shares_of_order(
                statistics[MATCHED], statistics[IN_PREDICTION], statistics[IN_REFERENCE]
            )
            sums.precision += shares.precision
            sums.recall += shares.recall
            sums.orders += shares.orders
            statistics += OVERLAP_WIDTH
        return mean_rating(sums.precision, sums.recall, sums.orders, self.beta_squared)

    cdef double percent(self, const double* statistics) noexcept nogil:
        # Published scores compare references on this scale, where two more of them can tie.
        if self.eps_smoothing:
            return 100 * self._smoothed_sums(statistics).score / (self.char_order + self.word_order)
        return 100 * self.rating(statistics).score

    cdef Rating _smoothed_sums(self, const double* statistics) noexcept nogil:
        cdef Rating sums = Rating(0.0, 0.0, 0.0)
        cdef double precision, recall
        for _ in range(self.char_order + self.word_order):
            precision = _share_or_epsilon(statistics[MATCHED], statistics[IN_PREDICTION])
            recall = _share_or_epsilon(statistics[MATCHED], statistics[IN_REFERENCE])
            sums.score += _share_or_epsilon(
                (1 + self.beta_squared) * precision * recall, self.beta_squared * precision + recall
            )
            sums.precision += precision
            sums.recall += recall
            statistics += OVERLAP_WIDTH
        return sums

    cdef void rate(self, const double* statistics, double* scores, Py_ssize_t stride) \
            noexcept nogil:
        scores[0] = self.rating(statistics).score

    cdef object result(self, const double* statistics):
        cdef Rating rating = self.rating(statistics)
        return float_triple(ChrfResult, rating.score, rating.precision, rating.recall)


cdef inline void _set_overlap(
    double* overlap,
    Py_ssize_t matches,
    Py_ssize_t ours,
    Py_ssize_t theirs,
    Py_ssize_t order,
    bint blank_counts,
) noexcept nogil:
    """Record one order for texts of these lengths."""
    overlap[MATCHED] = matches
    overlap[IN_REFERENCE] = ngrams_in(theirs, order)
    # Published chrF does not hold n-grams against a prediction if the reference is too short for
    # them. With `blank_counts`, a blank reference is no such excuse.
    cdef bint excused = theirs < order and not (blank_counts and theirs == 0)
    overlap[IN_PREDICTION] = 0 if excused else ngrams_in(ours, order)


cdef inline double _share_or_epsilon(double part, double whole) noexcept nogil:
    return part / whole if whole > 0 else EPSILON
