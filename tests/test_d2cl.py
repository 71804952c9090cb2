"""D2CL predicts, is calibrated, and never sees the label it predicts."""

import numpy as np
import pandas as pd
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import gaussian_kde

from causal_nb import D2CL, InputError
from causal_nb.d2cl.images import images, kernels
from causal_nb.d2cl.inputs import known_pairs
from causal_nb.d2cl.simulate import flip_labels, simulate_screen
from causal_nb.data.yeast import load_hill

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture(scope="module")
def screen():
    return simulate_screen(p=200, n=300, snr=1, truth="ancestral", seed=11)


@pytest.fixture(scope="module")
def model(screen):
    return D2CL().fit(screen.table, screen.known)


@pytest.fixture(scope="module")
def small():
    return simulate_screen(p=30, n=100, seed=3)


def test_it_beats_both_baselines_and_is_calibrated(screen, model):
    table, chances = model.evaluate(screen.held_out), model.predict_proba(screen.held_out)
    assert (table.iloc[0] > table.iloc[1:].max() + 0.05).all() and len(model.history_) > 1
    assert 0.7 < chances.sum() / screen.held_out.causal.sum() < 1.4
    assert screen.held_out.causal[chances > 0.8].mean() > 0.75 and screen.held_out.causal[chances < 0.01].mean() < 0.01


def test_validation_holds_out_whole_sources(screen, model):
    held = model.held_out_.source.unique()
    assert len(held) == 24 and set(held) < set(screen.known.source)
    assert model.held_out_.weight.sum() == pytest.approx(24 * 199, rel=0.1)


def test_shuffled_labels_give_chance(screen):
    rng = np.random.default_rng(0)
    known, test = (part.assign(causal=rng.permutation(part.causal)) for part in (screen.known, screen.held_out))
    model = D2CL().fit(screen.table, known)
    assert abs(model.validation_.auc["D2CL"] - 0.5) < 0.07 and abs(model.evaluate(test).auc["D2CL"] - 0.5) < 0.05
    assert model.predict_proba(test).max() < 0.3 and "is better than" not in " ".join(model.summary())


def test_no_label_of_a_source_reaches_its_features(small):
    turned = small.known.assign(causal=small.known.causal ^ (small.known.source == "g0"))
    first, second = (D2CL().fit(small.table, known) for known in (small.known, turned))

    def features(model, name):
        return model.model_.batch(np.full(30, model.data_.names.get_loc(name)), np.arange(30))["features"]

    assert torch.equal(features(first, "g0"), features(second, "g0"))
    assert not torch.equal(features(first, "g1"), features(second, "g1"))


def test_wrong_labels_cost_little(screen, model):
    noisy = D2CL().fit(screen.table, flip_labels(screen.known, 0.1, balanced=True))
    assert noisy.evaluate(screen.held_out).auc["D2CL"] > model.evaluate(screen.held_out).auc["D2CL"] - 0.03


def test_scores_keep_labels_and_agree_with_predictions(screen, model):
    scores = model.scores()
    cells = scores.stack()
    assert list(scores) == list(screen.table) and np.isnan(np.diag(scores)).all()
    assert (cells[pd.MultiIndex.from_frame(screen.known.iloc[:, :2])].to_numpy() == screen.known.causal).all()
    some = screen.held_out.sample(300, random_state=0)
    assert np.allclose(cells[pd.MultiIndex.from_frame(some.iloc[:, :2])], model.predict_proba(some), atol=1e-4)
    best, effects = model.next_experiments(10), screen.held_out.groupby("source").causal.sum()
    assert set(best.source) <= set(effects.index) and effects[best.source].mean() > 2 * effects.mean()
    assert model.top_pairs(20).merge(screen.held_out).causal.mean() > 0.8


@settings(max_examples=5)
@given(st.integers(0, 1000))
def test_order_names_and_units_change_nothing(small, seed):
    other = (small.table * np.random.default_rng(seed).lognormal(0, 3, 30) + 7).sample(
        frac=1, axis=1, random_state=seed
    )
    renamed = small.known.sample(frac=1, random_state=seed).astype({"source": str, "target": str})
    renamed[["source", "target"]] += "x"
    first, second = D2CL().fit(small.table, small.known), D2CL(n_jobs=2).fit(other.add_suffix("x"), renamed)
    expected = (
        first.scores().add_suffix("x").add_suffix("x", axis=0).loc[second.scores().index, second.scores().columns]
    )
    assert np.allclose(second.scores(), expected, atol=1e-3, equal_nan=True)


def test_images_agree_with_scipy_on_uncorrelated_data():
    values = (
        np.linalg.qr(np.column_stack([np.ones(150), np.random.default_rng(0).gamma(2, size=(150, 2))]))[0].T[1:]
        * 149**0.5
    )
    bumps = kernels(torch.tensor(values, dtype=torch.float32), 64)
    theirs = gaussian_kde(values, "silverman")(np.mgrid[-3:3:64j, -3:3:64j].reshape(2, -1))
    assert np.allclose(images(bumps, bumps)[0, 1].ravel(), theirs, atol=1e-6)


@pytest.mark.parametrize(("towers", "graph"), [("cnn", "pearson"), ("gnn", "lasso"), ("both", "pearson")])
def test_the_paper_preset_runs_with_each_tower(small, towers, graph):
    model = D2CL(preset="paper", towers=towers, first_graph=graph, width=2, epochs=2).fit(small.table, small.known)
    chances = model.predict_proba(small.held_out[:40])
    assert ((chances > 0) & (chances < 1)).all() and len(model.history_) == 3
    assert list(model.model_.network.towers) == (["cnn", "gnn"] if towers == "both" else [towers])


def test_fold_changes_become_pairs_and_leave_the_table():
    table = pd.DataFrame(0.0, ["ko_a", "ko_a2", "other"], list("abc"))
    table.loc[["ko_a", "ko_a2"], ["b", "c"]] = [[-1, 0.7], [-0.8, 0.7]]
    rest, known = known_pairs(table, {"ko_a": "a", "ko_a2": "a"}, rule="fold", cut=1.7)
    assert list(rest.index) == ["other"] and known.to_numpy().tolist() == [["a", "b", 1], ["a", "c", 0]]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda k: k.assign(causal=0), "they have 0 and"),
        (lambda k: k.query("causal == 1"), "did not respond too"),
        (lambda k: k.assign(causal=k.causal * 0.7), "must hold 0 or 1"),
        (lambda k: k.rename(columns={"source": "from"}), "lack source"),
        (lambda k: pd.concat([k, k[:1].assign(causal=1 - k.causal[0])]), "both as 0 and as 1"),
        (lambda k: k.assign(source="ABC1"), "ABC1"),
    ],
)
def test_mistakes_are_named(small, change, message):
    with pytest.raises(InputError, match=message):
        D2CL().fit(small.table, change(small.known))


def test_absent_genes_are_counted(small):
    model = D2CL().fit(small.table.drop(columns="g29"), small.known)
    assert "(g29): 18" in model.notes_[0]
    with pytest.raises(InputError, match="g29"):
        model.predict_proba(small.held_out)


def test_hills_benchmark(real_data):
    aucs = sum(D2CL().fit(s.table, s.known).evaluate(s.held_out).auc for s in load_hill(40)[:8]) / 8
    assert aucs["D2CL"] > max(aucs["response rate"], 0.75)
