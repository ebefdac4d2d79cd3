"""Run the benchmarks and print their results as Markdown."""

import argparse
import json
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

# The peers and NumPy read these when they are first imported.
os.environ.update(RAYON_NUM_THREADS="1", OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")

import pytest

from benchmarks import publish, report
from benchmarks.data import Data

# For each group, the least number of rounds and the seconds to fill with more. The best counts.
ROUNDS = {"targets": (1, 0.25), "sweep": (3, 0.02), "thresholds": (5, 0.1), "scale": (1, 0)}
VECTORS = {"avx512f": "AVX-512", "avx2": "AVX2"}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    group = parser.add_mutually_exclusive_group()
    for name, purpose in [
        ("sweep", "our cost a token by length, script and option, in place of the comparisons"),
        ("thresholds", "our cost on either side of each choice of algorithm, likewise"),
        ("scale", "time, memory and Ctrl-C on huge inputs, in place of the comparisons (Linux)"),
    ]:
        group.add_argument(
            f"--{name}", dest="group", action="store_const", const=name, help=purpose
        )
    parser.set_defaults(group="targets")
    parser.add_argument("-k", default="", metavar="EXPRESSION", help="select by name, as in pytest")
    parser.add_argument("--held-out", action="store_true", help="use the rows kept out of tuning")
    parser.add_argument("--quick", action="store_true", help="one round each: a smoke test")
    parser.add_argument("--cpu-time", action="store_true", help="steadier on a busy machine")
    parser.add_argument("--publish", action="store_true", help="rewrite the docs' tables and chart")
    arguments = parser.parse_args()
    if arguments.publish and (arguments.k or arguments.quick or arguments.cpu_time):
        parser.error("--publish needs a whole run: leave out -k, --quick and --cpu-time")
    if arguments.publish and arguments.group == "thresholds":
        parser.error("the thresholds are not in the docs: leave out --publish")
    return arguments


def measure(arguments: argparse.Namespace) -> tuple[int, dict]:
    """pytest's exit status and pytest-benchmark's results."""
    rounds, seconds = (1, 0) if arguments.quick else ROUNDS[arguments.group]
    with TemporaryDirectory() as folder:
        results = Path(folder, "results.json")
        status = pytest.main(
            [
                str(Path(__file__).with_name(f"bench_{arguments.group}.py")),
                *("-q", "--tb=line", "--disable-warnings", "-p", "no:logging", "-k", arguments.k),
                *(["--passes=1"] if arguments.quick else []),
                *(["--held-out"] if arguments.held_out else []),
                *(["--benchmark-timer=time.process_time"] if arguments.cpu_time else []),
                f"--benchmark-min-rounds={rounds}",
                f"--benchmark-max-time={seconds}",
                f"--benchmark-json={results}",
                "--benchmark-quiet",
            ]
        )
        if not results.exists() or not results.stat().st_size:
            sys.exit(status or "nothing was measured")
        return status, json.loads(results.read_text(encoding="utf-8"))


def describe(machine: dict, data: str) -> str:
    cpu = machine["cpu"]
    vectors = next((f" with {VECTORS[x]}" for x in VECTORS if x in cpu.get("flags", ())), "")
    return (
        f"Data: {data}."
        f" Hardware: {cpu.get('brand_raw', machine['machine'])}{vectors}, {cpu['count']} cores,"
        f" {machine['system']}. {machine['python_implementation']} {machine['python_version']}."
    )


def main() -> int:
    arguments = parse_arguments()
    status, results = measure(arguments)
    records = [run["extra_info"] for run in results["benchmarks"] if run["extra_info"]]
    comparisons = report.compare(records) if arguments.group == "targets" else []
    tables = report.targets_table(comparisons) if comparisons else report.grids(records)
    is_generated = arguments.group in ("scale", "thresholds")
    data = "generated text" if is_generated else Data(arguments.held_out).describe()
    setting = describe(results["machine_info"], data)
    print(f"\n{tables}\n\n{setting}")

    if arguments.publish:
        if status:
            sys.exit("nothing was published, because some benchmarks failed")
        if comparisons:
            publish.comparisons(comparisons, setting)
        else:
            publish.excerpts(arguments.group, records)
    return status


if __name__ == "__main__":
    sys.exit(main())
