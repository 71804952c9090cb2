"""Epistasis keeps its error rate, has power, and does not depend on how its inputs are arranged."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import r2_score, roc_auc_score

from causal_nb import Epistasis, InputError
from causal_nb.data.genomes import load_cross
from causal_nb.data.genotype_twins import cross, mixed_populations, unrelated
from causal_nb.data.genotypes import as_genotypes
from causal_nb.epistasis.simulate import score_loci, significant_loci, simulate_trait

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def claims(model):
    found = model.terms_.query("significant")
    return {(term.kind, *sorted(filter(None, [term.locus_a, term.locus_b]))) for term in found.itertuples()}


@pytest.fixture(scope="module")
def planted():
    rng = np.random.default_rng(1)
    table = pd.DataFrame(rng.binomial(2, 0.4, (900, 300)), [f"p{i}" for i in range(900)]).add_prefix("rs")
    z = table - 0.8
    return table, (z.rs1 + 0.8 * z.rs2**2 + 0.9 * z.rs1 * z.rs3 + rng.normal(size=900)).rename("height")


def test_terms_and_effects_in_the_traits_units(planted):
    model = Epistasis().fit(*planted)
    assert claims(model) - {("additive", "rs2")} == {
        ("additive", "rs1"),
        ("quadratic", "rs2"),
        ("interaction", "rs1", "rs3"),
    }
    terms = model.terms_.set_index(["kind", "locus_a"]).loc[
        [("additive", "rs1"), ("quadratic", "rs2"), ("interaction", "rs1")]
    ]
    assert (abs(terms.effect - [1, 0.8, 0.9]) < 3 * terms.se).all() and np.isclose(model.variance_.sum(), 1)


@given(st.integers(0, 1000), st.floats(1e-6, 1e6))
def test_order_units_and_counted_allele_change_nothing(planted, seed, unit):
    (table, trait), rng = planted, np.random.default_rng(seed)
    table = table.assign(copy=table.rs1)
    other = table.sample(frac=1, axis=1, random_state=seed)
    other = other.where(np.tile(rng.random(301) < 0.5, (900, 1)), 2 - other)
    first, second = (
        Epistasis().fit(table, trait),
        Epistasis(n_jobs=2).fit(other, (trait * unit + 5).sample(frac=1, random_state=seed)),
    )
    assert claims(first) == claims(second) and ("additive", "copy") in claims(first)
    assert np.allclose(first.predict(table), (second.predict(other) - 5) / unit, atol=0.02)


def test_it_beats_the_paper_where_loci_have_no_linear_effect():
    truth = simulate_trait("PS", n=3000, p=3000, s=8, s_prime=6, seed=4)
    ours, paper = (Epistasis(preset=p).fit(truth.genotypes[:2000], truth.trait[:2000]) for p in ("default", "paper"))
    r2 = [r2_score(truth.trait[2000:], model.predict(truth.genotypes[2000:])) for model in (ours, paper)]
    score = score_loci(significant_loci(ours.terms_), truth)
    assert r2[0] > 0.65 and r2[0] > r2[1] + 0.03 and score["power"] > 0.7 and score["false_loci"] == 0


def test_ancestry_alone_is_not_reported_but_a_locus_beside_it_is():
    rng = np.random.default_rng(0)
    people, group = mixed_populations(600, 1500, rng)
    alarms = sum(bool(claims(Epistasis().fit(people, 1.5 * group + rng.normal(size=600)))) for _ in range(20))
    trait = 1.5 * group + rng.normal(size=600)
    assert alarms <= 3 and len(claims(Epistasis(ancestry=0).fit(people, trait))) > 3
    assert ("additive", "snp7") in claims(Epistasis().fit(people, trait + 0.8 * people.dosages([7])[:, 0]))


@pytest.mark.parametrize("noise", ["normal", "heavy", "skewed", "rare cases"])
def test_noise_is_rarely_significant(noise):
    rng = np.random.default_rng(2)
    people = unrelated(500, 500, rng)
    draw = {
        "normal": rng.normal,
        "skewed": rng.lognormal,
        "heavy": rng.standard_cauchy,
        "rare cases": lambda size: rng.random(size) < 0.05,
    }[noise]
    assert sum(bool(claims(Epistasis().fit(people, draw(size=500)))) for _ in range(150)) <= 15


def test_an_untyped_variant_is_no_interaction():
    """The cause lies on the one haplotype that carries both markers."""
    rng = np.random.default_rng(3)
    a, b = rng.random((2, 2, 3000)) < 0.5
    table = np.column_stack(
        [a.sum(0), b.sum(0), (a & b ^ (rng.random(a.shape) < 0.1)).sum(0), rng.binomial(2, 0.3, (3000, 50))]
    )
    terms = Epistasis().fit(table, (a & b).sum(0) + 0.5 * rng.normal(size=3000)).terms_
    assert terms.linked.any() and terms.query("significant and kind == 'interaction'").empty


def test_a_cross_keeps_its_loci():
    rng = np.random.default_rng(4)
    segregants = cross(700, 1600, rng)
    a, b = 2 * segregants.dosages([150, 950]).T - 1
    model = Epistasis().fit(segregants, 0.5 * a + 0.5 * a * b + rng.normal(size=700))
    assert model.ancestry_axes_ == 0 and sorted(kind for kind, *_ in claims(model)) == ["additive", "interaction"]


def test_the_exhaustive_scan_finds_a_pair_without_any_hint():
    rng = np.random.default_rng(5)
    signs = rng.choice([-1, 1], (800, 3000))
    trait = 0.4 * signs[:, 5] * signs[:, 2500] + rng.normal(size=800)
    assert claims(Epistasis(exhaustive=True).fit(signs, trait)) == {("interaction", 5, 2500)}


def test_cases_and_controls_with_a_covariate():
    rng = np.random.default_rng(6)
    people = unrelated(6000, 200, rng)
    dose, age = people.dosages([3])[:, 0], pd.DataFrame({"age": rng.normal(50, 10, 6000)}, people.samples)
    status = pd.Series(1 + (rng.logistic(size=6000) < 0.7 * dose + 0.05 * age.age - 4), people.samples)
    status.iloc[:7] = [0, -9, 0, -9, 0, 0, 0]
    model = Epistasis().fit(people[:4000], status, age)
    term, risk = model.terms_.iloc[0], model.predict(people[4000:], age)
    assert claims(model) == {("additive", "snp3")} and abs(term.effect - 0.7) < 3 * term.se
    assert model.classes_ == [1, 2] and model.n_people_ == 3993 and "(0 and -9): 7" in " ".join(model.summary())
    assert abs(risk.mean() - (status[4000:] == 2).mean()) < 0.03 and roc_auc_score(status[4000:], risk) > 0.63


def test_missing_calls_and_monomorphic_loci(planted):
    table, trait = planted
    gappy = table.mask(np.random.default_rng(0).random(table.shape) < 0.03).copy().assign(flat=1, empty=np.nan)
    model = Epistasis().fit(gappy, trait)
    assert ("interaction", "rs1", "rs3") in claims(model) and "do not vary, left out: 2" in model.notes_[0]
    assert np.isfinite(model.predict(gappy)).all()


def test_a_new_cohort_is_matched_by_variant_and_allele(planted):
    table, trait = planted
    first = table.map({0: "GG", 1: "AG", 2: "AA"}.get)
    model = Epistasis().fit(first, trait)
    swapped = as_genotypes(table.iloc[:, ::-1])
    swapped = replace(swapped, variants=swapped.variants.assign(allele="A", other="G"))
    with pytest.warns(UserWarning, match=r"\d+ swapped"):
        assert np.allclose(model.predict(swapped), model.predict(first), atol=1e-4)
    with pytest.raises(InputError, match="name their variants alike"):
        model.predict(first.add_prefix("x"))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda x, y: (x, y.to_numpy()[:-1]), "899 rows"),
        (lambda x, y: (x, y.rename(str.upper)), "No ID is in both"),
        (lambda x, y: (x, pd.concat([y, y[:1]])), "IDs repeat"),
        (lambda x, y: (x, y * 0), "same value"),
        (lambda x, y: (x, y.where(y < 3, np.inf)), "infinite"),
        (lambda x, y: (x[:20], y[:20]), "50 are needed"),
        (lambda x, y: (x * 0, y), "varies"),
        (lambda x, y: (x, y, y.to_frame()), "trait itself"),
        (lambda x, y: (x, np.where(y > 0, "red", "white")), "Which outcome is the event"),
        (lambda x, y: ("cohort.bed", y), "read_genotypes"),
    ],
)
def test_mistakes_are_named(planted, change, message):
    with pytest.raises(InputError, match=message):
        Epistasis().fit(*change(*planted))


def test_blooms_cross(real_data):
    data = load_cross("real")
    model = Epistasis().fit(data.genotypes, data.traits.Maltose)
    assert model.ancestry_axes_ == 0 and any(kind == "interaction" for kind, *_ in claims(model))
