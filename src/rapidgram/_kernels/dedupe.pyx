"""De-duplicates a whole collection, whose tokens can be counted first to see which are rare."""

from rapidgram._kernels.buffers cimport PREDICTION, Id, grown
from rapidgram._kernels.encoder cimport TOKENS, Encoder, length_of
from rapidgram._kernels.lcs_index cimport LcsIndex, Match
from rapidgram._kernels.rouge cimport RougeKernel
from rapidgram._kernels.texts cimport Texts

import numpy


def kept_rows(RougeKernel kernel not None, rows, double threshold):
    """Return the rows whose ROUGE-L F with every earlier kept row is at most the threshold."""
    cdef Texts texts = Texts(kernel.reader)
    texts.add(rows, PREDICTION)
    cdef Encoder words = texts.encoded(TOKENS)
    texts = None  # The index needs the memory more.
    _renumber_by_rarity(words)

    cdef LcsIndex index = LcsIndex(kernel.beta_squared, threshold)
    cdef Py_ssize_t[::1] kept = None
    cdef Py_ssize_t row
    cdef Match match
    kept = grown(kept, words.count)
    with nogil:
        for row in range(words.count):
            index.load(&words.ids[words.bounds[row]], length_of(words, row))
            if not index.next_match(threshold, &match):
                kept[index.count] = row
                index.keep()
    return [kept[row] for row in range(index.count)]


cdef int _renumber_by_rarity(Encoder words) except -1:
    cdef Py_ssize_t[::1] counts = numpy.zeros(words.vocabulary.size, numpy.intp)
    cdef Py_ssize_t position
    for position in range(words.total):
        counts[words.ids[position]] += 1

    commonest_first = numpy.argsort(counts)[::-1]
    ranks = numpy.empty(len(counts), numpy.uint32)
    ranks[commonest_first] = numpy.arange(len(counts))
    cdef const Id[::1] rank_of = ranks
    for position in range(words.total):
        words.ids[position] = rank_of[words.ids[position]]
    return 0
