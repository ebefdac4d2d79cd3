"""Every comparison with another package, in the order of the table."""

from benchmarks.cases import bleu_chrf, bulk, drop_ins, perl, rouge, start_up

CASES = [
    case for module in (rouge, bleu_chrf, drop_ins, bulk, start_up, perl) for case in module.CASES
]
