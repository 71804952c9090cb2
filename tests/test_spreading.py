"""Sweeps and fits give the same results on one process, several, or a cluster, and survive being killed."""

import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import distributed
import joblib
import nbformat
import numpy as np
import pandas as pd
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from test_run import command

from causal_nb import D2CL, CoOL, DeepVASE, Epistasis, InputError
from causal_nb.cool.robustness import robustness
from causal_nb.core.bundle import project_file
from causal_nb.d2cl.simulate import simulate_screen
from causal_nb.epistasis.simulate import simulate_trait

BIN = Path(sys.executable).parent
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def wait_for(condition, seconds=90):
    end = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.05)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A real scheduler and two workers, on loopback only."""
    port, local = free_port(), ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    address, folder = f"tcp://127.0.0.1:{port}", tmp_path_factory.mktemp("cluster")
    lines = [["scheduler", "--port", str(port)], *[["worker", address, "--nthreads", "1", "--no-nanny"]] * 2]
    processes = [subprocess.Popen([BIN / "dask", *line, *local], cwd=folder, **QUIET) for line in lines]
    try:
        with distributed.Client(address, timeout=60) as client:
            client.wait_for_workers(2, 60)
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.fixture
def gated(tmp_path, monkeypatch):
    """A notebook that logs its start and, past k = 2, waits for the file `go`; and a grid for it."""
    monkeypatch.chdir(tmp_path)
    code = f"""
import os, time
open({str(tmp_path)!r} + f'/started-{{k}}-{{os.getpid()}}', 'w').close()
while k > 2 and not os.path.exists({str(tmp_path / "go")!r}):
    time.sleep(0.05)
