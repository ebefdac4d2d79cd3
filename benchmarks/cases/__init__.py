"""Every comparison with another package, in the order of the table."""

from benchmarks.cases import (
    all_pairs,
    bleu_chrf,
    bulk,
    drop_ins,
    perl,
    rouge,
    start_up,
    ter_captions,
)

GROUPS = rouge, bleu_chrf, ter_captions, drop_ins, perl, all_pairs, bulk, start_up
CASES = [case for group in GROUPS for case in group.CASES]
