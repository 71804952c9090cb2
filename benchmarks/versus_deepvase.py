"""DeepVASE beside tools that find graphs, and tools that select the causes of one outcome."""

from dataclasses import replace
from functools import partial

from common import FIRST_SEED, timed

# isort: split
import graph_peers
import numpy as np
import pandas as pd
import selection_peers
from case import Case, Timed, Tool

import causal_nb
from causal_nb.data.cohorts import load_cohort
from causal_nb.deepvase.metrics import score_graph
from causal_nb.deepvase.simulate import Simulation, plant_outcome, simulate_graph, simulate_paper


def ours(target=None):
    return Tool("DeepVASE", "causal_nb.deepvase.estimator", lambda s: causal_nb.DeepVASE().fit(s.table, target).edges_)


def for_graphs(name, module, find, quick=True):
    return Tool(name, module, lambda simulation: find(simulation.table), quick)


def for_outcome(name, module, select):
    def work(simulation):
        x = graph_peers.numeric(simulation.table)
        chosen = simulation.table.columns[np.flatnonzero(select(x[:, :-1], x[:, -1]))]
        return pd.DataFrame({"source": chosen, "target": "y", "directed": False})

    return Tool(name, module, work)


def deeppink_loop(simulation, targets=3):
    """Seconds for DeepPINK on every column in turn, scaled up from three after a first."""
    x = graph_peers.numeric(simulation.table)
    runs = [timed(selection_peers.knockpy_filter, "deeppink", np.delete(x, j, 1), x[:, j]) for j in range(targets + 1)]
    return Timed(np.mean([seconds for seconds, _ in runs[1:]]) * x.shape[1])


def score(measure, simulation, edges):
    if edges is None or simulation.truth is None:
        return {}
    figures = score_graph(edges, simulation.truth)
    return {"accuracy": getattr(figures, measure), "false": figures.false_links}


def graph_case(name, tools, runs=3, **settings):
    def make(run):
        return simulate_graph(seed=FIRST_SEED + run, **settings)

    return Case(name, "arrow F1", make, partial(score, "arrow_f1"), [ours(), *tools], runs)


def outcome_case(name, p, **settings):
    def make(run):
        inputs = simulate_paper(p=p, seed=FIRST_SEED + run).table.drop(columns="y")
        return plant_outcome(inputs, seed=FIRST_SEED + run, **settings)

    return Case(name, "link F1", make, partial(score, "link_f1"), [ours("y"), *SELECTORS])


def brca(run):
    return Simulation(load_cohort("brca", "real").table.drop(columns="PAM50"), None)


FLOP = for_graphs("FLOP", "flopsearch", graph_peers.flop)
BOSS = for_graphs("causal-learn BOSS", "causallearn.search.PermutationBased.BOSS", graph_peers.boss)
PC = for_graphs("causal-learn PC", "causallearn.search.ConstraintBased.PC", graph_peers.pc)
DAGMA = for_graphs("DAGMA, linear", "dagma.linear", graph_peers.dagma_linear)
LINGAM = for_graphs("lingam DirectLiNGAM", "lingam", graph_peers.direct_lingam)
NONLINEAR = [
    for_graphs("lingam CAM-UV", "lingam", graph_peers.cam_uv),
    for_graphs("lingam RESIT", "lingam", graph_peers.resit),
]
NETWORKS = for_graphs("DAGMA, networks", "dagma.nonlinear", graph_peers.dagma_mlp, quick=False)
SELECTORS = [
    for_outcome("knockpy lasso", "knockpy", partial(selection_peers.knockpy_filter, "lasso")),
    for_outcome("knockpy DeepPINK", "knockpy", partial(selection_peers.knockpy_filter, "deeppink")),
    for_outcome("hidimstat desparsified lasso", "hidimstat", selection_peers.desparsified_lasso),
    for_outcome("hidimstat CFI", "hidimstat", selection_peers.conditional_importance),
]
LOOP = Tool("knockpy DeepPINK, each column", "knockpy", deeppink_loop)
CASES = [
    graph_case("Linear graph, 50 variables", [FLOP, BOSS, PC, DAGMA], kind="linear"),
    graph_case("Linear graph, skewed noise", [FLOP, LINGAM], kind="linear", noise="skewed"),
    graph_case("Additive graph", [FLOP, BOSS, PC, DAGMA, LOOP], kind="additive"),
    graph_case("Graph with products", [FLOP, BOSS, PC], kind="product"),
    graph_case("Clinical graph", [FLOP, BOSS, PC, DAGMA], kind="clinical"),
    graph_case("Additive graph, 10 variables", NONLINEAR, 5, p=10, edges=15),
    graph_case("One such graph", [NETWORKS], 1, p=10, edges=15),
    outcome_case("One target: 10 causes of mixed shapes among 100", 100),
    outcome_case("One target: 30 lines among 200", 200, shapes=["line"] * 30, r2=0.7),
    Case("All pairs of 502 BRCA genes", "", brca, partial(score, ""), [ours(), replace(LOOP, quick=False)], 1),
]
