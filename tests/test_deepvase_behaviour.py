import pickle
import subprocess
import sys

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.exceptions import NotFittedError

from causal_nb import DeepVASE, InputError, Knowledge
from causal_nb.deepvase.simulate import KINDS, simulate_graph, simulate_paper


def verdicts(fitted):
    return {(e.source, e.target) if e.directed else frozenset([e.source, e.target]) for e in fitted.edges_.itertuples()}


@given(st.integers(0, 10**6), st.sampled_from(KINDS), st.sampled_from([None, "v0"]))
def test_units_and_column_order_change_nothing(seed, kind, target):
    table, rng = simulate_graph(150, 7, 9, kind, seed=seed).table, np.random.default_rng(seed)
    other = table[rng.permutation(table.columns)].copy()
    for name in other.select_dtypes("number"):
        other[name] = (other[name] + rng.normal() * other[name].std()) * rng.choice([-1, 1]) * 10 ** rng.uniform(-9, 9)
    first, second = DeepVASE().fit(table, target), DeepVASE().fit(other, target)
    assert verdicts(first) == verdicts(second)
    assert np.allclose(sorted(first.edges_.q_value), sorted(second.edges_.q_value), rtol=1e-3)


@given(st.integers(0, 10**6), st.sampled_from([None, "v0"]))
def test_knowledge_is_always_obeyed(seed, target):
    table, rng = simulate_graph(150, 6, 8, "additive", seed=seed).table, np.random.default_rng(seed)
    a, b, c, d, e, _ = rng.permutation(table.columns).tolist()
    knowledge = Knowledge(tiers=[[a], [b, c]], forbidden=[(d, e), (c, b)], required=[(c, d)])
    edges = DeepVASE(knowledge=knowledge).fit(table, target).edges_
    basis = {(e.source, e.target): e.basis for e in edges.itertuples()}
    ruled_out = {(b, a), (c, a), (d, e), (c, b), (d, c), (d, a)}
    assert not ruled_out & set(basis) and ((c, d) in basis) == (target in (None, c, d))
    assert all((why == "knowledge") == (pair[::-1] in ruled_out) for pair, why in basis.items())
    assert nx.is_directed_acyclic_graph(nx.DiGraph([pair for pair, why in basis.items() if why != "undecided"]))


@given(st.integers(0, 10**6), st.sampled_from([None, 0]))
def test_awkward_tables_give_valid_results(seed, target):
    rng = np.random.default_rng(seed)
    n = int(rng.integers(30, 80))
    x = rng.normal(size=n)
    forms = [x, np.exp(3 * x), x > 1, x.round(), np.maximum(x, 1), np.array(list("abc"))[np.digitize(x, [0, 1.3])]]
    forms += [x + rng.normal(size=n), np.arange(n) == 0, rng.standard_cauchy(n), rng.random(n) < 0.5]
    table = pd.DataFrame({j: forms[k] for j, k in enumerate([0, *(1 + rng.permutation(9)[:5])])})
    fitted = DeepVASE().fit(table.mask(rng.random(table.shape) < rng.choice([0, 0.1])), target)
    ranked = fitted.associations_
    assert ranked.p_value.between(0, 1).all() and (ranked.q_value >= ranked.p_value - 1e-12).all()
    assert ranked.found.sum() == len(fitted.edges_) and fitted.summary()


@pytest.mark.parametrize("target", [None, "age"])
def test_age_keeps_its_links_when_nothing_may_cause_it(chain, target):
    knowledge = Knowledge(forbidden=[(name, "age") for name in ("bmi", "risk", "noise")])
    assert ("age", "bmi") in verdicts(DeepVASE(knowledge=knowledge).fit(chain, target))


def test_copies_are_one_link_with_stand_ins(chain):
    near = chain.age + 0.01 * np.random.default_rng(0).normal(size=len(chain))
    table = chain.assign(months=12 * chain.age, near=near).drop(columns="risk")
    with pytest.warns(UserWarning, match=r"months \(a copy of age\)"):
        (edge,) = DeepVASE().fit(table, "bmi").edges_.itertuples()
    assert {edge.source, *edge.stand_ins} == {"age", "months", "near"}


def test_more_columns_than_rows_and_exact_dependence():
    x = np.random.default_rng(2).dirichlet(np.ones(80), 60)
    table = pd.DataFrame(x).assign(y=200 * x[:, 3] + np.random.default_rng(3).normal(size=60))
    assert [{e.source, e.target} for e in DeepVASE().fit(table, "y").edges_.itertuples()] == [{3, "y"}]


