"""Cases beyond the papers' own simulations. Arguments pick the parts to run."""

import warnings
from functools import partial

from common import repeat, run_parts, save

# isort: split
import networkx as nx
import numpy as np
import pandas as pd
from scipy.special import expit
from scipy.stats import zscore

from causal_nb import CoOL, DeepVASE, Epistasis
from causal_nb.data.genotype_twins import cross
from causal_nb.deepvase.metrics import score_graph
from causal_nb.deepvase.simulate import simulate_graph

warnings.simplefilter("ignore", UserWarning)


def random_graph(seed, **settings):
    simulation = simulate_graph(seed=seed, **{"p": 30, "edges": 45} | settings)
    return simulation.table, simulation.truth


def hubs(seed):
    return random_graph(seed, links=nx.barabasi_albert_graph(30, 2, seed))


def counts(seed):
    """A cascade of 30 genes, each a negative binomial count that follows the logarithm of the last."""
    rng, columns, level = np.random.default_rng(seed), {}, np.zeros(1000)
    for j in range(30):
        columns[j] = rng.negative_binomial(5, 5 / (5 + np.exp(4 + rng.uniform(0.2, 0.5) * level)))
        level = rng.choice([-1, 1]) * zscore(np.log1p(columns[j]))
    return pd.DataFrame(columns), nx.path_graph(30, nx.DiGraph)


def traits(seed, regulated=False):
    """Eight traits, each a weak sum of 20 among 30 genes; the first gene may drive the others."""
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(38, 600))
    x[1:30] += regulated * rng.uniform(0.6, 1.1, (29, 1)) * x[0]
    truth = nx.DiGraph((0, j) for j in range(1, 30) if regulated)
    for j in range(30, 38):
        causes = 1 + rng.choice(29, 20, replace=False)
        x[j] += 0.8 * zscore(zscore(x[causes], axis=1).sum(axis=0))
        truth.add_edges_from((k, j) for k in causes.tolist())
    return pd.DataFrame(x.T), truth


def hidden(seed):
    """The three variables with most children are not recorded."""
    table, truth = random_graph(seed, p=33, edges=50)
    gone = sorted(truth, key=truth.out_degree)[-3:]
    return table.drop(columns=gone), truth.subgraph(set(truth) - set(gone))


def batches(seed):
    """Six unrecorded batches shift every column."""
    (table, truth), rng = random_graph(seed, n=2000, p=8, edges=10), np.random.default_rng(seed)
    return table + rng.normal(0, 4, (6, 8))[rng.integers(6, size=2000)], truth


def score_all(name, cases, runs):
    for case, simulate in cases.items():

        def trial(seed, simulate=simulate):
            table, truth = simulate(seed)
            return vars(score_graph(DeepVASE().fit(table).edges_, truth))

        save(name, case, repeat(trial, runs))


def graphs(runs=50):
    cases = {"hubs": hubs, "105 arrows": partial(random_graph, edges=105)}
    for kind, noise in (("linear", "skewed"), ("linear", "growing"), ("additive", "growing"), ("additive", "heavy")):
        cases[f"{kind}, {noise} noise"] = partial(random_graph, kind=kind, noise=noise)
    cases |= {f"{kind}, 200 rows": partial(random_graph, kind=kind, n=200) for kind in ("product", "clinical")}
    cases["clinical, 15 variables, 10,000 rows"] = partial(random_graph, kind="clinical", n=10_000, p=15, edges=22)
    cases |= {"three hidden causes": hidden, "8 variables in hidden batches": batches}
    score_all("deepvase_harder", cases, runs)


def structures(runs=50):
    lines = partial(random_graph, kind="linear")
    band = nx.Graph((j, j + step) for j in range(28) for step in (1, 2))
    cases = {
        "chain": partial(lines, links=nx.path_graph(30)),
        "chain, heavy noise": partial(lines, links=nx.path_graph(30), noise="heavy"),
        "chain, skewed noise": partial(lines, links=nx.path_graph(30), noise="skewed"),
        "chain of counts": counts,
        "star": partial(lines, links=nx.star_graph(29)),
        "120 weak arrows, 500 rows": partial(lines, edges=120, n=500, strength=(0.05, 0.4), signs=[1]),
        "traits of independent genes": traits,
        "traits of one regulator's genes": partial(traits, regulated=True),
        "chain of triangles": partial(lines, links=band, signs=[1]),
        "6 variables, 6 arrows": partial(lines, p=6, edges=6, n=500),
    }
    score_all("deepvase_structures", cases, runs)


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
    run_parts(rare_outcomes, rare_events, rare_alleles, strong_linkage, graphs, structures)
