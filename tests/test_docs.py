"""The commands in the README and the guide run. Blocks marked `bash` need a cluster or a long run."""

import re
import shlex

import nbformat
import pytest
from readme import ROOT
from test_run import command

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
        done = command(*shlex.split(line, comments=True), *shorter)
        assert done.returncode == 0, (line, done.stderr)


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
