"""Quick, seeded versions of the error rates and powers that benchmarks/ measures at length."""

import warnings

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from causal_nb import DeepVASE
from causal_nb.data.cohorts import load_cohort
from causal_nb.deepvase.metrics import score_graph
from causal_nb.deepvase.simulate import plant_outcome, simulate_graph, simulate_paper
from causal_nb.deepvase.stability import shuffled_control


def mean_scores(simulations, target=None):
    scores = [score_graph(DeepVASE().fit(s.table, target).edges_, s.truth, target) for s in simulations]
    return pd.DataFrame(scores).mean()


def pairs(edges):
    return {frozenset(pair) for pair in zip(edges.source, edges.target, strict=True)}


@pytest.mark.parametrize("nonlinearity", [1.0, 0.5])
def test_cubic_model(nonlinearity):
    scores = mean_scores([simulate_paper(600, 100, nonlinearity=nonlinearity, seed=s) for s in range(4)], "y")
    assert scores.power >= 0.95 and scores.false_links <= 0.05 and scores.wrong_arrows <= 0.5


def test_mixed_shapes():
    inputs = pd.DataFrame(np.random.default_rng(0).normal(size=(1000, 100)))
    scores = mean_scores([plant_outcome(inputs, seed=s) for s in range(5)], "y")
    assert scores.power >= 0.85 and scores.false_links <= 0.08


@pytest.mark.parametrize(("kind", "least"), [("linear", 0.8), ("additive", 0.95), ("product", 0.8), ("clinical", 0.88)])
def test_whole_graphs(kind, least):
    scores = mean_scores([simulate_graph(p=20, edges=30, kind=kind, seed=s) for s in range(3)])
    assert scores.arrow_f1 >= least and scores.false_links <= 0.06
    assert scores.wrong_arrows <= 0.05 * (scores.right_arrows + scores.wrong_arrows)


@pytest.mark.parametrize("target", ["skewed", "zeros", "rare", "site", None])
def test_noise_gives_no_link(target):
    rng = np.random.default_rng(1)
    table = pd.DataFrame(rng.exponential(size=(150, 4)) ** 3 * (rng.random((150, 4)) < 0.3))
    table["skewed"], table["zeros"] = rng.lognormal(0, 2, 150), np.maximum(rng.normal(-1, 1, 150), 0)
    table["rare"], table["site"] = rng.random(150) < 0.06, rng.choice(list("ABCD"), 150, p=[0.6, 0.3, 0.06, 0.04])
    assert np.count_nonzero(shuffled_control(DeepVASE(), table, target, runs=60)) <= 6


@pytest.mark.parametrize("noise", ["gaussian", "uniform", "skewed", "heavy", "growing"])
def test_straight_lines_get_no_wrong_arrow(noise):
    simulations = [simulate_graph(500, 2, 1, "linear", noise, seed) for seed in range(30)]
    scores = mean_scores(simulations)
    assert scores.power == 1 and scores.wrong_arrows <= 0.07
    assert noise != "gaussian" or scores.undecided >= 0.9


def test_a_bystander_of_many_weak_causes_is_seldom_reported():
    false = found = 0
    for seed in range(8):
        rng = np.random.default_rng(seed)
        x, shared = rng.normal(size=(600, 200)), rng.normal(size=600)
        x[:, 2:] += 0.3 * shared[:, None]
        x[:, 0] += 2 * shared  # like the sum of the weak causes, and no cause itself
        y = 0.35 * x[:, 1] + 0.01 * x[:, 2:].sum(axis=1) + rng.normal(size=600)
        edges = DeepVASE().fit(pd.DataFrame(x).assign(y=y), "y").edges_
        linked = {*edges.source, *edges.target}
        false, found = false + (0 in linked), found + (1 in linked)
    assert false <= 3 and found == 8  # against its rivals alone, the bystander passes every time


@pytest.mark.parametrize("noise", ["gaussian", "heavy"])
def test_a_chain_gets_its_links_and_no_wrong_arrow(noise):
    scores = mean_scores(
        [simulate_graph(links=nx.path_graph(50), kind="linear", noise=noise, seed=s) for s in range(3)]
    )
    assert scores.power == 1 and scores.false_links <= 0.03 and scores.wrong_arrows <= 0.5


