"""Accuracy and speed of D2CL, beside the baselines, boosted trees and scipy's KDE. Arguments pick the parts."""

import sys
from functools import partial

from common import FIRST_SEED, in_fresh_process, repeat, save, timed

# isort: split
import numpy as np
import torch
from scipy import stats
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import average_precision_score

from causal_nb import D2CL
from causal_nb.d2cl.images import images, kernels
from causal_nb.d2cl.inputs import pair_numbers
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


def boosted_trees(screen, seed):
    """Held-out probabilities from trees on correlations, partial correlations, moments and the response rate."""
    x = screen.table.to_numpy()
    (n, p), r = x.shape, np.corrcoef(x.T)
    precision = np.linalg.inv(r + 0.5 * np.eye(p))
    moments = [
        r,
        abs(r),
        np.corrcoef(stats.rankdata(x, axis=0).T),
        abs(precision) / np.sqrt(np.outer(*[np.diag(precision)] * 2)),
    ]
    moments += [(x**a).T @ x**b / n for a, b in ((1, 2), (2, 1), (2, 2), (1, 3), (3, 1))]
    (source, target), labels = pair_numbers(screen.known, screen.table.columns)[1], screen.known.causal.to_numpy()
    hits, tries = np.bincount(target, labels, p), np.bincount(target, minlength=p)
    nodes = [stats.skew(x), stats.kurtosis(x), np.sort(abs(r), axis=1)[:, -2], np.diag(precision)]

    def features(i, j, own=None):
        rate = hits[j] / tries[j] if own is None else (hits[j] - own) / (tries[j] - 1)
        return np.column_stack([*(m[i, j] for m in moments), *(v[k] for v in nodes for k in (i, j)), rate])

    kept = (labels == 1) | (np.random.default_rng(seed).random(len(labels)) < 0.1)
    table, test = (
        features(source[kept], target[kept], labels[kept]),
        features(*pair_numbers(screen.held_out, screen.table.columns)[1]),
    )
    # The leave-one-out rate can mislead trees, so the peer gets the better of a fit with it and one without.
    fits = ((HistGradientBoostingClassifier(random_state=seed).fit(table[:, :k], labels[kept]), k) for k in (None, -1))
    return max(
        average_precision_score(screen.held_out.causal, trees.predict_proba(test[:, :k])[:, 1]) for trees, k in fits
    )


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
    return figures | {"trees_precision": boosted_trees(screen, seed) if peer else np.nan}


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


def rates():
    screen = simulate_screen(n=200, seed=FIRST_SEED)
    values, grid = (
        torch.tensor(screen.table.to_numpy().T, dtype=torch.float32),
        np.mgrid[-3:3:64j, -3:3:64j].reshape(2, -1),
    )

    def draw():
        bumps = kernels(values[:200], 64)
        return [images(bumps[i : i + 4], bumps).shape for i in range(0, 200, 4)]

    peer = 50 / timed(lambda: [stats.gaussian_kde(values[[0, j]].numpy())(grid) for j in range(1, 51)])[0]
    save("d2cl_speed", "images a second, beside scipy", {"ours": 200 * 200 / timed(draw)[0], "peer": peer})
    ours, paper = (
        D2CL().fit(screen.table, screen.known),
        D2CL(preset="paper", epochs=1, max_pairs=60).fit(screen.table, screen.known),
    )
    figures = {"ours": len(screen.held_out) / timed(ours.predict_proba, screen.held_out)[0]}
    save(
        "d2cl_speed",
        "pairs a second, beside the paper preset",
        figures | {"peer": 256 / timed(paper.predict_proba, screen.held_out[:256])[0]},
    )


def genome():
    screen = simulate_screen(5535, 706, truth="ancestral", known_share=0.14, seed=FIRST_SEED)
    table, known = screen.table, screen.known
    del screen
    seconds, model = timed(D2CL(n_jobs=2).fit, table, known)
    return {
        "fit_seconds": seconds,
        "score_seconds": timed(model.scores)[0],
        "validation_auc": model.validation_.auc["D2CL"],
    }


def sizes():
    save("d2cl_sizes", "5,535 variables, 706 samples, 775 known sources, two threads", in_fresh_process(genome))


if __name__ == "__main__":
    for part in (hill, rates, sizes, noise, families):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
