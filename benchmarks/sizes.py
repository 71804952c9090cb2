"""Time and peak memory at the largest sizes, each in a process of its own. Run it on a quiet machine."""

from pathlib import Path
from tempfile import TemporaryDirectory

from common import FIRST_SEED, in_fresh_process, run_parts, save, timed

# isort: split
import numpy as np
from versus_cool import confirmed_rules

import causal_nb
from causal_nb.cool.simulate import simulate_cohort
from causal_nb.d2cl.simulate import simulate_screen
from causal_nb.data.genotype_twins import unrelated
from causal_nb.deepvase.simulate import simulate_graph, simulate_paper
from causal_nb.epistasis.simulate import simulate_trait


def fit_graph(table, target):
    causal_nb.DeepVASE().fit(table.iloc[:200, -5:])  # load the kernels
    return {"seconds": timed(causal_nb.DeepVASE().fit, table, target)[0]}


def deepvase():
    cases = {"one target among 3,000 columns, 1,000 rows": (simulate_paper(1000, 3000, seed=FIRST_SEED).table, "y")}
    for n in (1000, 10_000, 100_000):
        cases[f"all pairs of 20 columns, {n:,} rows"] = (simulate_graph(n, 20, 30, seed=FIRST_SEED).table, None)
    for case, arguments in cases.items():
        save("sizes", f"DeepVASE: {case}", in_fresh_process(fit_graph, *arguments))


def fit_million():
    return {"seconds": timed(confirmed_rules, simulate_cohort("complex", 1_000_000, 24, FIRST_SEED))[0]}


def cool():
    save("sizes", "CoOL: 1,000,000 people, 30 exposures", in_fresh_process(fit_million))


def fit_genome(table, known):
    model = causal_nb.D2CL(n_jobs=2)
    return {"seconds": timed(lambda: model.fit(table, known).scores())[0]}


def d2cl():
    screen = simulate_screen(5535, 706, truth="ancestral", known_share=0.14, seed=FIRST_SEED)
    figures = in_fresh_process(fit_genome, screen.table, screen.known)
    save("sizes", "D2CL: 5,535 genes, 775 known sources, all pairs scored, two threads", figures)


def fit_biobank(path, trait):
    return {"seconds": timed(lambda: causal_nb.Epistasis(n_jobs=2).fit(causal_nb.read_genotypes(path), trait))[0]}


def epistasis(n=50_000, p=200_000):
    with TemporaryDirectory() as folder:
        path, rng = Path(folder, "large.bed"), np.random.default_rng(FIRST_SEED)
        with path.open("wb") as bed:
            bed.write(b"\x6c\x1b\x01")
            for _ in range(p // 10_000):
                unrelated(n, 10_000, rng).stored.tofile(bed)
        path.with_suffix(".fam").write_text("".join(f"0 p{i} 0 0 0 -9\n" for i in range(n)))
        path.with_suffix(".bim").write_text("".join(f"{1 + j * 22 // p} snp{j} 0 {j + 1} A G\n" for j in range(p)))
        trait = simulate_trait("BD", s=200, genotypes=causal_nb.read_genotypes(path), seed=FIRST_SEED).trait
        figures = in_fresh_process(fit_biobank, path, trait)
    save("sizes", "Epistasis: 50,000 people, 200,000 loci (2.5 GB), 200 causal, two threads", figures)


if __name__ == "__main__":
    run_parts(deepvase, cool, d2cl, epistasis)
