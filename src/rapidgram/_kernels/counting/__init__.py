"""What two sequences of ids have in common, one algorithm a module.

Each is a Scratch with one method that matters. None knows which metric is asking.
"""
