"""The commands in the README and the guide run. Blocks marked `bash` need a cluster or a long run."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from check_site import Page
from readme import ROOT
from test_run import QUICK, command

PAGES = [ROOT / "nbs/index.ipynb", *sorted(ROOT.glob("nbs/guide/*.ipynb"))]
# These examples have tests of their own, which also look at the reports.
TESTED = ("deepvase data/clinic.csv --knowledge", "d2cl data/", "epistasis data/", "run ")


def commands(page):
    text = "\n".join(cell.source for cell in nbformat.read(page, 4).cells if cell.cell_type == "markdown")
    lines = (line for block in re.findall(r"```sh\n(.*?)```", text, re.S) for line in block.splitlines())
    return [line.removeprefix("causal-nb ") for line in lines if line.startswith("causal-nb ")]


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.stem)
def test_documented_commands(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in commands(page):
        shorter = ["--help" if line.startswith("run ") else "--check"] * line.startswith(TESTED)
        shorter = [*QUICK, "-p", "resamples=1"] if line.startswith("run sepsis") else shorter
        done = command(*shlex.split(line, comments=True), *shorter)
        assert done.returncode == 0, (line, done.stderr)


def test_documented_make_targets_exist():
    text = "".join(page.read_text(encoding="utf-8") for page in (*PAGES, ROOT / "CONTRIBUTING.md"))
    targets = set(re.findall(r'[`"]make ([a-z-]+)', text))
    assert {"reports", "test", "docs", "benchmark"} <= targets
    subprocess.run(["make", "--dry-run", *targets], cwd=ROOT, check=True, capture_output=True)


def test_a_study_runs_under_plain_papermill(tmp_path):
    settings = {"seed": "1", "source": "simulated", "shuffles": "1"}
    line = [Path(sys.executable).with_name("papermill"), ROOT / "nbs/studies/microbiome.ipynb", "out.ipynb"]
    subprocess.run([*line, *(part for pair in settings.items() for part in ("-p", *pair))], cwd=tmp_path, check=True)
    assert (tmp_path / "edges.csv").exists()


def test_the_site_check_finds_each_kind_of_fault(tmp_path):
    good = '<a href="page.html#top"></a><a href="https://example.org"></a><math></math>'
    bad = '<a href="gone.html"></a><script src="https://example.org/a.js"></script><span class="math inline">'
    (tmp_path / "page.html").write_text(good + bad)
    assert [fault.split()[0] for fault in Page(tmp_path / "page.html").faults] == ["links", "loads", "a"]


def test_links_between_notebooks_lead_somewhere():
    broken, total = [], 0
    for page in ROOT.glob("nbs/**/[!.]*.ipynb"):
        text = "\n".join(cell.source for cell in nbformat.read(page, 4).cells if cell.cell_type == "markdown")
        links = re.findall(r"\]\(((?!http)[^)#\s]+)", text)
        broken, total = (
            broken + [(page.name, link) for link in links if not (page.parent / link).exists()],
            total + len(links),
        )
    assert total > 100 and not broken
