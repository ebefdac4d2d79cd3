from rapidgram._kernels.scoring.bleu cimport BleuCounter


cdef BleuCounter counter_for(orders)
cdef list reference_tokens(references, hypothesis, Py_ssize_t row)
cdef object tokens_of(segment)
