"""Wall-clock seconds through the interfaces that users call, and the overhead of sweeps. Run it on a quiet machine."""

import io
import json
import os
import subprocess
import sys
from functools import wraps
from pathlib import Path
from tempfile import TemporaryDirectory

from common import FIRST_SEED, run_parts, save, timed

# isort: split
import distributed
import nbformat
import numpy as np
import pandas as pd

from causal_nb import D2CL, CoOL, DeepVASE, Epistasis, read_genotypes, read_table
from causal_nb.core.bundle import project_file
from causal_nb.d2cl.simulate import simulate_screen
from causal_nb.data.genotype_twins import unrelated
from causal_nb.deepvase.simulate import simulate_graph
from causal_nb.epistasis.simulate import simulate_trait
from causal_nb.run.page import render

BIN = Path(sys.executable).parent
SIZES = {"small": 0.1, "usual": 1, "tenfold": 10}


def in_scratch(part):
    @wraps(part)
    def run():
        with TemporaryDirectory() as folder:
            part(Path(folder))

    return run


def seconds(program, *arguments, **environment):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "env": os.environ | environment}
    return timed(lambda: subprocess.run([BIN / program, *map(str, arguments)], check=True, **quiet))[0]


@in_scratch
def start(folder):
    save("interfaces_start", "import causal_nb", {"seconds": seconds("python", "-c", "import causal_nb")})
    save("interfaces_start", "causal-nb deepvase --help", {"seconds": seconds("causal-nb", "deepvase", "--help")})
    table = str(project_file("data/clinic.csv"))
    code = f"from causal_nb import DeepVASE, read_table; DeepVASE().fit(read_table({table!r}))"
    for case in ("a first DeepVASE script, compiling its kernels", "the same script again"):
        save("interfaces_start", case, {"seconds": seconds("python", "-c", code, NUMBA_CACHE_DIR=str(folder))})


def deepvase_files(folder, scale):
    simulate_graph(int(2000 * scale), 20, 30, "clinical", seed=FIRST_SEED).table.to_csv(folder / "t.csv", index=False)
    return DeepVASE(), lambda: [read_table(folder / "t.csv")], ["deepvase", folder / "t.csv"], None


def cool_files(folder, scale):
    rng = np.random.default_rng(FIRST_SEED)
    table = pd.DataFrame(1 * (rng.random((int(50_000 * scale), 15)) < 0.3)).add_prefix("x")
    table.assign(y=rng.random(len(table)) < 0.05 + 0.2 * table.x0 * table.x1).to_csv(folder / "t.csv", index=False)
    line = ["cool", folder / "t.csv", "--outcome", "y"]
    return CoOL(), lambda: [read_table(folder / "t.csv"), "y"], line, lambda model, data: model.predict_proba(data[0])


def d2cl_files(folder, scale):
    screen = simulate_screen(int(500 * scale**0.5), 300, truth="ancestral", known_share=0.3, seed=FIRST_SEED)
    screen.table.to_csv(folder / "t.csv", index=False)
    screen.known.to_csv(folder / "k.csv", index=False)
    line = ["d2cl", folder / "t.csv", "--known", folder / "k.csv"]
    return D2CL(), lambda: [read_table(folder / f"{name}.csv") for name in "tk"], line, lambda model, _: model.scores()


def epistasis_files(folder, scale):
    people = unrelated(3000, int(20_000 * scale), np.random.default_rng(FIRST_SEED))
    (folder / "g.bed").write_bytes(b"\x6c\x1b\x01" + people.stored.tobytes())
    (folder / "g.fam").write_text("".join(f"0 {name} 0 0 0 -9\n" for name in people.samples))
    bim = people.variants.assign(cm=0)[["chromosome", "name", "cm", "position", "allele", "other"]]
    bim.to_csv(folder / "g.bim", sep=" ", header=False, index=False)
    simulate_trait(s=20, genotypes=people, seed=FIRST_SEED).trait.to_csv(folder / "t.csv", index_label="IID")
    line = ["epistasis", folder / "g.bed", "--phenotypes", folder / "t.csv", "--trait", "trait"]
    return (
        Epistasis(),
        lambda: [read_genotypes(folder / "g"), read_table(folder / "t.csv").trait],
        line,
        lambda m, data: m.predict(data[0]),
    )


def draw(model):
    np.ravel(model.plot())[0].figure.savefig(io.BytesIO())


@in_scratch
def methods(folder):
    for files in (deepvase_files, cool_files, d2cl_files, epistasis_files):
        for size, scale in SIZES.items():
            model, read, line, predict = files(folder, scale)
            if size == "small":
                draw(model.fit(*read()))  # load the libraries and kernels
            reading, data = timed(read)
            figures = {"read": reading, "fit": timed(model.fit, *data)[0]}
            figures |= {"predict": timed(predict, model, data)[0] if predict else np.nan, "plot": timed(draw, model)[0]}
            if files is deepvase_files:
                figures["resample"] = timed(model.set_params(n_bootstrap=1).fit, *data)[0] - figures["fit"]
            figures["command"] = seconds("causal-nb", *line, "--out", folder / "out")
            figures["render"] = timed(render, notebook := nbformat.read(folder / "out/report.ipynb", 4))[0]
            parameters = folder / "parameters.json"
            parameters.write_text(json.dumps(notebook.metadata.papermill.parameters))
            template = project_file(f"nbs/templates/{line[0]}.ipynb")
            figures["papermill"] = seconds("papermill", template, folder / "p.ipynb", "-f", parameters, "--cwd", folder)
            save("interfaces_methods", f"{line[0]}, {size}", figures)


@in_scratch
def sweeps(folder, runs=12):
    cell = nbformat.v4.new_code_cell("k = 1", metadata={"tags": ["parameters"]})
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python", "language": "python"}}
    nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=kernel), folder / "empty.ipynb")
    (folder / "grid.toml").write_text(f"k = {list(range(runs))}")
    line = ["sweep", folder / "empty.ipynb", folder / "grid.toml", "--out"]
    for case in (f"{runs} empty runs, two at a time", "the same again, all kept"):
        save("interfaces_start", case, {"seconds": seconds("causal-nb", *line, folder / "here", "--jobs", 2)})
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        took = seconds("causal-nb", *line, folder / "there", "--scheduler", cluster.scheduler_address)
    save("interfaces_start", f"{runs} empty runs on two Dask workers", {"seconds": took})


@in_scratch
def studies(folder):
    limits = {name: str(os.cpu_count()) for name in os.environ if name.endswith("_NUM_THREADS")}
    took = seconds("causal-nb", "run", "-p", "source=real", "--out", folder, **limits)
    save("interfaces_start", "causal-nb run: all six studies, on two cores", {"seconds": took})


if __name__ == "__main__":
    run_parts(start, methods, studies, sweeps)  # Dask changes how later processes get memory, so it comes last
