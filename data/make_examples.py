"""Writes the small example files beside it. All of them are simulated."""

from pathlib import Path

import bed_reader
import numpy as np
import pandas as pd

from causal_nb.d2cl.simulate import simulate_screen

HERE, rng = Path(__file__).parent, np.random.default_rng(0)

n = 1200
age, smoker = rng.uniform(30, 85, n).round(), rng.random(n) < 0.3
bmi = 27 - ((age - 58) / 14) ** 2 + rng.normal(0, 3, n)
pressure = 90 + 0.5 * age + 0.8 * (bmi - 25) + rng.normal(0, 11, n)
clinic = {
    "patient_id": [f"P{i:04}" for i in range(n)],
    "age": age.astype(int),
    "sex": rng.choice(["female", "male"], n),
    "smoker": np.where(smoker, "yes", "no"),
    "bmi": np.where(rng.random(n) < 0.03, np.nan, bmi.round(1)),
    "systolic": pressure.round().astype(int),
    "crp": np.exp(0.1 * (bmi - 25) + 0.6 * smoker + rng.normal(0, 0.6, n)).round(2),
    "stroke": np.where(rng.random(n) < 0.04 + 0.4 * smoker * (pressure > 122), "yes", "no"),
}
pd.DataFrame(clinic).to_csv(HERE / "clinic.csv", index=False)
(HERE / "knowledge.toml").write_text('tiers = [["age", "sex"], ["smoker", "bmi", "systolic", "crp"], ["stroke"]]\n')
(HERE / "grid.toml").write_text('table = "clinic.csv"\nfdr = [0.01, 0.1]\nseed = [1, 2]\n')

screen = simulate_screen(p=60, n=120, snr=1, truth="ancestral", seed=0)
screen.table.round(2).to_csv(HERE / "expression.csv", index=False)
screen.known.to_csv(HERE / "known.csv", index=False)

n, p = 600, 500
counts, ids, age = (
    rng.binomial(2, rng.uniform(0.25, 0.5, p), (n, p)),
    [f"S{i:03}" for i in range(n)],
    rng.integers(20, 70, n),
)
a, b, c = (counts - counts.mean(axis=0))[:, [40, 210, 390]].T
height = 172 - 0.08 * age + 3 * a + 2.5 * b + 3.5 * a * c + rng.normal(0, 4, n)
properties = {"iid": ids, "sid": [f"snp{j}" for j in range(p)], "allele_1": ["A"] * p, "allele_2": ["G"] * p}
properties |= {"chromosome": [str(1 + j // 100) for j in range(p)], "bp_position": 10**5 * (1 + np.arange(p) % 100)}
bed_reader.to_bed(HERE / "cohort.bed", counts.astype(np.int8), properties)
pd.DataFrame({"IID": ids, "age": age, "height": height.round(1)}).sample(frac=1, random_state=0).to_csv(
    HERE / "traits.csv", index=False
)
