"""The metrics' kernels: what each counts in a row, and its formula on those statistics.

Each is a Kernel, which the driver runs. ``overlap`` counts for ROUGE and for its drop-ins, which
differ in the formula. A new metric's kernel goes here.
"""
