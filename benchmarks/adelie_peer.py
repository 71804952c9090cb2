"""Run in adelie's own environment, as it needs NumPy 1: times its lasso on the arrays saved in a folder."""

import json
import sys
import time
from pathlib import Path

import adelie
import numpy as np

folder = Path(sys.argv[1])
counts, trait, penalties = (np.load(folder / f"{name}.npy") for name in ("counts", "trait", "penalties"))
z = np.asfortranarray((counts - counts.mean(axis=0)) / counts.std(axis=0))
figures = {}
for precision in ("float64", "float32"):
    x, y = z.astype(precision), adelie.glm.gaussian(trait.astype(precision))
    for work, path in (("one", penalties[-1:]), ("path", penalties)):
        times = []
        for _ in range(3):
            start = time.perf_counter()
            state = adelie.grpnet(x, y, lmda_path=path.astype(precision), early_exit=False, progress_bar=False)
            times.append(time.perf_counter() - start)
        figures[f"{work}_{precision}"] = min(times)
weights = state.betas[-1].toarray()[0]
figures["objective"] = float(np.var(trait - z @ weights) / 2 + penalties[-1] * np.abs(weights).sum())
print(json.dumps(figures))
