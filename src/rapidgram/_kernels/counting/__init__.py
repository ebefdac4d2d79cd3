"""The n-grams and skip-bigrams that two sequences of ids share.

An algorithm is a Scratch, which does not know which metric is asking. A `.pxd` with no `.pyx` has
inner loops for one. `frequencies` alone keeps counts from row to row.
"""
