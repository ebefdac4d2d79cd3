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

#: By the name of their table in the docs.
GROUPS = {
    module.__name__.rpartition(".")[2]: module.CASES
    for module in (rouge, bleu_chrf, ter_captions, drop_ins, perl, all_pairs, bulk, start_up)
}
CASES = [case for cases in GROUPS.values() for case in cases]
