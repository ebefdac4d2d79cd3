"""Inverted indexes that compare one text with many, touching only the pairs that share a token."""

cimport cython
from libc.string cimport memset

from rapidgram._kernels.base.scratch cimport beat, grown
from rapidgram._kernels.bulk.collection cimport NgramChain
from rapidgram._kernels.reading.encoder cimport Encoder
from rapidgram._kernels.running.workspace cimport PyTuple_GET_ITEM

import numpy


@cython.final
cdef class NgramIndex:
    def __cinit__(self, Encoder texts not None, orders, Py_ssize_t first_column):
        """`orders` runs from low to high."""
        cdef NgramChain chain = NgramChain(texts)
        self.orders, self.columns = len(orders), texts.count - first_column
        self.postings = tuple(
            [NgramPostings(chain.features(order), first_column, self.columns) for order in orders]
        )

    cdef int matches(self, Workspace workspace, Py_ssize_t text, uint32_t[:, ::1] matches) \
            except -1 nogil:
        cdef Py_ssize_t line
        for line in range(self.orders):
            (<NgramPostings>PyTuple_GET_ITEM(self.postings, line)).matches(
                workspace, text, &matches[line, 0]
            )
        return 0


@cython.final
cdef class NgramPostings:
    def __cinit__(self, Features features not None, Py_ssize_t first_column, Py_ssize_t columns):
        cdef Py_ssize_t column, feature, slot
        self.features, self.columns = features, columns
        self.starts = list_starts(features, first_column, columns)
        self.holders = grown(self.holders, self.starts[features.gram_count + 1])
        self.counts = grown(self.counts, self.holders.shape[0])
        for column in range(columns):
            for feature in range(
                features.bounds[first_column + column], features.bounds[first_column + column + 1]
            ):
                slot = take_slot(&self.starts[0], features.grams[feature])
                self.holders[slot], self.counts[slot] = <uint32_t>column, features.counts[feature]
                heed_signals(feature)

    cdef int matches(self, Workspace workspace, Py_ssize_t text, uint32_t* matches) except -1 nogil:
        cdef const uint32_t* holders = &self.holders[0]
        cdef const uint32_t* counts = &self.counts[0]
        cdef Py_ssize_t feature, slot, start, stop
        cdef uint32_t count
        cdef Id gram
        memset(matches, 0, self.columns * sizeof(uint32_t))
        for feature in range(self.features.bounds[text], self.features.bounds[text + 1]):
            gram, count = self.features.grams[feature], self.features.counts[feature]
            start, stop = self.starts[gram], self.starts[gram + 1]
            for slot in range(start, stop):
                matches[holders[slot]] += min(count, counts[slot])
            beat(workspace.pulse, 1 + stop - start)
        return 0


cdef uint32_t[:, ::1] matches_table(NgramIndex index):
    if index is None:
        return numpy.empty((0, 0), "uint32")
    return numpy.empty((index.orders, index.columns), "uint32")


cdef Py_ssize_t[::1] list_starts(Features features, Py_ssize_t first_column, Py_ssize_t columns):
    """Begin a counting sort: starts[gram + 1] is the next free slot of that n-gram's list.

    Once every slot is taken, the list runs from starts[gram] to starts[gram + 1].
    """
    cdef Py_ssize_t[::1] starts = None
    cdef Py_ssize_t feature, gram
    starts = grown(starts, features.gram_count + 2)
    for feature in range(features.bounds[first_column], features.bounds[first_column + columns]):
        starts[features.grams[feature] + 2] += 1
        heed_signals(feature)
    for gram in range(features.gram_count):
        starts[gram + 2] += starts[gram + 1]
    return starts
