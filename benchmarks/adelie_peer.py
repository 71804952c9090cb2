"""Run in adelie's own environment, as it needs NumPy 1: times its lasso on the arrays in a folder."""

import sys
import time
from pathlib import Path

import adelie
import numpy as np

folder, precision = Path(sys.argv[1]), sys.argv[2]
z, trait, penalties = (np.load(folder / f"{name}.npy").astype(precision) for name in ("counts", "trait", "penalties"))
z -= z.mean(axis=0)
z /= np.sqrt(np.einsum("ij,ij->j", z, z) / len(z))
for _ in range(2):  # the first warms up
    start = time.perf_counter()
    state = adelie.grpnet(z, adelie.glm.gaussian(trait), lmda_path=penalties, early_exit=False, progress_bar=False)
    seconds = time.perf_counter() - start
np.savez(folder / "answer", seconds=seconds, weights=state.betas[-1].toarray()[0], version=adelie.__version__)
