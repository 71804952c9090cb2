"""Cases that no default was tuned on. Arguments pick the parts to run."""

import warnings
from functools import partial

from common import repeat, run_parts, save

# isort: split
import networkx as nx
import numpy as np
import pandas as pd
from scipy.special import expit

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


def random_graph(seed, **settings):
    simulation = simulate_graph(seed=seed, **{"p": 30, "edges": 45} | settings)
    return simulation.table, simulation.truth


def hidden(seed):
    """The three variables with most children are not recorded."""
    table, truth = random_graph(seed, p=33, edges=50)
    gone = sorted(truth, key=truth.out_degree)[-3:]
    return table.drop(columns=gone), truth.subgraph(set(truth) - set(gone))


def batches(seed):
    """Six unrecorded batches shift every column."""
    (table, truth), rng = random_graph(seed, n=2000, p=8, edges=10), np.random.default_rng(seed)
    return table + rng.normal(0, 4, (6, 8))[rng.integers(6, size=2000)], truth


def graphs(runs=50):
    cases = {"hubs": hubs, "105 arrows": partial(random_graph, edges=105)}
    for kind, noise in (("linear", "skewed"), ("linear", "growing"), ("additive", "growing"), ("additive", "heavy")):
        cases[f"{kind}, {noise} noise"] = partial(random_graph, kind=kind, noise=noise)
    cases |= {f"{kind}, 200 rows": partial(random_graph, kind=kind, n=200) for kind in ("product", "clinical")}
    for case, simulate in (cases | {"three hidden causes": hidden, "8 variables in hidden batches": batches}).items():

        def trial(seed, simulate=simulate):
            table, truth = simulate(seed)
            return vars(score_graph(DeepVASE().fit(table).edges_, truth))

        save("deepvase_harder", case, repeat(trial, runs))


def rare_events(runs=200):
    """Two of 30 correlated, skewed columns raise the risk of an outcome that about 2% of 3,000 people have."""

    def trial(seed):
        rng = np.random.default_rng(seed)
        z = (rng.normal(size=(3000, 30)) + rng.normal(size=(3000, 1))) / np.sqrt(2)
        table = pd.DataFrame(np.exp(z)).assign(y=rng.random(3000) < expit(0.8 * (z[:, 0] + z[:, 1]) - 4.7))
        return vars(score_graph(DeepVASE().fit(table, "y").edges_, nx.DiGraph([(0, "y"), (1, "y")]), "y"))

    save("deepvase_targets", "2 causes of a 2% outcome, n = 3,000, p = 30", repeat(trial, runs))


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
    run_parts(rare_outcomes, rare_events, rare_alleles, strong_linkage, graphs)
