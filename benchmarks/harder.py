"""Cases that no default was tuned on. Arguments pick the parts to run."""

import sys
import warnings

from common import repeat, save

# isort: split
import networkx as nx
import numpy as np
import pandas as pd

from causal_nb import CoOL, DeepVASE, Epistasis
from causal_nb.data.genotype_twins import cross
from causal_nb.deepvase.metrics import score_graph
from causal_nb.deepvase.simulate import SHAPES, simulate_graph

warnings.simplefilter("ignore", UserWarning)


def hubs(seed):
    rng, truth, columns = np.random.default_rng(seed), nx.DiGraph(), {}
    truth.add_edges_from(map(sorted, nx.barabasi_albert_graph(30, 2, seed).edges))
    for j in range(30):
        terms = (list(SHAPES.values())[rng.integers(len(SHAPES))](columns[k]) for k in truth.pred[j])
        total = sum(term / term.std() * rng.uniform(0.5, 1.2) for term in terms) + rng.normal(size=1000)
        columns[j] = (total - total.mean()) / total.std()
    return pd.DataFrame(columns).sample(frac=1, axis=1, random_state=seed), truth


def dense(seed):
    simulation = simulate_graph(p=30, edges=105, seed=seed)
    return simulation.table, simulation.truth


def hidden(seed):
    """The three variables with most children are not recorded."""
    simulation = simulate_graph(p=33, edges=50, seed=seed)
    gone = sorted(simulation.truth, key=simulation.truth.out_degree)[-3:]
    return simulation.table.drop(columns=gone), simulation.truth.subgraph(set(simulation.truth) - set(gone))


def graphs(runs=10):
    for case, simulate in {"hubs": hubs, "105 arrows": dense, "three hidden causes": hidden}.items():

        def trial(seed, simulate=simulate):
            table, truth = simulate(seed)
            return vars(score_graph(DeepVASE().fit(table).edges_, truth))

        save("deepvase_graphs", f"30 variables, {case}", repeat(trial, runs))


def rare_alleles(runs=200):
    def trial(seed):
        rng = np.random.default_rng(seed)
        genotypes = rng.binomial(2, np.geomspace(0.001, 0.05, 1000), (2000, 1000)).astype(np.int8)
        return {"any_false": Epistasis().fit(genotypes, rng.lognormal(size=2000)).terms_.significant.any()}

    save("epistasis_null", "no effect, rare alleles and a skewed trait", repeat(trial, runs))


def strong_linkage(runs=200):
    """Diploids from a few founder haplotypes, with five untyped additive causes."""

    def trial(seed):
        rng = np.random.default_rng(seed)
        founders = rng.random((4, 1200)) < 0.5
        origins = [(2 * cross(1500, 1200, rng).dosages() + cross(1500, 1200, rng).dosages()).astype(int) for _ in "ab"]
        genotypes, causal = (
            sum(founders[origin, np.arange(1200)].astype(np.int8) for origin in origins),
            rng.choice(1200, 5),
        )
        trait = genotypes[:, causal] @ rng.uniform(0.5, 1, 5) + rng.normal(size=1500)
        terms = Epistasis().fit(np.delete(genotypes, causal, axis=1), trait).terms_
        return {"any_false": len(terms.query("significant and kind == 'interaction'")) > 0}

    save("epistasis_null", "an interaction, for untyped causes in four-founder diploids", repeat(trial, runs))


def rare_outcomes(runs=200):
    def trial(seed):
        rng = np.random.default_rng(seed)
        exposures = pd.DataFrame(rng.random((10_000, 10)) < np.geomspace(0.02, 0.5, 10)).add_prefix("x")
        return {"false_rule": CoOL().fit(exposures, rng.random(10_000) < 0.005).rules_.confirmed.any()}

    save("cool_accuracy", "null, 0.5% events, n = 10,000", repeat(trial, runs))


if __name__ == "__main__":
    for part in (rare_outcomes, rare_alleles, strong_linkage, graphs):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