open('edges.csv', 'w').write(f'source,target,directed\\na,b,False\\na,c{{12 // k}},False\\n')
"""
    cells = [new_code_cell("k = 1", metadata={"tags": ["parameters"]}), new_code_cell(code)]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python", "language": "python"}}
    nbformat.write(new_notebook(cells=cells, metadata=kernel), "own.ipynb")
    Path("grid.toml").write_text("k = [1, 2, 3, 4]")
    return ["sweep", "own.ipynb", "grid.toml"]


def started():
    return sorted(int(file.name.split("-")[1]) for file in Path().glob("started-*"))


def test_a_killed_sweep_resumes_and_a_failing_run_stops_no_other(gated):
    process = subprocess.Popen([BIN / "causal-nb", *gated, "--jobs", "1"], **QUIET)
    wait_for(lambda: 3 in started() and len(list(Path().glob("sweep-results/*/run.json"))) == 2)
    process.send_signal(signal.SIGKILL)
    process.wait()
    Path("go").touch()
    Path("grid.toml").write_text("k = [0, 1, 2, 3, 4]")
    done, table = command(*gated), pd.read_csv("sweep-results/sweep.csv")
    assert done.returncode == 1 and "already finished: 2" in done.stdout and started() == [0, 1, 2, 3, 3, 4]
    assert table.query("finding == 'a – b'").runs_with_it.tolist() == [4] * 4 and table.status[0] == "failed"
    assert "ZeroDivisionError" in Path("sweep-results/index.html").read_text()


def test_an_interrupted_sweep_stops_without_a_traceback(gated):
    process = subprocess.Popen([BIN / "causal-nb", *gated, "--jobs", "1"], stderr=subprocess.PIPE, text=True)
    wait_for(lambda: 3 in started())
    process.terminate()
    assert "Traceback" not in process.communicate(timeout=60)[1] and process.returncode == 130
    assert started() == [1, 2, 3]


@pytest.mark.parametrize(
    ("grid", "message"),
    [("kk = [1]", "Did you mean 'k'?"), ("k = ['a']", "values like 1"), ("k = []", "0 runs"), ("k = [", "TOML")],
)
def test_a_bad_grid_starts_nothing(gated, grid, message):
    Path("grid.toml").write_text(grid)
    done = command(*gated)
    assert done.returncode == 2 and message in done.stderr and not started()


def test_fits_agree_on_one_process_two_and_a_cluster(cluster, monkeypatch):
    monkeypatch.setattr("causal_nb.deepvase.discovery.WORTH_SPREADING", 0)
    clinic = pd.read_csv(project_file("data/clinic.csv"), nrows=400).drop(columns="patient_id")
    screen, truth = simulate_screen(p=300, n=40, known_share=0.04), simulate_trait(n=400, p=2000, s=3)

    def results(n_jobs):
        graph = DeepVASE(n_bootstrap=2, n_jobs=n_jobs).fit(clinic)
        groups = robustness(
            CoOL(n_jobs=n_jobs).fit(clinic, "stroke"), clinic.drop(columns="stroke"), clinic.stroke, subsamples=2
        )
        terms = Epistasis(n_jobs=n_jobs).fit(truth.genotypes, truth.trait).terms_
        return (
            graph.edges_,
            graph.stability_,
            groups,
            terms,
            D2CL(n_jobs=n_jobs).fit(screen.table, screen.known).scores(),
        )

    alone, two = results(None), results(2)
    with (
        distributed.Client(cluster[0]) as client,
        joblib.parallel_config("dask"),
        distributed.get_task_stream(client) as tasks,
    ):
        spread = results(-1)
    assert len(tasks.data) > 10 and len(alone[0]) and len(alone[3])
    for first, *others in zip(alone, two, spread, strict=True):
        for other in others:
            pd.testing.assert_frame_equal(first, other, rtol=1e-4)


def test_a_template_on_a_cluster_gives_the_same_tables(cluster, tmp_path):
    for out, extra in (("here", []), ("there", ["--scheduler", cluster[0]])):
        grid = tmp_path / "grid.toml"
        grid.write_text(f"table = '{project_file('data/clinic.csv')}'\noutcome = 'stroke'\nseed = [1, 2]")
        assert command("sweep", "cool", grid, "--out", tmp_path / out, *extra).returncode == 0
    tables = [
        {file.relative_to(tmp_path / out): file.read_bytes() for file in (tmp_path / out).rglob("*.csv")}
        for out in ("here", "there")
    ]
    assert tables[0] == tables[1] and b"smoker = yes" in tables[0][Path("sweep.csv")]


def test_a_sweep_outlives_a_worker(cluster, gated):
    address, workers = cluster
    process = subprocess.Popen([BIN / "causal-nb", *gated, "--scheduler", address], **QUIET)
    wait_for(lambda: {3, 4} <= set(started()) or time.sleep(3) or bool({3, 4} & set(started())))
    pid = next(int(file.name.split("-")[2]) for file in Path().glob("started-[34]-*"))
    busy = psutil.Process(pid).ppid()
    next(worker for worker in workers if worker.pid == busy).kill()
    Path("go").touch()
    assert process.wait(120) == 0 and len(started()) == 5
    assert command(*gated, "--out", "local").returncode == 0
    assert Path("sweep-results/sweep.csv").read_text() == Path("local/sweep.csv").read_text()
    assert len(list(Path().glob("sweep-results/*/report.html"))) == 4


def test_d2cl_trains_on_two_processes_and_resumes(tmp_path):
    script = tmp_path / "train.py"
    script.write_text(
        "import os, numpy as np\nfrom causal_nb import D2CL\nfrom causal_nb.d2cl.simulate import simulate_screen\n"
        "s = simulate_screen(p=110, n=100)\nmodel = D2CL(epochs=2, checkpoint='fit.pt').fit(s.table, s.known)\n"
        "np.save('rank' + os.environ['RANK'], model.history_.validation_loss)\n"
    )
    launch = [
        BIN / "torchrun",
        "--nproc-per-node",
        "2",
        "--master-addr",
        "127.0.0.1",
        "--master-port",
        str(free_port()),
    ]
    subprocess.run(
        [*launch, script], cwd=tmp_path, env=os.environ | {"GLOO_SOCKET_IFNAME": "lo"}, check=True, timeout=200
    )
    screen = simulate_screen(p=110, n=100)
    alone, resumed = (
        D2CL(epochs=4, checkpoint=file).fit(screen.table, screen.known) for file in (None, tmp_path / "fit.pt")
    )
    losses = [np.load(tmp_path / f"rank{rank}.npy") for rank in (0, 1)]
    assert np.array_equal(*losses) and np.array_equal(resumed.history_.validation_loss[:3], losses[0])
    assert np.allclose(resumed.history_.validation_loss, alone.history_.validation_loss, rtol=0.01)
    assert np.allclose(resumed.predict_proba(screen.held_out), alone.predict_proba(screen.held_out), atol=0.02)
    with pytest.raises(InputError, match="other data or settings"):
        D2CL(checkpoint=tmp_path / "fit.pt", random_state=1).fit(screen.table, screen.known)
