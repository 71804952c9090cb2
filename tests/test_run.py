import json
import os
import re
import signal
import subprocess
import sys
import time

import nbformat
import pandas as pd
import papermill
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from causal_nb.core.bundle import project_file
from causal_nb.run.execute import RunError, execute
from causal_nb.run.settings import study_defaults

QUICK = ["-p", "source=simulated", "-p", "shuffles=1"]


def command(*arguments, **environment):
    program = os.path.join(os.path.dirname(sys.executable), "causal-nb")
    return subprocess.run([program, *map(str, arguments)], capture_output=True, text=True, env=os.environ | environment)


def tiny_notebook(folder, code):
    cells = [
        new_markdown_cell("# Tiny"),
        new_code_cell("k = 1", metadata={"tags": ["parameters"]}),
        new_code_cell(code),
    ]
    nbformat.write(new_notebook(cells=cells, metadata={"language_info": {"name": "python"}}), folder / "tiny.ipynb")
    return folder / "tiny.ipynb"


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize("study", study_defaults())
def test_simulated_study(tmp_path, study):
    out, foreign = tmp_path / "reports", tmp_path / "jupyter/kernels/python3"
    foreign.mkdir(parents=True)
    (foreign / "kernel.json").write_text('{"argv": ["false"], "display_name": "other", "language": "python"}')
    short = {"source": "simulated", "shuffles": 1, "resamples": 2, "sets": 2, "planted_traits": 1}
    overrides = [f"-p{name}={value}" for name, value in short.items() if name in study_defaults()[study]]
    done = command("run", study, *overrides, "--out", out, JUPYTER_PATH=str(tmp_path / "jupyter"), MPLBACKEND="agg")
    assert done.returncode == 0, done.stderr
    folder = out / f"{study}-simulated"
    page, record = (folder / "report.html").read_text(), json.loads((folder / "run.json").read_text())
    assert f"{study}: using SIMULATED data" in done.stdout and not (out / study).exists()
    assert re.search(r"<title>[^<]+\(simulated data\)", page) and re.search(r"[1-9]\d* of the \d+ planted", page)
    assert not re.search(r'<script|(src|href)="(?!data:)', page) and len(page) < 2e6 and "<img" in page
    assert record["format"] == 1 and record["simulated"] and record["parameters"]["seed"] == 0
    assert {*record["outputs"], "run.json"} == set(contents(folder))
    assert all(len(pd.read_csv(table).columns) > 1 for table in folder.glob("*.csv"))


@pytest.mark.parametrize(("study", "defaults"), study_defaults().items())
def test_settings_and_notebook_name_the_same_parameters(study, defaults):
    assert set(papermill.inspect_notebook(project_file(f"nbs/studies/{study}.ipynb"))) == set(defaults)


def test_real_study(real_data, tmp_path):
    done = command("run", "sepsis", "-p", "shuffles=1", "-p", "resamples=0", "--out", tmp_path)
    record = json.loads((tmp_path / "sepsis/run.json").read_text())
    assert done.returncode == 0 and not record["simulated"] and "sepsis/pediatric.tsv" in record["inputs"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["sepsys"], "Did you mean 'sepsis'?"),
        (["sepsis", "-p", "sead=1"], "Did you mean 'seed'?"),
        (["sepsis", "-p", "seed"], "NAME=VALUE"),
        (["sepsis", "-p", "source=rael"], "Did you mean 'real'?"),
        (["sepsis", *QUICK, "-p", "fdr=5"], "fdr must lie between 0 and 1"),
    ],
)
def test_mistakes_give_the_cause_and_no_traceback(tmp_path, arguments, message):
    done = command("run", *arguments, "--out", tmp_path)
    assert done.returncode != 0 and message in done.stderr and "Traceback" not in done.stderr
    assert not list(tmp_path.glob("*/report.html"))


@pytest.mark.parametrize("failure", ["1 / 0", "__import__('os')._exit(1)"])
def test_a_failed_run_keeps_the_last_good_results(tmp_path, failure):
    notebook, out = tiny_notebook(tmp_path, f"open('t.csv', 'w').write(str(k))\nk or {failure}"), tmp_path / "out"
    execute(notebook, {"k": 1}, out, {})
    (out / "notes.txt").write_text("mine")
    good = contents(out)
    with pytest.raises(RunError, match=r"ZeroDivisionError|kernel died"):
        execute(notebook, {"k": 0}, out, {})
    assert contents(out) == good and nbformat.read(tmp_path / "out-failed/report.ipynb", 4).cells
    execute(notebook, {"k": 2}, out, {})
    assert (
        (out / "t.csv").read_text() == "2" and (out / "notes.txt").exists() and not (tmp_path / "out-failed").exists()
    )


def test_an_interrupted_run_publishes_nothing(tmp_path):
    code = f"import os, time\nopen({str(tmp_path / 'pid')!r}, 'w').write(str(os.getpid()))\ntime.sleep(60)"
    notebook = tiny_notebook(tmp_path, code)
    code = "import sys, pathlib as p, causal_nb.run.execute as e; e.execute(p.Path(sys.argv[1]), {}, p.Path('out'), {})"
    # A job started in the background inherits an ignored SIGINT, unlike one at a terminal.
    code = f"import signal; signal.signal(signal.SIGINT, signal.default_int_handler); {code}"
    process = subprocess.Popen([sys.executable, "-c", code, notebook], cwd=tmp_path, stderr=subprocess.DEVNULL)
    while process.poll() is None and not ((tmp_path / "pid").exists() and (tmp_path / "pid").read_text()):
        time.sleep(0.1)
    process.send_signal(signal.SIGINT)
    assert process.wait(30) != 0 and not (tmp_path / "out").exists()
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text()), 0)
