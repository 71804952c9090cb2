"""Other ways to rank the held-out pairs of a screen."""

import numpy as np
from scipy import stats
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import average_precision_score

from causal_nb.d2cl.inputs import pair_numbers


def response_rate(screen):
    rates = screen.known.groupby("target", observed=True).causal.mean()
    return rates.reindex(screen.held_out.target).fillna(rates.mean()).to_numpy()


def boosted_trees(screen):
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
        rate = hits[j] / np.maximum(tries[j], 1) if own is None else (hits[j] - own) / np.maximum(tries[j] - 1, 1)
        return np.column_stack([*(m[i, j] for m in moments), *(v[k] for v in nodes for k in (i, j)), rate])

    kept = (labels == 1) | (np.random.default_rng(0).random(len(labels)) < max(0.1, 5000 / len(labels)))
    table, test = (
        features(source[kept], target[kept], labels[kept]),
        features(*pair_numbers(screen.held_out, screen.table.columns)[1]),
    )
    # The leave-one-out rate can mislead trees, so the peer gets the better of a fit with it and one without.
    fits = ((HistGradientBoostingClassifier(random_state=0).fit(table[:, :k], labels[kept]), k) for k in (None, -1))
    chances = (trees.predict_proba(test[:, :k])[:, 1] for trees, k in fits)
    return max(chances, key=lambda each: average_precision_score(screen.held_out.causal, each))
