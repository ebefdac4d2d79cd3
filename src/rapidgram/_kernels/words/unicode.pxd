# Character traits, from the table that tools/unicode_traits.py writes at build time.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

ctypedef fused Char:
    uint8_t
    uint16_t
    uint32_t


cdef extern from "unicode_traits.h" nogil:
    enum:
        # Two neighbours may change under NFC if the first has a FORWARD trait and the second
        # has its BACKWARD partner, which lies two bits lower.
        TRAIT_COMPOSES_BACKWARD
        TRAIT_REORDERS_BACKWARD
        TRAIT_NEVER_NFC
        TRAIT_FOLDS_BY_CONTEXT   # Σ, and the dot that lower-casing leaves of İ
        TRAIT_LOWERS_TO_SEVERAL  # İ
        TRAIT_WHITESPACE         # as str.split has it
        TRAIT_STARTS_WORD        # letters and numbers
        TRAIT_CONTINUES_WORD     # marks and joiners
        TRAIT_UPPER_CASE
        TRAIT_LOWER_CASE
        TRAIT_DIGIT

        # The rest are tables of `_unicode`: first for tokens,
        TRAIT_MEANINGLESS
        TRAIT_UNSPACED
        TRAIT_WORD_SEPARATOR
        TRAIT_WMT_CHINESE
        TRAIT_TERCOM_ASIAN
        TRAIT_TERCOM_ASIAN_MARK
        TRAIT_INVISIBLE
        TRAIT_FULL_WIDTH
        TRAIT_PUNCTUATION
        TRAIT_SYMBOL
        TRAIT_NUMBER
        # then for sentences.
        TRAIT_LINE_BREAK
        TRAIT_END_MARK
        TRAIT_CLOSER
        TRAIT_DOUBTFUL_MARK
        TRAIT_CONTINUER
        TRAIT_UNMARKED_SCRIPT

    enum:
        FLAT_POINTS   # A lower code point is its own index in the table.
        BLOCK_POINTS  # Higher ones share equal blocks of this size.

    const uint32_t TRAIT_TABLE[]
    const uint32_t TRAIT_BLOCK_STARTS[]

cdef enum:
    RUN = 16


cdef inline bint is_ascii_run(const Char* text) noexcept nogil:
    """Whether the next RUN characters are ASCII, as most are in a wide string of Latin text."""
    # Eight bytes at a time: a loop over the characters would be unrolled rather than vectorised.
    cdef uint64_t word = 0, all_bits = 0, lowest_bits = <uint64_t>-1 // <Char>-1
    cdef size_t offset
    for offset in range(RUN * sizeof(Char) // sizeof(word)):
        memcpy(&word, <const char*>text + offset * sizeof(word), sizeof(word))
        all_bits |= word
    return all_bits & ~(0x7F * lowest_bits) == 0


cdef inline unsigned traits(uint32_t point) noexcept nogil:
    if point < FLAT_POINTS:
        return TRAIT_TABLE[point]
    point -= FLAT_POINTS
    return TRAIT_TABLE[TRAIT_BLOCK_STARTS[point // BLOCK_POINTS] + point % BLOCK_POINTS]
