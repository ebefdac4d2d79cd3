"""The compiled kernels, in layers. Each imports only from those above it.

base      machine words, growing memory, a hash table
words     a text -> sentences -> tokens -> ids
reading   the caller's objects -> segments -> arrays of ids
counting  two arrays of ids -> the n-grams and skip-bigrams that they share
aligning  two arrays of ids -> common subsequences and edits
running   the loops over rows, on any number of threads
scoring   each metric's statistics and formula
grids     all the pairs of two collections
bulk      Self-BLEU and de-duplication
showing   tokens and matches as Python objects
"""
