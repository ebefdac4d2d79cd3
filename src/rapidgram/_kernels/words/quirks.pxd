# What some tokenizers do to spelled text before its edges are found, or to the tokens after.

from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memchr, memcmp, strlen

from rapidgram._kernels.words.ascii cimport is_point, is_punctuation

cdef enum Quirk:
    UNESCAPES = 1  # four entities; the text is also padded with spaces
    DROPS_SKIPPED = 2
    JOINS_AT_LAST_DASH = 4  # of a line
    JOINS_AT_FIRST_DASH = 8
    DETACHES_EDGES = 16
    DETACHES_POSSESSIVES = 32
    DELETES_MARKS = 64
    # These act before or during spelling.
    STRIPS = 128
    KNOWS_SEPARATORS = 256
    DELETES_ASIAN_MARKS = 512

ctypedef struct Tokens:
    # Token i is text[starts[i]:stops[i]].
    uint8_t* text
    uint32_t* starts
    uint32_t* stops


cdef inline Py_ssize_t unescape(uint8_t* text, Py_ssize_t size, int quirks) noexcept nogil:
    """Apply the replacements in place. Their order matters: `&amp;lt;` becomes `<`."""
    if quirks & DROPS_SKIPPED and memchr(text, c"<", size):
        size = _replace(text, size, b"<skipped>", 0)
    if quirks & JOINS_AT_LAST_DASH and memchr(text, c"\n", size):
        size = _replace(text, size, b"-\n", 0)
    if quirks & JOINS_AT_FIRST_DASH and memchr(text, c"\n", size):
        size = _replace(text, size, b"\n-", 0)
    if memchr(text, c"&", size):
        size = _replace(text, size, b"&quot;", c'"')
        size = _replace(text, size, b"&amp;", c"&")
        size = _replace(text, size, b"&lt;", c"<")
        size = _replace(text, size, b"&gt;", c">")
    return size


cdef inline Py_ssize_t _replace(
    uint8_t* text, Py_ssize_t size, const char* pattern, uint8_t replacement
) noexcept nogil:
    """Replace each occurrence by one byte, or by nothing if that is 0. Return the new size."""
    cdef Py_ssize_t length = strlen(pattern), read = 0, written = 0
    while read < size:
        if (
            text[read] == pattern[0]
            and read + length <= size
            and memcmp(text + read, pattern, length) == 0
        ):
            text[written] = replacement
            written += replacement != 0
            read += length
        else:
            text[written] = text[read]
            written += 1
            read += 1
    return written


cdef inline Py_ssize_t detach(Tokens tokens, Py_ssize_t count, int quirks) noexcept nogil:
    """Cut some words in two, working backwards in place, and return the new count."""
    cdef Py_ssize_t word, total = count
    cdef uint32_t start, stop, cut
    for word in range(count):
        start = tokens.starts[word]
        total += _last_piece(tokens.text, start, tokens.stops[word], quirks) != start

    cdef Py_ssize_t token = total
    for word in reversed(range(count)):
        start, stop = tokens.starts[word], tokens.stops[word]
        cut = _last_piece(tokens.text, start, stop, quirks)
        token -= 1
        tokens.starts[token], tokens.stops[token] = cut, stop
        if cut != start:
            token -= 1
            tokens.starts[token], tokens.stops[token] = start, cut
    return total


cdef inline uint32_t _last_piece(const uint8_t* text, uint32_t start, uint32_t stop, int quirks) \
        noexcept nogil:
    if quirks & DETACHES_EDGES:  # As chrF++ does: the final mark goes first, else the leading one.
        return stop - 1 if is_punctuation(text[stop - 1]) else start + is_punctuation(text[start])
    # Tercom asks for a space after `'s`, before it has put any around full stops and commas.
    cdef uint8_t after = text[stop]
    cdef bint is_spaced = after in b" \n" or is_punctuation(after) and not is_point(after)
    if is_spaced and stop - start > 2 and memcmp(text + stop - 2, b"'s", 2) == 0:
        return stop - 2
    return start


cdef inline Py_ssize_t delete_marks(Tokens tokens, Py_ssize_t count) noexcept nogil:
    """Close up each token over Tercom's punctuation, and return how many are not left empty."""
    cdef Py_ssize_t word, kept = 0
    cdef uint32_t index, start, stop
    for word in range(count):
        start = stop = tokens.starts[word]
        for index in range(start, tokens.stops[word]):
            tokens.text[stop] = tokens.text[index]
            stop += tokens.text[index] not in b'.,?:;!"()'
        tokens.starts[kept], tokens.stops[kept] = start, stop
        kept += stop > start
    return kept
