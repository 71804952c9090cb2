"""The exported library, the README and the wheel are what the sources say."""

import ast
import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from readme import ROOT, readme

from causal_nb.run.folders import own_files

LAYERS = {"core": 0, "data": 1, "cool": 2, "d2cl": 2, "deepvase": 2, "epistasis": 2, "run": 3}


def modules(folder):
    files = (file for file in (folder / "causal_nb").rglob("*.py") if file.name != "__init__.py")
    return {str(file.relative_to(folder)): file.read_text() for file in files}


@pytest.fixture
def sources(tmp_path):
    for name in ("nbs", "data"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in ("pyproject.toml", "setup.py", "settings.ini", "README.md", "MANIFEST.in", "causal_nb/__init__.py"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / name)
    return tmp_path


def test_the_library_is_what_the_notebooks_export(sources):
    subprocess.run([os.path.join(os.path.dirname(sys.executable), "nbdev-export")], cwd=sources, check=True)
    assert modules(sources) == modules(ROOT), "run `make export`, and delete modules that have lost their notebook"


def test_the_readme_is_what_the_index_says():
    assert (ROOT / "README.md").read_text(encoding="utf-8") == readme(), "run `make export`"


def test_the_wheel_holds_what_run_needs(sources):
    shutil.copytree(ROOT / "causal_nb", sources / "causal_nb", dirs_exist_ok=True)
    code = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", code], cwd=sources, check=True, capture_output=True)
    names = zipfile.ZipFile(next(sources.glob("dist/*.whl"))).namelist()
    wanted = ("_bundle/settings.ini", "_bundle/data/registry.toml", "_bundle/nbs/studies/brca.ipynb", "run/cli.py")
    assert {f"causal_nb/{name}" for name in wanted} <= set(names)


def test_imports_run_one_way():
    crossings = {
        (path.split("/")[1], node.module.split(".")[0])
        for path, text in modules(ROOT).items()
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.ImportFrom) and node.level == 2  # the export makes imports relative
    }
    assert ("run", "core") in crossings
    assert not [(own, other) for own, other in crossings if own != other and LAYERS[other] >= LAYERS[own]]


def test_a_new_run_may_replace_the_reports_of_a_clone():
    pages = sorted(page for page in ROOT.glob("reports/*/report.html") if "-" not in page.parent.name)
    assert len(pages) == 6 and all("report.html" in own_files(page.parent)[1] for page in pages)


def test_no_stored_output_shows_where_a_library_is_installed():
    notebooks = [path for path in ROOT.glob("nbs/**/*.ipynb") if ".ipynb_checkpoints" not in path.parts]
    assert notebooks and not [path.name for path in notebooks if "site-packages" in path.read_text(encoding="utf-8")]
