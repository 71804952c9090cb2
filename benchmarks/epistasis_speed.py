"""Epistasis beside adelie and plink1.9, on one thread. ADELIE_PYTHON names the interpreter that has adelie."""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from common import FIRST_SEED, in_fresh_process, save, timed

# isort: split
import bed_reader
import numpy as np
import pandas as pd

from causal_nb import Epistasis, read_genotypes
from causal_nb.data.genotype_twins import unrelated
from causal_nb.epistasis.lasso import Lasso, noise_penalty, orthonormal
from causal_nb.epistasis.loci import Loci
from causal_nb.epistasis.pairs import scan_pairs
from causal_nb.epistasis.simulate import score_loci, significant_loci, simulate_trait


def best_of_three(work):
    return min((timed(work) for _ in range(3)), key=lambda run: run[0])


def lasso(folder):
    truth = simulate_trait("BD", n=5000, p=25_000, s=50, seed=FIRST_SEED)
    loci, trait, constant = Loci(truth.genotypes), truth.trait.to_numpy(), orthonormal(np.empty((0, 5000)))
    last = noise_penalty(0.3 + truth.nonlinear_variance, loci.n, loci.p)
    penalties = np.geomspace(np.abs(loci.scan(trait - trait.mean())).max() / loci.n, last, 50)
    for name, array in {
        "counts": truth.genotypes.dosages().astype(np.int8),
        "trait": trait,
        "penalties": penalties,
    }.items():
        np.save(folder / name, array)
    command = [
        os.environ.get("ADELIE_PYTHON", ".venv-peers/adelie/bin/python"),
        Path(__file__).with_name("adelie_peer.py"),
        folder,
    ]
    peer = json.loads(subprocess.check_output(command))
    for case, work, path in (("one lasso solve", "one", penalties[-1:]), ("50-point path", "path", penalties)):
        seconds, weights = best_of_three(lambda path=path: Lasso(loci, trait, constant).path(path)[-1])
        objective = np.var(trait - loci.combine(weights)[0]) / 2 + last * np.abs(weights).sum()
        figures = {
            "seconds": seconds,
            "peer_seconds": peer[f"{work}_float64"],
            "peer_float32_seconds": peer[f"{work}_float32"],
        }
        save("epistasis_speed", case, figures | {"difference": objective / peer["objective"] - 1})
    seconds = best_of_three(lambda: Epistasis().fit(truth.genotypes, trait))[0]
    save("epistasis_speed", "whole fit, beside the path", figures | {"seconds": seconds, "difference": np.nan})


def pairs(folder):
    truth = simulate_trait("BD", n=5000, p=2000, s=10, seed=FIRST_SEED)
    properties = {"pheno": truth.trait.astype(str).tolist(), "chromosome": ["1"] * 2000, "bp_position": range(1, 2001)}
    bed_reader.to_bed(folder / "pairs.bed", truth.genotypes.dosages(), properties)
    command = f"plink1.9 --bfile {folder}/pairs --epistasis --threads 1 --allow-no-sex --silent --out {folder}/pairs"
    peer_seconds = timed(subprocess.check_call, command.split())[0]
    seconds, ours = best_of_three(lambda: scan_pairs(read_genotypes(folder / "pairs"), truth.trait.to_numpy(), 2e-4))
    theirs = pd.read_csv(folder / "pairs.epi.qt", sep=r"\s+")
    both = theirs.merge(ours, "left", left_on=["SNP1", "SNP2"], right_on=["locus_a", "locus_b"])
    difference = (both.statistic / both.STAT - 1).abs().max(skipna=False)
    save(
        "epistasis_speed",
        "all pairs of 2,000 loci",
        {"seconds": seconds, "peer_seconds": peer_seconds, "difference": difference},
    )


def write_large(folder, n=50_000, p=200_000):
    rng = np.random.default_rng(FIRST_SEED)
    with open(folder / "large.bed", "wb") as bed:
        bed.write(b"\x6c\x1b\x01")
        for _ in range(p // 10_000):
            unrelated(n, 10_000, rng).stored.tofile(bed)
    (folder / "large.fam").write_text("".join(f"0 p{i} 0 0 0 -9\n" for i in range(n)))
    (folder / "large.bim").write_text("".join(f"{1 + j * 22 // p} snp{j} 0 {j + 1} A G\n" for j in range(p)))


def fit_large(path, trait):
    seconds, model = timed(lambda: Epistasis(n_jobs=2).fit(read_genotypes(path), trait))
    model.terms_.to_pickle(path.with_suffix(".terms"))
    return {"seconds": seconds}


def large(folder):
    write_large(folder)
    path = folder / "large.bed"
    truth = simulate_trait("BD", s=200, genotypes=read_genotypes(path), seed=FIRST_SEED)
    figures = in_fresh_process(fit_large, path, truth.trait) | {"file_gb": path.stat().st_size / 1e9}
    figures |= score_loci(significant_loci(pd.read_pickle(path.with_suffix(".terms"))), truth)
    save("epistasis_sizes", "50,000 people, 200,000 loci, BD s = 200, two threads", figures)


if __name__ == "__main__":
    for part in (lasso, pairs, large):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            with TemporaryDirectory() as scratch:
                part(Path(scratch))
