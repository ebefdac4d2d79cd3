"""The kinds of statistic, by what a corpus makes of its rows' values."""

COUNT = "count"  # their sum, which like each of them is a whole number
FRACTION = "fraction"  # their sum
MEAN = "mean"  # their mean

# A total holds the last two as int(value * 2**FIXED_POINT_BITS), because integer sums do not depend
# on how the rows were split or ordered. Every value of 2**-31 or more is held exactly.
FIXED_POINT_BITS = 84
