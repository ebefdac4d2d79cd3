"""The n-grams and skip-bigrams that two sequences of ids share.

Each `.pyx` is a Scratch with one method that matters, and each `.pxd` without one has inner loops
for them. None knows which metric is asking.
"""
