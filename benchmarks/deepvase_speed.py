"""DeepVASE beside knockpy's DeepPINK, FLOP and PC, on one thread. Run it on a quiet machine."""

import sys

from common import FIRST_SEED, in_fresh_process, save, timed

# isort: split
import pandas as pd
import peers

from causal_nb import DeepVASE
from causal_nb.data.cohorts import load_cohort
from causal_nb.deepvase.metrics import score_graph
from causal_nb.deepvase.simulate import KINDS, simulate_graph, simulate_paper


def ours(table, target=None):
    return DeepVASE().fit(table, target).edges_


def deeppink_loop(table, targets=3):
    """Seconds for DeepPINK on every column in turn, scaled up from the first few."""
    from knockpy import KnockoffFilter

    x = peers.numeric(table)

    def one(j):
        others = [k for k in range(x.shape[1]) if k != j]
        KnockoffFilter(ksampler="gaussian", fstat="deeppink").forward(X=x[:, others], y=x[:, j], fdr=0.05)

    one(0)  # warm up, as DeepVASE is
    return sum(timed(one, j)[0] for j in range(targets)) / targets * x.shape[1]


def graphs():
    for kind in KINDS:
        rows = []
        for seed in range(FIRST_SEED, FIRST_SEED + 3):
            simulation, row = simulate_graph(kind=kind, seed=seed), {}
            for name, method in (("ours", ours), ("flop", peers.flop), ("pc", peers.pc)):
                row[f"{name}_seconds"], edges = timed(method, simulation.table)
                row[f"{name}_arrow_f1"] = score_graph(edges, simulation.truth).arrow_f1
            rows.append(row)
        figures = pd.DataFrame(rows).mean().to_dict()
        save("deepvase_speed", f"50 variables, {kind}", figures | {"deeppink_seconds": deeppink_loop(simulation.table)})


def brca():
    genes = load_cohort("brca", "real").table.drop(columns="PAM50")
    save(
        "deepvase_speed",
        "502 BRCA genes",
        {"ours_seconds": timed(ours, genes)[0], "deeppink_seconds": deeppink_loop(genes)},
    )


def measured(table, target):
    ours(table.iloc[:200, -5:])
    return {"seconds": timed(ours, table, target)[0]}


def sizes():
    cases = {"one target, p = 3,000, n = 1,000": (simulate_paper(1000, 3000, seed=FIRST_SEED).table, "y")}
    for n in (1000, 10_000, 100_000):
        cases[f"all pairs, p = 20, n = {n:,}"] = (simulate_graph(n, 20, 30, seed=FIRST_SEED).table, None)
    for case, arguments in cases.items():
        save("deepvase_sizes", case, in_fresh_process(measured, *arguments))


if __name__ == "__main__":
    ours(simulate_graph(200, 8, 10, "clinical").table)  # load the compiled kernels
    for part in (graphs, brca, sizes):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
