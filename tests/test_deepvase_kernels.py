"""DeepVASE's numerical steps against NumPy and statsmodels, on awkward inputs."""

import numpy as np
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st

from causal_nb.deepvase.background import SHARES, Background
from causal_nb.deepvase.likelihood import RIDGE, contrasts, multinomial
from causal_nb.deepvase.orthonormal import span
from causal_nb.deepvase.sweep import fits_without

SEEDS = st.integers(0, 1000)


@given(SEEDS, st.integers(1, 6), st.integers(1, 12))
def test_span_is_orthonormal_and_keeps_the_rank(seed, rank, count):
    rng = np.random.default_rng(seed)
    rows = rng.normal(size=(count, rank)) @ rng.normal(size=(rank, 40)) * 10.0 ** rng.integers(-4, 5, (count, 1))
    before, basis = rows.copy(), span(rows)
    assert np.allclose(basis @ basis.T, np.eye(1 + min(rank, count)), atol=1e-9)
    assert np.allclose(rows @ basis.T @ basis, rows) and np.array_equal(rows, before)


@given(SEEDS, st.integers(2, 5), st.sampled_from([1000, 5000]))
def test_the_multinomial_fit_and_its_curvature(seed, levels, n):
    rng = np.random.default_rng(seed)
    inputs = np.vstack([np.ones(n), rng.normal(size=(2, n))])
    codes = (rng.normal(0, 0.5, (levels, 3)) @ inputs + rng.gumbel(size=(levels, n))).argmax(axis=0)
    value, weights, curvature = multinomial(codes, inputs, levels)
    textbook = sm.MNLogit(codes, inputs.T).fit(disp=0)
    assert abs(value + RIDGE / 2 * weights @ weights - textbook.llf) < 0.01
    to_first = np.kron((contrasts(levels)[:, 1:] - contrasts(levels)[:, :1]).T, np.eye(3))
    errors = np.sqrt(np.diag(to_first @ np.linalg.inv(curvature) @ to_first.T))
    assert np.allclose(errors, textbook.bse.T.ravel(), rtol=0.02)


@given(SEEDS, st.sampled_from([5, 30, 60]), st.integers(0, len(SHARES) - 1))
def test_the_background_is_generalised_least_squares(seed, p, share):
    rng = np.random.default_rng(seed)
    z, y, inputs = rng.normal(size=(p, 30)), rng.normal(size=30), rng.normal(size=(3, 30))
    covariance = np.eye(30) + SHARES[share] * z.T @ z / p
    textbook = [sm.GLS(y, inputs[:k].T, covariance).fit().llf for k in (1, 2, 3)]
    assert np.allclose(Background(z).likelihoods(y, inputs)[share], textbook)


@given(SEEDS, st.lists(st.integers(1, 4), min_size=2, max_size=6), st.integers(1, 3))
def test_dropping_a_term_is_refitting_without_it(seed, widths, responses):
    rng, stops = np.random.default_rng(seed), np.cumsum(widths)
    x = rng.normal(size=(stops[-1], 80)) + rng.normal(size=80)
    vectors = np.vstack([span(block)[1:] for block in np.split(x, stops[:-1])])
    y = span(rng.normal(size=(responses, len(x))) @ x + 3 * rng.normal(size=(responses, 80)))[1:]
    ours = fits_without(vectors @ vectors.T, np.arange(len(x)), vectors @ y.T, stops, True, np.zeros(1), 80)
    for fit, stop, width in zip(ours, stops, widths, strict=True):
        others = np.delete(vectors, slice(stop - width, stop), axis=0).T
        left = np.array([sm.OLS(row, others).fit().resid for row in y])
        assert np.isclose(fit, -40 * np.linalg.slogdet(left @ left.T)[1])


@given(SEEDS, st.integers(30, 1500), st.sampled_from([1e-4, 1e-2, 1.0]))
def test_span_keeps_exactly_the_rows_that_add_something(seed, n, apart):
    rng = np.random.default_rng(seed)
    free = rng.normal(size=n) + apart * rng.normal(size=(7, n))
    repeats = rng.normal(size=(2, 3)) @ free[:3] + 2
    rows = np.vstack([free[:3], repeats, np.zeros(n), free[3:], free[5] - free[6]])
    basis = span(rows * 10 ** rng.uniform(-3, 3, (len(rows), 1)))
    reference = np.linalg.qr(np.vstack([np.ones(n), free]).T)[0]
    assert np.allclose(basis @ basis.T, np.eye(8), atol=1e-10)
    assert np.allclose(np.abs(basis @ reference), np.eye(8), atol=1e-6)
