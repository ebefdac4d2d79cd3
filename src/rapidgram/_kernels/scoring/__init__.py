"""The metrics' kernels: what each counts in a row, and its formula on those statistics."""
