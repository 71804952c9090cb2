"""What the benchmarks share: one thread each, seeds that nothing was tuned on, and saved tables."""

import os
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS"):
    os.environ[variable] = "1"

import pandas as pd
from joblib import Parallel, delayed

FIRST_SEED = 60_000
RESULTS = Path(__file__).parent / "results"


def repeat(trial, runs):
    """The mean and standard error of each figure that `trial(seed)` returns."""
    table = pd.DataFrame(Parallel(-1)(delayed(trial)(FIRST_SEED + run) for run in range(runs))).astype(float)
    return {"runs": runs} | table.mean().to_dict() | table.sem().add_suffix("_se").to_dict()


def timed(work, *arguments):
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


def _with_peak(work, arguments):
    figures = work(*arguments)
    peak = max(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return figures | {"peak_gb": peak / 1e6}


def in_fresh_process(work, *arguments):
    """The figures that `work` returns, and the peak memory of a process that did nothing else."""
    with ProcessPoolExecutor(1, get_context("forkserver")) as fresh:
        return fresh.submit(_with_peak, work, arguments).result()


def save(name, case, figures):
    """Put one row into results/NAME.csv, in place of any earlier row for that case."""
    path = RESULTS / f"{name}.csv"
    rows = pd.read_csv(path, index_col="case").to_dict("index") if path.exists() else {}
    rows[case] = figures
    RESULTS.mkdir(exist_ok=True)
    pd.DataFrame.from_dict(rows, orient="index").to_csv(path, index_label="case", float_format="%.4g")
    print(name, "|", case, "|", *(f"{key}={value:.3g}" for key, value in figures.items()), flush=True)


def run_parts(*parts):
    """Run the parts that the command line names, or all."""
    named = {part.__name__: part for part in parts}
    for name in sys.argv[1:] or named:
        named[name]()