def test_spelling_identifiers_and_missing_marks(chain):
    sex = np.where(chain.bmi + np.random.default_rng(0).normal(size=400) > 0, "Male", "Female")
    clean = chain.assign(sex=sex, risk=chain.risk.mask(chain.index < 3))
    untidy = clean.astype(object).assign(sample_id=[f"{i:03}" for i in range(400)], clinic="north")
    untidy.loc[:2, "risk"] = ["N/A", ".", " "]
    untidy.loc[::3, "sex"] = untidy.sex.str.upper() + " "
    with pytest.warns(UserWarning, match=r"sample_id \(an identifier\), clinic \(constant\)"):
        pd.testing.assert_frame_equal(DeepVASE().fit(untidy).edges_, DeepVASE().fit(clean).edges_)


@pytest.mark.parametrize(
    ("change", "settings", "message"),
    [
        (lambda t: t.head(5), {}, "5 rows"),
        (lambda t: t[["age"]], {}, "two usable columns"),
        (lambda t: t.assign(age=np.inf), {}, "'age' has infinite"),
        (lambda t: t.rename(columns={"bmi": "age"}), {}, "more than once: age"),
        (lambda t: t.assign(age=["<0.5", *t.age[1:]]), {}, "'<0.5'"),
        (lambda t: t.assign(age=pd.Timestamp(0)), {}, "plain number"),
        (lambda t: t, {"fdr": 5}, "between 0 and 1"),
        (lambda t: t, {"preset": "papers"}, "Did you mean 'paper'"),
        (lambda t: t, {"types": {"age": "binary"}}, "declared binary"),
        (lambda t: t, {"knowledge": Knowledge(tiers=["age", "bmi"])}, "lists of tiers"),
        (lambda t: t, {"knowledge": Knowledge(required=[("age", "sex")])}, "'sex'"),
        (lambda t: t, {"knowledge": Knowledge(tiers=[["age"], ["age"]])}, "age before age"),
    ],
)
def test_bad_input_is_named(chain, change, settings, message):
    with pytest.raises(InputError, match=message):
        DeepVASE(**settings).fit(change(chain))


def test_estimator_contract(chain):
    before, estimator = chain.copy(), DeepVASE(n_bootstrap=3)
    with pytest.raises(NotFittedError):
        estimator.plot()
    assert estimator.fit(chain) is estimator and chain.equals(before)
    for other in (clone(estimator).set_params(n_jobs=2).fit(chain), pickle.loads(pickle.dumps(estimator))):
        pd.testing.assert_frame_equal(other.edges_, estimator.edges_)
        pd.testing.assert_frame_equal(other.stability_, estimator.stability_)


def test_nothing_found_says_what_could_have_been(chain):
    fitted = DeepVASE().fit(chain, "noise")
    assert fitted.edges_.empty and "stand_ins" in fitted.edges_ and "partial correlation of" in fitted.summary()[-1]
    assert fitted.plot() and len(fitted.plot_effects()) == len(fitted.plot_curves()) == 1


def test_names_stay_text(chain, tmp_path):
    names = ["<script>", r"$\x$", 'a"b', "=1+1"]
    fitted = DeepVASE().fit(chain.set_axis(names, axis=1))
    assert "<script>" not in fitted._repr_mimebundle_()["text/html"]
    for ax in (fitted.plot(), fitted.plot_effects()[0], fitted.plot_curves()[0]):
        ax.figure.savefig(tmp_path / "plot.png")  # would fail if the name were typeset
    fitted.to_graphml(tmp_path / "g.graphml")
    assert list(nx.read_graphml(tmp_path / "g.graphml")) == list(fitted.to_networkx()) == names
    assert r'"$\\x$"' in fitted.to_dot() and r'"$\x$"' in fitted.to_dagitty()


def test_paper_preset_takes_direction_from_units(chain):
    paper = DeepVASE(preset="paper", epochs=2)
    assert verdicts(paper.fit(chain)) == {("age", "bmi"), ("bmi", "risk")}
    assert set(paper.edges_.basis) == {"variance"} and paper.edges_.p_value.isna().all()
    assert ("bmi", "age") in verdicts(paper.fit(chain.assign(age=12 * chain.age)))


def test_paper_thresholds():
    simulation = simulate_paper(600, 20, causes=4, seed=1)
    settings = {"preset": "paper", "penalties": (9, 9, 9), "epochs": 10}
    assert DeepVASE(**settings).fit(simulation.table, "y").edges_.empty  # T+ finds 20 links or none
    edges = DeepVASE(threshold="T", **settings).fit(simulation.table, "y").edges_
    assert set(simulation.truth.pred["y"]) <= set(edges.source) and set(edges["shape"]) == {"nonlinear"}


def test_the_default_needs_no_torch():
    code = (
        "import sys, numpy, causal_nb as c; c.DeepVASE().fit(numpy.random.rand(30, 2)); print('torch' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
