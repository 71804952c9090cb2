"""Error rates, power and coverage of DeepVASE's default. Arguments pick the parts to run."""

import warnings

from common import repeat, run_parts, save

# isort: split
import numpy as np
import pandas as pd
from scipy import special

from causal_nb import DeepVASE
from causal_nb.data.cohorts import load_cohort
from causal_nb.deepvase.metrics import score_graph
from causal_nb.deepvase.simulate import KINDS, SHAPES, plant_outcome, simulate_graph, simulate_paper


def edges(table, target=None):
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        return DeepVASE().fit(table, target).edges_


def scored(simulate, target=None):
    def trial(seed):
        simulation = simulate(seed)
        return vars(score_graph(edges(simulation.table, target), simulation.truth, target))

    return trial


def graphs():
    for kind in KINDS:
        save("deepvase_graphs", kind, repeat(scored(lambda s, k=kind: simulate_graph(kind=k, seed=s)), 50))


def targets():
    def mixed(seed):
        return plant_outcome(simulate_paper(p=100, seed=seed).table.drop(columns="y"), seed=seed)

    cases = {
        "cubic, n = 1,000, p = 200": lambda seed: simulate_paper(1000, 200, seed=seed),
        "cubic, n = 600, p = 1,000": lambda seed: simulate_paper(600, 1000, seed=seed),
        "products, U shapes, waves and lines, p = 100": mixed,
    }
    for case, simulate in cases.items():
        save("deepvase_targets", case, repeat(scored(simulate, "y"), 50 if "p = 1,000" in case else 200))


def planted():
    genes, diet = (load_cohort(study, "real").table.iloc[:, :-1] for study in ("brca", "microbiome"))
    cases = {
        "BRCA: 20 weak lines, R² 0.4": (genes, {"shapes": ["line"] * 20, "r2": 0.4}),
        "microbiome: 1 line, R² 0.8": (diet, {"shapes": ["line"], "r2": 0.8}),
        "microbiome: 3 lines, R² 0.7": (diet, {"shapes": ["line"] * 3, "r2": 0.7}),
        "microbiome: 10 causes of mixed shapes, R² 0.85": (diet, {}),
        "BRCA: 10 causes of mixed shapes, R² 0.85": (genes, {}),
    }
    for case, (inputs, settings) in cases.items():
        trial = scored(lambda seed, x=inputs, k=settings: plant_outcome(x, seed=seed, **k), "y")
        save("deepvase_targets", case, repeat(trial, 200))


def shuffled():
    for study, target in (("brca", "PAM50"), ("microbiome", "BMI"), ("sepsis", None)):

        def trial(seed, table=load_cohort(study, "real").table, target=target):  # noqa: B008
            rng = np.random.default_rng(seed)
            mixed = {name: rng.permutation(table[name]) for name in ([target] if target else table)}
            return {"any_link": len(edges(table.assign(**mixed), target)) > 0}

        save("deepvase_shuffled", f"{study}: {target or 'every column'}", repeat(trial, 200))


def coverage():
    """The source acts on the target beside a confounder; the true effect is known exactly."""
    means = {name: lambda x, z, f=shape: f(x) + z for name, shape in SHAPES.items()}
    means["product"] = lambda x, z: x * (1 + z)
    means["skewed target"] = lambda x, z: np.exp(0.4 * (x + z))
    means["yes/no target"] = lambda x, z: special.expit(x + z - 1)
    for case, mean in means.items():

        def trial(seed, case=case, mean=mean):
            rng = np.random.default_rng(seed)
            z, own, noise = rng.normal(size=(3, 1000))
            x = 0.5 * z + own
            noisy = {
                "skewed target": mean(x, z) * np.exp(0.4 * noise - 0.08),
                "yes/no target": rng.random(1000) < mean(x, z),
            }
            table = pd.DataFrame({"x": x, "z": z, "y": noisy.get(case, mean(x, z) + noise)})
            low, high = np.quantile(x, [0.25, 0.75])
            truth = np.mean(mean(high, z) - mean(low, z))
            link = edges(table, "y").query("source == 'x'")
            inside = (link.effect_low <= truth) & (truth <= link.effect_high)
            return {
                "found": len(link),
                "coverage": inside.mean(),
                "called_nonlinear": (link["shape"] == "nonlinear").mean(),
            }

        save("deepvase_coverage", case, repeat(trial, 400))


if __name__ == "__main__":
    run_parts(coverage, shuffled, graphs, planted, targets)
