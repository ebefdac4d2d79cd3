"""What every kernel is built from: machine words, records, growing memory, a hash table.

Nothing here knows what a metric is.
"""
