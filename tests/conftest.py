import os
from pathlib import Path

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from hypothesis import settings

matplotlib.use("agg")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=15, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.fixture(scope="session")
def real_data():
    """Skips unless the public data are already on disk: tests reach no network."""
    if not Path(os.environ.get("CAUSAL_NB_DATA", "absent"), "brca/expression_pam50.tsv").exists():
        pytest.skip("CAUSAL_NB_DATA does not name a filled cache")


@pytest.fixture
def chain():
    """age -> bmi -> risk, in straight lines, and an unrelated column."""
    age, e1, e2, noise = np.random.default_rng(5).normal(size=(4, 400))
    return pd.DataFrame({"age": age, "bmi": age + e1, "risk": age + e1 + e2, "noise": noise})
