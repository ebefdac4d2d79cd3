"""How two sequences of ids line up: common subsequences, and edits. One algorithm a module.

As in `counting`, each is a Scratch that does not know which metric is asking.
"""
