cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from rapidgram._kernels.base.scratch cimport Pulse
from rapidgram._kernels.base.segments cimport Segment

cdef enum AsciiRule:
    # How the splitter treats the ASCII bytes of a spelled text. Other bytes are parts of words.
    SPLIT_AT_SPACES
    SPLIT_AT_EACH_SPACE  # as `split(" ")` does
    KEEP_ALPHANUMERICS
    ISOLATE_PUNCTUATION  # mteval-v13a's rules

cdef enum CharRule:
    # How single characters are spelled.
    AS_THEY_ARE
    ISOLATE_TRAIT
    ISOLATE_ALL
    ISOLATE_BY_CATEGORY  # mteval-v14's international rules
    WORDS_ONLY
    ASCII_ONLY

cdef enum:
    # The most that `spell` writes for a character: four bytes of UTF-8 between two tabs.
    BYTES_PER_CHAR = 6


@cython.final
cdef class Tokenizer:
    cdef AsciiRule ascii_rule
    cdef CharRule char_rule
    cdef unsigned isolated_trait
    cdef unsigned spacing_traits  # a character with any of these is a space
    cdef bint folds_case
    cdef bint copies_ascii    # the character rule leaves ASCII to the splitter
    cdef int quirks
    cdef bint strips_end
    cdef bint heeds_ends      # cutting a text at whitespace can change its tokens
    cdef bint cuts_at_marks   # no token runs on past a punctuation mark
    cdef uint64_t[::1] spellings

    # Write the text as UTF-8, with a tab wherever the character rule ends a token, and return
    # the size. `target` needs room for BYTES_PER_CHAR a character, or one byte if ASCII text
    # is copied, and one word more.
    cdef Py_ssize_t spell(self, const Segment* text, uint8_t* target, Pulse pulse) except -1 nogil
    cdef uint64_t _spelling(self, uint32_t point) noexcept nogil


cdef inline bint stays_with_number(Py_ssize_t run_length, bint after_number) noexcept nogil:
    """Whether the last of a run of punctuation marks stays on the number that follows it.

    mteval's patterns consume two characters a match, so the run's parity decides.
    """
    return run_length % 2 == after_number
