"""Every comparison with another package, in the order of the table."""

from benchmarks.cases import bleu_chrf, bulk, drop_ins, rouge, start_up

CASES = [*rouge.CASES, *bleu_chrf.CASES, *drop_ins.CASES, *bulk.CASES, *start_up.CASES]
