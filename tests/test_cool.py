import pickle

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.exceptions import NotFittedError

from causal_nb import CoOL, InputError
from causal_nb.cool.plots import PLOTS
from causal_nb.cool.simulate import simulate_cohort

WORKING = {"sex = male and drug_a = yes", "sex = female and drug_b = yes"}
COMPLEX = {"active = no and ldl = yes and nights = yes", "mutation = yes and pollution = yes"}


def confirmed(model):
    return set(model.rules_.rule[model.rules_.confirmed])


@pytest.fixture(scope="module")
def working():
    return simulate_cohort("working", seed=3)


@pytest.mark.parametrize(
    ("name", "n", "rules", "rmse"),
    [
        ("working", 10_000, WORKING, 0.007),
        ("complex", 50_000, COMPLEX, 0.004),
        ("confounding", 10_000, {"C = yes"}, 0.007),
        ("common_cause", 20_000, {"B = yes", "E = yes"}, 0.007),
        ("mediation", 20_000, {"B = yes", "E = yes"}, 0.007),
    ],
)
def test_the_papers_simulations(name, n, rules, rmse):
    exact, errors = 0, []
    for seed in range(10):
        cohort = simulate_cohort(name, n, seed=seed)
        model = CoOL().fit(cohort.exposures, cohort.outcome)
        exact += confirmed(model) == rules
        errors.append(np.sqrt(np.mean((model.predict_proba(cohort.exposures)[:, 1] - cohort.risk) ** 2)))
    assert exact >= 9 and np.mean(errors) <= rmse


@pytest.mark.parametrize("weighted", [False, True])
def test_noise_gives_no_group(weighted):
    alarms = 0
    for seed in range(60):
        cohort, rng = simulate_cohort("null", 2000, irrelevant=4, seed=seed), np.random.default_rng(seed + 100)
        weights = rng.lognormal(0, 1, 2000) if weighted else None
        alarms += CoOL().fit(cohort.exposures, cohort.outcome, weights).subgroups_.confirmed.any()
    assert alarms <= 3


def test_weights_undo_case_control_sampling_and_intervals_cover():
    covered = []
    for seed in range(30):
        cohort = simulate_cohort("working", 40_000, seed=seed)
        keep = (cohort.outcome == 1) | (np.random.default_rng(seed + 100).random(40_000) < 0.2)
        weights = np.where(cohort.outcome[keep], 1, 5)
        model = CoOL().fit(cohort.exposures[keep], cohort.outcome[keep], weights)
        assert abs(model.baseline_ - 0.05) < 0.01 and model.subgroups_.n.sum() == keep.sum()
        groups, rules = (table[table.rule.isin(WORKING)] for table in (model.subgroups_, model.rules_))
        covered += [*((groups.observed_low < 0.2) & (groups.observed_high > 0.2))]
        covered += [*((groups.excess_low < 0.1875) & (groups.excess_high > 0.1875))]
        covered += [*((rules.interaction_low < 0.15) & (rules.interaction_high > 0.15))]
    assert len(covered) > 160 and 0.89 <= np.mean(covered) < 1


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_adjustment_removes_a_trend(preset):
    rng = np.random.default_rng(0)
    period = rng.integers(3, size=8000)
    table = pd.DataFrame({"period": period, "phone": rng.random(8000) < 0.1 + 0.4 * period})
    outcome = rng.random(8000) < 0.05 + 0.1 * period
    naive = CoOL(preset=preset, max_epochs=200).fit(table[["phone"]], outcome)
    adjusted = CoOL(preset=preset, max_epochs=200, adjust="period").fit(table, outcome)
    assert naive.subgroups_.excess_fraction.sum() > 0.25 and adjusted.subgroups_.excess_fraction.sum() < 0.1
    assert np.allclose(adjusted.predict_proba(table)[:, 1], 0.05 + 0.1 * period, atol=0.03)


