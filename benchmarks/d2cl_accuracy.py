"""Accuracy of D2CL, beside the baselines and boosted trees. Arguments pick the parts."""

from functools import partial

from common import FIRST_SEED, repeat, run_parts, save

# isort: split
import numpy as np
from pair_peers import boosted_trees
from sklearn.metrics import average_precision_score

from causal_nb import D2CL
from causal_nb.d2cl.simulate import FAMILIES, flip_labels, simulate_screen
from causal_nb.data.yeast import SHARES, load_hill


def hill():
    for share in SHARES:
        sets = load_hill(share)

        def trial(seed, sets=sets):
            screen = sets[seed - FIRST_SEED]
            table = D2CL().fit(screen.table, screen.known).evaluate(screen.held_out)
            ours, pearson, rate = table.auc
            return {
                "auc": ours,
                "pearson": pearson,
                "response_rate": rate,
                "gain": ours - rate,
                "within_target": table.iloc[0, 2],
            }

        save("d2cl_hill", f"{share}% known", repeat(trial, len(sets)))


def scored(seed, wrong=0.0, balanced=False, peer=False, **settings):
    screen = simulate_screen(seed=seed, **settings)
    model = D2CL().fit(screen.table, flip_labels(screen.known, wrong, seed, balanced))
    table, chances = model.evaluate(screen.held_out), model.predict_proba(screen.held_out)
    figures = {
        "auc": table.auc["D2CL"],
        "best_baseline_auc": table.auc[1:].max(),
        "precision": table.average_precision["D2CL"],
    }
    figures["expected_over_observed"] = chances.sum() / screen.held_out.causal.sum()
    return figures | {
        "trees_precision": average_precision_score(screen.held_out.causal, boosted_trees(screen)) if peer else np.nan
    }


def noise(runs=3):
    for truth in ("direct", "ancestral"):
        for case, settings in {
            "SNR 4": {},
            "SNR 0.5": {"snr": 0.5},
            "SNR 4, a tenth of all labels wrong": {"wrong": 0.1},
            "SNR 0.5, a tenth of all labels wrong": {"wrong": 0.1, "snr": 0.5},
            "SNR 4, a tenth of effects swapped": {"wrong": 0.1, "balanced": True},
        }.items():
            save("d2cl_noise", f"{truth}, {case}", repeat(partial(scored, truth=truth, **settings), runs))


def families(runs=2):
    for family in FAMILIES:
        for truth in ("direct", "ancestral"):
            save(
                "d2cl_families",
                f"{family}, {truth}",
                repeat(partial(scored, family=family, truth=truth, peer=True), runs),
            )


if __name__ == "__main__":
    run_parts(hill, noise, families)
