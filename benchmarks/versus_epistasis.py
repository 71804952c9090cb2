"""Epistasis beside adelie, scikit-learn, LightGBM and plink1.9. ADELIE_PYTHON names the interpreter with adelie."""

import os
import subprocess
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from common import FIRST_SEED, timed

# isort: split
import bed_reader
import numpy as np
import pandas as pd
from case import Case, Timed, Tool
from sklearn.linear_model import LassoCV, lasso_path
from sklearn.metrics import r2_score

from causal_nb import Epistasis
from causal_nb.data.genomes import load_cross
from causal_nb.data.genotypes import as_genotypes
from causal_nb.epistasis.lasso import Lasso, noise_penalty, orthonormal
from causal_nb.epistasis.loci import Loci
from causal_nb.epistasis.pairs import scan_pairs
from causal_nb.epistasis.simulate import simulate_trait

SIX_TRAITS = ("Magnesium_Sulfate", "Maltose", "Indoleacetic_Acid", "Copper", "Formamide", "Lithium_Chloride")


def planted(points, run):
    """5,000 people to fit and 2,000 to test, and a path of penalties that ends at the paper's."""
    truth = simulate_trait("BD", n=7000, p=25_000, s=50, seed=FIRST_SEED + run)
    train, test = (as_genotypes(truth.genotypes[rows].dosages()) for rows in (slice(5000), slice(5000, None)))
    trait, later = np.split(truth.trait.to_numpy() - truth.trait[:5000].mean(), [5000])
    last = noise_penalty(0.3 + truth.nonlinear_variance, *train.shape)
    penalties = np.geomspace(np.abs(Loci(train).scan(trait)).max() / 5000, last, 50)[-points:]
    return SimpleNamespace(train=train, trait=trait, test=test, later=later, penalties=penalties)


def our_lasso(data):
    loci = Loci(data.train)
    return Timed(*timed(lambda: Lasso(loci, data.trait, orthonormal(np.empty((0, loci.n)))).path(data.penalties)[-1]))


def sklearn_lasso(data):
    z = Loci(data.train).columns(range(data.train.shape[1])).T
    seconds, path = timed(lambda: lasso_path(z, data.trait.astype(z.dtype), alphas=data.penalties, copy_X=False))
    return Timed(seconds, path[1][:, -1])


def adelie(precision, data):
    python = os.environ.get("ADELIE_PYTHON", ".venv-peers/adelie/bin/python")
    with TemporaryDirectory() as folder:
        counts = data.train.dosages().astype(np.int8, "F")
        for name, array in {"counts": counts, "trait": data.trait, "penalties": data.penalties}.items():
            np.save(Path(folder, name), array)
        subprocess.run([python, Path(__file__).with_name("adelie_peer.py"), folder, precision], check=True)
        answer = np.load(Path(folder, "answer.npz"))
        return Timed(float(answer["seconds"]), answer["weights"], str(answer["version"]))


def objective(data, weights):
    left = data.trait - Loci(data.train).combine(weights)[0]
    return {"accuracy": np.var(left) / 2 + data.penalties[-1] * np.abs(weights).sum()}


def adelie_prediction(data):
    path = adelie("float32", data)
    return replace(path, answer=Loci(data.test, known=Loci(data.train).moments).combine(path.answer)[0])


def our_prediction(data):
    return Epistasis().fit(data.train, data.trait).predict(data.test)


def lasso_prediction(data):
    lasso = LassoCV(alphas=8, eps=0.08, cv=3, tol=1e-2)
    return lasso.fit(data.train.dosages(), data.trait).predict(data.test.dosages())


def tree_prediction(data):
    from lightgbm import LGBMRegressor

    trees = LGBMRegressor(
        n_estimators=300, learning_rate=0.03, num_leaves=8, colsample_bytree=0.2, n_jobs=1, verbose=-1
    )
    return trees.fit(data.train.dosages(), data.trait).predict(data.test.dosages())


def r2(data, prediction):
    return {"accuracy": r2_score(data.later, prediction)}


def bloom(start):
    """Six traits, with every fifth segregant held out from number `start`."""
    cross, traits = load_cross("real"), []
    for name in SIX_TRAITS:
        trait = cross.traits[name].reindex(cross.genotypes.samples).to_numpy()
        fit, test = (~np.isnan(trait) & ((np.arange(len(trait)) % 5 == start) == side) for side in (False, True))
        people = {"train": cross.genotypes[fit], "test": cross.genotypes[test]}
        traits.append(SimpleNamespace(**people, trait=trait[fit], later=trait[test]))
    return traits


def bloom_case(name, first, runs, quick):
    def score(traits, predictions):
        return pd.DataFrame(map(r2, traits, predictions)).mean().to_dict()

    tools = [Tool(t.name, t.module, lambda traits, t=t: list(map(t.work, traits)), quick) for t in PREDICTORS]
    return Case(name, "test R²", lambda run: bloom(first + run), score, tools, runs)


def plink_pairs(truth):
    properties = {"pheno": truth.trait.astype(str).tolist(), "chromosome": ["1"] * 2000, "bp_position": range(1, 2001)}
    with TemporaryDirectory() as folder:
        bed_reader.to_bed(
            f"{folder}/a.bed", truth.genotypes.dosages(), properties | {"sid": truth.genotypes.variants.name}
        )
        command = ["plink1.9", "--bfile", "a", "--epistasis", "--threads", "1", "--allow-no-sex", "--silent"]
        seconds = timed(lambda: subprocess.run(command, cwd=folder, check=True))[0]
        table = pd.read_csv(f"{folder}/plink.epi.qt", sep=r"\s+").rename(columns={"STAT": "statistic"})
    return Timed(seconds, table, subprocess.check_output(["plink1.9", "--version"], text=True).split()[1])


SOLVERS = [
    Tool("Epistasis", "causal_nb", our_lasso),
    Tool("adelie, single precision", "subprocess", partial(adelie, "float32")),
    Tool("adelie, double precision", "subprocess", partial(adelie, "float64")),
    Tool("scikit-learn, single precision", "sklearn", sklearn_lasso),
]
PREDICTORS = [
    Tool("Epistasis", "causal_nb", our_prediction),
    Tool("scikit-learn LassoCV", "sklearn", lasso_prediction),
    Tool("LightGBM", "lightgbm", tree_prediction),
]
CASES = [
    Case("One lasso solve, 5,000 by 25,000", "objective", partial(planted, 1), objective, SOLVERS, 2),
    Case("A path of 50 penalties", "objective", partial(planted, 50), objective, SOLVERS, 2),
    Case(
        "A whole fit and prediction",
        "test R²",
        partial(planted, 50),
        r2,
        [PREDICTORS[0], Tool("adelie's path", "subprocess", adelie_prediction)],
        2,
    ),
    bloom_case("Bloom's cross, first fifth held out", 0, 1, quick=True),
    bloom_case("Bloom's cross, each other fifth", 1, 4, quick=False),
    Case(
        "All pairs of 2,000 loci",
        "mean of the top 100 statistics",
        lambda run: simulate_trait("BD", n=5000, p=2000, s=10, seed=FIRST_SEED + run),
        lambda truth, pairs: {"accuracy": pairs.statistic.nlargest(100).mean()},
        [
            Tool("Epistasis", "causal_nb", lambda truth: scan_pairs(truth.genotypes, truth.trait)),
            Tool("plink1.9", "subprocess", plink_pairs),
        ],
        2,
    ),
]
