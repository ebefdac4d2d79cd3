from rapidgram._kernels.base.scratch cimport Pulse
from rapidgram._kernels.base.segments cimport Segment, Span

# Find the first sentence from `cursor` on, which may have whitespace at its end. Return whether
# there is one. The next begins to be looked for at its `stop`.
cdef int find_sentence(const Segment* text, Py_ssize_t cursor, Span* sentence, Pulse pulse) \
    except -1 nogil
cdef list split_sentences(str text)
