"""One table of causal_nb beside its peers: same data, one thread, one after the other. Run it on a quiet machine."""

import argparse
import warnings
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from importlib import import_module, metadata
from io import StringIO

from common import RESULTS, in_fresh_process, timed

# isort: split
import pandas as pd
from case import Timed
from tqdm import tqdm

METHODS = ("DeepVASE", "CoOL", "Epistasis", "D2CL")
WARM_UP = 5  # seconds; a first run shorter than this is thrown away, as it loads libraries and kernels


def cases_of(method):
    return import_module(f"versus_{method.lower()}").CASES


@cache
def version_of(module):
    names = metadata.packages_distributions().get(module.partition(".")[0])
    return metadata.version(names[0]) if names else ""


def one_tool(method, case, tool, inputs):
    """Runs in a process of its own, so that the peak memory is this tool's."""
    tool = cases_of(method)[case].tools[tool]

    def once(data):
        seconds, answer = timed(tool.work, data)
        return seconds, answer if isinstance(answer, Timed) else Timed(seconds, answer)

    with warnings.catch_warnings(action="ignore"), redirect_stdout(StringIO()), redirect_stderr(StringIO()):
        import_module(tool.module)
        seconds, first = once(inputs[0])
        kept = [first] * (seconds > WARM_UP)
        return {"runs": kept + [once(data)[1] for data in inputs[len(kept) :]]}


def rows_of(method, number, quick):
    case = cases_of(method)[number]
    tools = [(k, tool) for k, tool in enumerate(case.tools) if tool.quick or not quick]
    if len(tools) < 2:
        return
    inputs = [case.make(run) for run in range(1 if quick else case.runs)]
    for k, tool in tools:
        result = in_fresh_process(one_tool, method, number, k, inputs)
        runs = result["runs"]
        scores = pd.DataFrame([case.score(d, run.answer) for d, run in zip(inputs, runs, strict=True)])
        yield {
            "method": method, "case": case.name, "measure": case.measure, "runs": len(runs), "tool": tool.name,
            "version": runs[0].version or version_of(tool.module),
            **scores.reindex(columns=["accuracy", "false"]).astype(float).mean(),
            "seconds": sum(run.seconds for run in runs) / len(runs), "peak_gb": result["peak_gb"],
        }  # fmt: skip


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=METHODS, nargs="+", default=METHODS)
    parser.add_argument("--quick", action="store_true", help="one run of each, without the slowest; saves nothing")
    options = parser.parse_args()
    jobs = [(method, number) for method in options.only for number in range(len(cases_of(method)))]
    table = pd.DataFrame([row for job in tqdm(jobs, unit="case") for row in rows_of(*job, options.quick)])
    table["ratio"] = table.seconds / table.groupby("case").seconds.transform("first")
    shown = table.set_index(["case", "measure", "tool"]).drop(columns="method")
    print(shown.to_string(float_format="{:.3g}".format, na_rep=""))
    if not options.quick:
        path = RESULTS / "peers.csv"
        if path.exists():
            table = pd.concat([pd.read_csv(path, dtype={"version": str}).query("method not in @options.only"), table])
        table.to_csv(path, index=False, float_format="%.7g")


if __name__ == "__main__":
    main()