@given(st.integers(0, 10**6), st.sampled_from(["default", "paper"]))
def test_risks_are_bounded_and_add_up(seed, preset):
    rng = np.random.default_rng(seed)
    n = int(rng.integers(60, 1500))
    table = pd.DataFrame({"a": rng.random(n) < 0.4, "b": rng.choice(list("xyz"), n), "c": rng.lognormal(size=n)})
    table["d"] = np.maximum(rng.normal(size=n), 1) - 1
    outcome = rng.random(n) < 0.02 + 0.7 * table.a + 0.7 * (table.b == "x") + 0.6 * (table.c > 2)
    table = table.mask(rng.random(table.shape) < rng.choice([0, 0.05]))
    model = CoOL(preset=preset, max_epochs=20).fit(table, outcome, rng.uniform(0.2, 3, n))
    risk, parts, groups = model.predict_proba(table)[:, 1], model.transform(table), model.subgroups_
    assert ((risk >= 0) & (risk <= 1)).all() and (parts >= 0).all(axis=None)
    assert np.allclose(model.baseline_ + parts.sum(axis=1), risk) and np.isclose(groups.prevalence.sum(), 1)
    assert np.bincount(model.labels_[model.labels_ >= 0]).tolist() == groups.n.tolist()
    tested = model.rules_.dropna()
    assert ((tested.interaction_p < 0.05) == (tested.interaction_low * tested.interaction_high > 0)).all()


@given(st.integers(0, 10**6))
def test_order_units_and_weight_scale_change_nothing(seed):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame({"age": rng.uniform(20, 80, 3000), "a": rng.random(3000) < 0.3, "b": rng.random(3000) < 0.5})
    outcome, weights = rng.random(3000) < 0.05 + 0.3 * table.a * (table.age > 50), rng.uniform(1, 2, 3000)
    other = table.assign(age=table.age * 12 + 5)[["b", "a", "age"]]
    first, second = CoOL().fit(table, outcome, weights), CoOL().fit(other, outcome, 1000 * weights)
    assert confirmed(first) and np.allclose(first.predict_proba(table), second.predict_proba(other), atol=1e-4)


def test_a_missing_outcome_and_other_codes(working):
    outcome = working.outcome.map({0: 2, 1: 1}).mask(working.outcome.index < 5)
    with pytest.warns(UserWarning, match="5 rows were left out"):
        model = CoOL(event=1).fit(working.exposures.assign(status=outcome), "status")
    assert confirmed(model) == WORKING and (model.labels_[:5] == -1).all() and "status = 1" in model.summary()[0]


def test_the_diagram_names_mediators():
    cohort = simulate_cohort("mediation")
    diagram = nx.DiGraph([("B", "E"), *((name, "outcome") for name in "ABCDEF")])
    with pytest.warns(UserWarning, match="E is a mediator of B"):
        CoOL(diagram=diagram).fit(cohort.exposures, cohort.outcome)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda x, y: CoOL().fit(x, y + 1), "Which outcome is the event"),
        (lambda x, y: CoOL(event="ill").fit(x, y), "Unknown event 'ill'"),
        (lambda x, y: CoOL().fit(x, 0 * y), "two levels"),
        (lambda x, y: CoOL().fit(x, y[1:]), "one value for each"),
        (lambda x, y: CoOL().fit(x.assign(ill=y), y), "'ill' is the outcome itself"),
        (lambda x, y: CoOL().fit(x, y, -y), "at least 0"),
        (lambda x, y: CoOL(adjust="year").fit(x, y), "adjust for 'year'"),
        (lambda x, y: CoOL().fit(x, y).predict_proba(x.assign(sex="other")), "not seen in training: other"),
        (lambda x, y: CoOL().fit(x, y).transform(x.drop(columns="sex")), "fitted on: sex"),
    ],
)
def test_bad_input_is_named(working, call, message):
    with pytest.raises(InputError, match=message):
        call(working.exposures, working.outcome)


def test_estimator_contract(working):
    table = working.exposures.assign(ill=working.outcome)
    before, model = table.copy(), CoOL()
    with pytest.raises(NotFittedError):
        model.predict_proba(table)
    assert model.fit(table, "ill") is model and table.equals(before)
    for other in (clone(model).fit(table, "ill"), pickle.loads(pickle.dumps(model))):
        pd.testing.assert_frame_equal(other.subgroups_, model.subgroups_)


@pytest.mark.parametrize(("name", "preset"), [("working", "default"), ("working", "paper"), ("null", "default")])
def test_every_plot_draws_and_names_stay_text(name, preset, tmp_path):
    cohort = simulate_cohort(name, 5000)
    table = cohort.exposures.rename(columns=lambda column: rf"<b>$\{column}$")
    model = CoOL(preset=preset, max_epochs=30).fit(table, cohort.outcome)
    for kind in PLOTS:
        model.plot(kind).figure.savefig(tmp_path / "plot.png")  # would fail if a name were typeset
    assert "<b>" not in model._repr_mimebundle_()["text/html"]
