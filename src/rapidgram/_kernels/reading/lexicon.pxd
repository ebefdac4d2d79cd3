# A lexicon is an Interner that numbers the tokens of several encoders alike, and outlives them.

from libc.stdint cimport uint8_t, uint64_t

from rapidgram._kernels.base.bits cimport load_word
from rapidgram._kernels.base.interner cimport Interner, intern, look_up, make_key
from rapidgram._kernels.base.scratch cimport STEPS_PER_PROBE, beat
from rapidgram._kernels.base.segments cimport Id, Key
from rapidgram._kernels.reading.encoder cimport Encoder
from rapidgram._kernels.words.vocabulary cimport LONG_TAG, long_length


cdef inline Id translated(Interner lexicon, Encoder encoder, Py_ssize_t token, bint adds) \
        except? 0xFFFFFFFF nogil:
    """Return the lexicon's id for the encoder's. Those it lacks, and is not to get, share one."""
    cdef Key key = encoder.vocabulary.interner.keys[token]
    cdef Py_ssize_t offset = 0, length = long_length(key)
    cdef const uint8_t* letters
    # A long word's key is only a hash, so it is spelled out, eight bytes at a time.
    cdef Id found = _id_in(lexicon, make_key(0, key.high) if length else key, adds)
    while offset < length:
        letters = &encoder.splitter.spelled[encoder.vocabulary.first_spelled[token]]
        key.low = load_word(letters + min(offset, length - 8))
        key.high = <uint64_t>LONG_TAG << 56 | <uint64_t>1 << 32 | found
        found = _id_in(lexicon, key, adds)
        offset += 8
    beat(encoder.pulse, STEPS_PER_PROBE + length)
    return found


cdef inline Id _id_in(Interner lexicon, Key key, bint adds) except? 0xFFFFFFFF nogil:
    if not adds:
        return look_up(&lexicon.table, key)
    lexicon.reserve(1)
    return intern(&lexicon.table, key)
