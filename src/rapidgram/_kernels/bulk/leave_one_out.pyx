"""Self-BLEU (Zhu et al., 2018) in linear time: each text against all the others.

Clipping against the others needs only the second-highest count of each n-gram over all texts:
a text with the highest count is clipped to the second, and no other text exceeds it.
"""

from libc.stdint cimport uint32_t

from rapidgram._kernels.base.scratch cimport STEPS_PER_PROBE, beat, grown
from rapidgram._kernels.base.segments cimport PREDICTION, Id
from rapidgram._kernels.bulk.collection cimport Features, NgramChain, Texts, by_length
from rapidgram._kernels.reading.encoder cimport TOKENS, Encoder, length_of
from rapidgram._kernels.scoring.bleu cimport MATCHES, REFERENCE_LENGTH, BleuKernel, is_closer

import numpy


def leave_one_out_statistics(BleuKernel kernel not None, rows):
    """Return each text's BLEU statistics against the others. There must be at least two."""
    cdef Texts texts = Texts(kernel.reader)
    texts.add(rows, PREDICTION)
    cdef Encoder words = texts.encoded(TOKENS)
    cdef NgramChain chain = NgramChain(words)
    cdef Py_ssize_t text, order

    array = numpy.zeros((words.count, kernel.width))
    cdef double[:, ::1] statistics = array
    for text in range(words.count):
        kernel.set_totals(length_of(words, text), &statistics[text, 0])
    _set_closest_lengths(texts, words, statistics[:, REFERENCE_LENGTH])
    for order in range(kernel.orders):
        _set_matches(words, chain.features(order + 1), statistics[:, MATCHES + order])
    return array


cdef int _set_closest_lengths(Texts texts, Encoder words, double[:] closest) except -1:
    """Blank texts are no references. Their own score is 0 whatever the length."""
    cdef Py_ssize_t[::1] order = by_length(words, words.count)
    cdef Py_ssize_t rank, length, shorter, longer, last = -1
    for rank in range(words.count):
        if texts.chunk.segments[order[rank]].length:
            last += 1
            order[last] = order[rank]
    for rank in range(last + 1 if last > 0 else 0):
        length = length_of(words, order[rank])
        shorter = length_of(words, order[rank - 1 if rank > 0 else 1])
        longer = length_of(words, order[rank + 1 if rank < last else last - 1])
        closest[order[rank]] = longer if is_closer(longer, shorter, length) else shorter
    return 0


cdef int _set_matches(Encoder words, Features features, double[:] matches) except -1:
    cdef uint32_t[::1] highest = None, second = None
    cdef Py_ssize_t text, feature
    cdef uint32_t count
    cdef Id gram
    highest = grown(highest, features.gram_count)
    second = grown(second, features.gram_count)
    with nogil:
        for text in range(words.count):
            for feature in range(features.bounds[text], features.bounds[text + 1]):
                gram, count = features.grams[feature], features.counts[feature]
                second[gram] = max(second[gram], min(count, highest[gram]))
                highest[gram] = max(highest[gram], count)
            beat(words.pulse, length_of(words, text) * STEPS_PER_PROBE)
        for text in range(words.count):
            for feature in range(features.bounds[text], features.bounds[text + 1]):
                matches[text] += min(features.counts[feature], second[features.grams[feature]])
            beat(words.pulse, length_of(words, text) * STEPS_PER_PROBE)
    return 0
