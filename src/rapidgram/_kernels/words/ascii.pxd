# Classes of bytes. They use `|` and `&` because a short-circuit would stop a loop from vectorising.

from libc.stdint cimport uint8_t


cdef inline bint in_range(uint8_t byte, uint8_t first, uint8_t last) noexcept nogil:
    return <uint8_t>(byte - first) <= <uint8_t>(last - first)


cdef inline bint is_space(uint8_t byte) noexcept nogil:
    return in_range(byte, 0x09, 0x0D) | in_range(byte, 0x1C, 0x20)


cdef inline bint is_digit(uint8_t byte) noexcept nogil:
    return in_range(byte, c"0", c"9")


cdef inline bint is_point(uint8_t byte) noexcept nogil:
    return (byte == c".") | (byte == c",")


cdef inline bint is_word_byte(uint8_t byte) noexcept nogil:
    return is_digit(byte) | in_range(byte | 0x20, c"a", c"z") | (byte >= 0x80)


cdef inline bint is_punctuation(uint8_t byte) noexcept nogil:
    return in_range(byte, c"!", c"~") & (not is_word_byte(byte))
