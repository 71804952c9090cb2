"""Prediction, power and error rates of Epistasis. Arguments pick the parts to run."""

import warnings

from common import repeat, run_parts, save

# isort: split
import numpy as np
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.metrics import r2_score

from causal_nb import Epistasis
from causal_nb.data.genomes import load_cross, load_genomes
from causal_nb.data.genotypes import as_genotypes
from causal_nb.epistasis.loci import Loci
from causal_nb.epistasis.simulate import score_loci, significant_loci, simulate_trait


def fit(genotypes, trait, **settings):
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        return Epistasis(**settings).fit(genotypes, trait)


def planted(runs=50):
    cases = {
        "BD s = 50, n = 5,000, p = 25,000": {"model": "BD", "s": 50, "p": 25_000},
        "PS 30/20, n = 5,000, p = 20,000": {"model": "PS", "s": 30, "s_prime": 20, "p": 20_000},
    }
    for case, settings in cases.items():

        def trial(seed, settings=settings):
            truth = simulate_trait(n=10_000, seed=seed, **settings)
            people, trait = truth.genotypes, truth.trait
            train = as_genotypes(people[:5000].dosages().astype(np.int8))  # packed anew, without the test people
            train = type(train)(train.stored, train.values, train.rows, people.variants)
            ours, paper = (fit(train, trait[:5000].to_numpy(), preset=preset) for preset in ("default", "paper"))
            scores = {
                name: r2_score(trait[5000:], m.predict(people[5000:]))
                for name, m in (("r2", ours), ("paper_r2", paper))
            }
            return (
                scores
                | {"true_r2": r2_score(trait[5000:], truth.genetic[5000:])}
                | score_loci(significant_loci(ours.terms_), truth)
            )

        save("epistasis_planted", case, repeat(trial, runs))


def real_genomes(runs=50):
    people = load_genomes("real")
    for model in ("BD", "PS"):

        def trial(seed, model=model):
            truth = simulate_trait(model, s=5 if model == "BD" else 3, genotypes=people, seed=seed)
            return score_loci(significant_loci(fit(people, truth.trait).terms_), truth)

        save("epistasis_planted", f"{model} with 5 loci on 1,092 human genomes", repeat(trial, runs))


def ancestry(runs=200):
    people = load_genomes("real")
    axes = PCA(6, whiten=True, random_state=0).fit_transform(Loci(people).columns(range(people.shape[1])).T)
    groups = KMeans(8, random_state=0).fit_predict(axes[:, :4])
    cases = {
        "ancestry alone: along its axes": lambda rng, noise: axes[:, :3] @ rng.normal(size=3) + noise,
        "ancestry alone: by group, in mean and spread": lambda rng, noise: (
            rng.normal(size=8)[groups] + noise * rng.uniform(0.5, 1.5, 8)[groups]
        ),
        "ancestry alone: cases and controls": lambda rng, noise: rng.normal(size=8)[groups] + noise > 0.5,
        "no effect, heavy tails": lambda rng, noise: rng.standard_t(2.5, len(noise)),
        "no effect, 4% cases": lambda rng, noise: noise > 1.75,
    }
    for case, trait in cases.items():

        def trial(seed, trait=trait):
            rng = np.random.default_rng(seed)
            return {"any_false": fit(people, trait(rng, rng.normal(size=len(people)))).terms_.significant.any()}

        save("epistasis_null", case, repeat(trial, runs))


def phantoms(runs=200):
    """Ten additive loci explain 70%; they are removed with every marker that is nearly a copy of one."""
    segregants = load_cross("real").genotypes
    loci = Loci(segregants)

    def trial(seed):
        rng = np.random.default_rng(seed)
        causal = loci.columns(rng.choice(loci.p, 10, replace=False))
        genetic = rng.normal(size=10) @ causal
        trait = genetic / genetic.std() * 0.7**0.5 + rng.normal(0, 0.3**0.5, loci.n)
        kept = (np.abs(loci.scan(causal)) / loci.n).max(axis=0) < rng.choice([0.8, 0.999])
        return {
            "any_false": len(fit(segregants.select(kept), trait).terms_.query("significant and kind != 'additive'")) > 0
        }

    save("epistasis_null", "an interaction, for an additive trait with untyped causes", repeat(trial, runs))


if __name__ == "__main__":
    run_parts(phantoms, planted, ancestry, real_genomes)
