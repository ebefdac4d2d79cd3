from libc.stdint cimport uint8_t, uint32_t

from rapidgram._kernels.base.scratch cimport Pulse
from rapidgram._kernels.bulk.corpus cimport Corpus


# Add to `matches`, by text and order, those of the n-grams whose first token this part owns.
cdef int count_matches(
    Corpus corpus, const uint8_t* owners, Py_ssize_t part, uint32_t[:, ::1] matches, Pulse pulse
) except -1