def test_outliers_that_look_like_a_product_direct_no_chain():
    chains = [simulate_graph(links=nx.path_graph(30), kind="linear", noise="heavy", seed=s) for s in (36, 40, 58)]
    assert mean_scores(chains).wrong_arrows == 0  # in these, least squares finds a product


def test_a_collider_directs_the_chain_below_it():
    links = nx.Graph([(0, 2), *((j, j + 1) for j in range(1, 20))])
    scores = mean_scores([simulate_graph(links=links, kind="linear", seed=s) for s in range(3)])
    assert scores.right_arrows >= 17 and scores.wrong_arrows == 0


@pytest.mark.parametrize("fdr", [0.05, 1e-30])  # the q-value of a link that is not reported must hold too
@pytest.mark.parametrize("target", [None, 0])
def test_sums_of_the_same_weak_causes_are_not_linked(target, fdr):
    false = found = 0
    for seed in range(10):
        x = np.random.default_rng(seed).normal(size=(19, 300))
        x[:3] += 0.17 * x[4:].sum(axis=0)
        x[0] += 0.6 * x[3]
        links = pairs(DeepVASE(fdr=fdr).fit(x.T, target).associations_.query("q_value <= 0.05"))
        false, found = false + len(links & {frozenset([0, 1]), frozenset([0, 2])}), found + (frozenset([0, 3]) in links)
    assert false <= 2 and found == 10  # without the crowd, a quarter to a half are reported


def test_a_regulator_keeps_its_targets():
    scores = mean_scores([simulate_graph(600, links=nx.star_graph(39), kind="linear", seed=s) for s in range(2)])
    assert scores.power >= 0.9 and scores.false_links <= 0.05


def test_a_gappy_mediator_invents_no_link():
    false = found = 0
    for seed in range(20):
        rng = np.random.default_rng(seed)
        a, e1, e2 = rng.normal(size=(3, 600))
        middle = np.where(rng.random(600) < 0.4, np.nan, a + e1)
        table = pd.DataFrame({"a": a, "m": middle, "b": a + e1 + e2})
        for links in (pairs(DeepVASE().fit(table).edges_), pairs(DeepVASE().fit(table, "b").edges_)):
            false += frozenset("ab") in links
            found += frozenset("mb") in links
    assert false <= 3 and found == 40


def test_intervals_cover_and_shapes_are_named():
    covered, named = [], []
    for seed in range(40):
        rng = np.random.default_rng(seed)
        a, b, e = rng.normal(size=(3, 400))
        b = 0.6 * a + 0.8 * b
        table = pd.DataFrame({"a": 5 * a, "b": b, "y": 100 * (a + np.tanh(2 * b) + 0.7 * e)})
        edges = DeepVASE().fit(table, "y").edges_.set_index("source")
        for name, change, shape in (
            ("a", np.diff(np.quantile(a, [0.25, 0.75])), "linear"),
            ("b", np.diff(np.tanh(2 * np.quantile(b, [0.25, 0.75]))), "nonlinear"),
        ):
            covered.append(edges.effect_low[name] <= 100 * change[0] <= edges.effect_high[name])
            named.append(edges["shape"][name] == shape)
    assert 0.87 <= np.mean(covered) < 1 and np.mean(named) >= 0.9


def test_shuffled_bmi(real_data):
    table = load_cohort("microbiome", "real").table
    with warnings.catch_warnings(action="error", category=UserWarning):  # its copied columns are no news in each run
        assert np.count_nonzero(shuffled_control(DeepVASE(), table, "BMI", runs=20)) <= 2


def test_outcomes_planted_on_genes(real_data):
    genes = load_cohort("brca", "real").table.drop(columns="PAM50")
    scores = mean_scores([plant_outcome(genes, seed=s) for s in range(3)], "y")
    assert scores.power >= 0.85 and scores.false_links <= 0.1
