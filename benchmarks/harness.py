"""Times lm-evaluation-harness's BLEU, chrF and TER on 1,000 rows, with their standard errors.

python -m benchmarks.harness                       # takes minutes
python -m rapidgram.compat -m benchmarks.harness
"""

import time

from lm_eval.api import metrics

from benchmarks.data import Data

RESAMPLES = 100  # What the harness takes for these three.

if __name__ == "__main__":
    rows = Data(held_out=False).pairs("sentence").head(1000)
    items = list(zip(rows.references, rows.predictions, strict=True))
    start = time.perf_counter()
    for metric in (metrics.bleu, metrics.chrf, metrics.ter):
        score, error = metric(items), metrics.stderr_for_metric(metric, RESAMPLES)(items)
        print(metric.__name__, score, error)
    print(f"{len(items)} rows in {time.perf_counter() - start:.2f} s")
