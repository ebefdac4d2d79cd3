"""The loops over rows, and the threads and memory that they run on.

A metric plugs in here by subclassing ``driver.Kernel``.
"""
