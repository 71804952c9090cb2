"""D2CL beside boosted trees, the response rate, scipy's KDE and the paper preset."""

from functools import cache, partial

from common import FIRST_SEED, timed

# isort: split
import numpy as np
from case import Case, Timed, Tool
from pair_peers import boosted_trees, response_rate
from scipy import stats
from sklearn.metrics import average_precision_score, roc_auc_score

import causal_nb
from causal_nb.d2cl.simulate import simulate_screen
from causal_nb.data.yeast import SHARES, load_hill

OURS, hill = "causal_nb.d2cl.estimator", cache(load_hill)


def screens(run, **settings):
    return simulate_screen(seed=FIRST_SEED + run, **settings)


def scored(metric, screen, chances):
    return {"accuracy": metric(screen.held_out.causal, chances)}


def our_images(screen):
    import torch

    from causal_nb.d2cl.images import images, kernels

    bumps = kernels(torch.tensor(screen.table.to_numpy().T, dtype=torch.float32), 64)
    for first in range(0, len(bumps), 4):
        images(bumps[first : first + 4], bumps)


def scipy_images(screen, pairs=100):
    values, grid = screen.table.to_numpy().T, np.mgrid[-3:3:64j, -3:3:64j].reshape(2, -1)
    seconds = timed(lambda: [stats.gaussian_kde(values[[0, j + 1]])(grid) for j in range(pairs)])[0]
    return Timed(seconds / pairs * len(values) ** 2)


def scoring(screen, pairs=None, **settings):
    """Seconds to score the held-out pairs, scaled up from the first `pairs`."""
    model, some = causal_nb.D2CL(**settings).fit(screen.table, screen.known), screen.held_out[:pairs]
    return Timed(timed(model.predict_proba, some)[0] / len(some) * len(screen.held_out))


RANKERS = [
    Tool("D2CL", OURS, lambda screen: causal_nb.D2CL().fit(screen.table, screen.known).predict_proba(screen.held_out)),
    Tool("scikit-learn boosted trees", "sklearn", boosted_trees),
    Tool("response rate", "pandas", response_rate),
]
PRECISION = partial(scored, average_precision_score)
CASES = [
    Case("1,500 variables, direct effects", "average precision", screens, PRECISION, RANKERS, 2),
    Case("The same, all effects", "average precision", partial(screens, truth="ancestral"), PRECISION, RANKERS, 2),
    Case(
        "Hill's yeast sets, all four shares known",
        "AUC",
        lambda run: hill(SHARES[(run + 1) % 4])[run // 4],
        partial(scored, roc_auc_score),
        RANKERS,
        100,
    ),
    Case(
        "40,000 density images",
        "",
        partial(screens, p=200, n=200),
        lambda *_: {},
        [Tool("D2CL", OURS, our_images), Tool("scipy gaussian_kde", "scipy", scipy_images)],
        1,
    ),
    Case(
        "Scoring 900,000 pairs",
        "",
        partial(screens, n=200),
        lambda *_: {},
        [
            Tool("D2CL", OURS, scoring),
            Tool("the paper preset", OURS, partial(scoring, pairs=128, preset="paper", epochs=1, max_pairs=60), False),
        ],
        1,
    ),
]
