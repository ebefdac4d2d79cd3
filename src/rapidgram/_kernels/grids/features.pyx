"""The n-grams of many texts under one numbering. An id stands for (a prefix's id, a last token)."""

cimport cython

from rapidgram._kernels.base.scratch cimport STEPS_PER_PROBE, beat, grown
from rapidgram._kernels.reading.encoder cimport length_of


@cython.final
cdef class NgramNumbering:
    def __cinit__(self, orders):
        self.orders = sorted(orders)

    cdef list features(self, Encoder texts, Span span):
        cdef Py_ssize_t first = texts.bounds[span.start], stop = texts.bounds[span.stop]
        cdef Py_ssize_t index, order = 1, longest = 0
        cdef bint is_fixed = self.interners is not None
        if not is_fixed:
            self.interners, self.vocabulary = [], 0
            for index in range(first, stop):
                self.vocabulary = max(self.vocabulary, texts.ids[index] + 1)
            for index in range(span.start, span.stop):
                longest = max(longest, length_of(texts, index))

        cdef Id[::1] grams = None
        grams = grown(grams, stop - first)
        for index in range(first, stop):
            # In place, since the ids are read again as each longer n-gram's last token.
            texts.ids[index] = min(texts.ids[index], <Id>self.vocabulary)
            grams[index - first] = texts.ids[index]

        cdef Py_ssize_t gram_count = self.vocabulary + 1
        cdef Interner interner
        cdef list found = []
        for wanted in self.orders:
            while order < min(wanted, len(self.interners) + 1 if is_fixed else longest):
                if not is_fixed:
                    interner = Interner(texts.pulse)
                    interner.clear_for_pairs(gram_count, self.vocabulary + 1)
                    interner.reserve(0 if interner.slots_per_prefix else gram_count)
                    self.interners.append(interner)
                interner, order = self.interners[order - 1], order + 1
                with nogil:
                    self._lengthen(interner, texts, span, &grams[0], order, is_fixed)
                gram_count = interner.table.size + 1
            found.append(Features(span.stop - span.start, stop - first, gram_count))
            if order == wanted:
                (<Features>found[len(found) - 1])._collect(texts, span, &grams[0], order)
        return found

    cdef int _lengthen(
        self, Interner interner, Encoder texts, Span span, Id* grams, Py_ssize_t order, bint fixed
    ) except -1 nogil:
        cdef Py_ssize_t text, start, count, origin = texts.bounds[span.start]
        for text in range(span.start, span.stop):
            start, count = texts.bounds[text], length_of(texts, text) - order + 1
            if count > 0:
                interner.lengthen(
                    grams + start - origin, count, &texts.ids[start + order - 1], NULL, fixed
                )
        return 0


@cython.final
cdef class Features:
    def __cinit__(self, Py_ssize_t texts, Py_ssize_t positions, Py_ssize_t gram_count):
        self.bounds = grown(self.bounds, texts + 1)
        self.grams = grown(self.grams, positions + 1)
        self.counts = grown(self.counts, positions + 1)
        self.gram_count = gram_count

    cdef int _collect(self, Encoder texts, Span span, const Id* grams, Py_ssize_t order) except -1:
        cdef Py_ssize_t text, position, start, first, feature, size = 0
        cdef Py_ssize_t[::1] latest = None  # by n-gram: one more than the index of its last feature
        latest = grown(latest, self.gram_count)
        cdef Id* distinct = &self.grams[0]
        cdef uint32_t* counts = &self.counts[0]
        cdef Id gram
        with nogil:
            for text in range(span.start, span.stop):
                first, start = size, texts.bounds[text] - texts.bounds[span.start]
                for position in range(start, start + length_of(texts, text) - order + 1):
                    gram = grams[position]
                    feature = size if latest[gram] <= first else latest[gram] - 1
                    latest[gram], distinct[feature] = feature + 1, gram
                    counts[feature] += 1
                    size += feature == size
                self.bounds[text - span.start + 1] = size
                beat(texts.pulse, length_of(texts, text) * STEPS_PER_PROBE)
        return 0
