PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
export PATH := $(abspath $(BIN)):$(PATH)

.PHONY: reports test lab export docs try-install benchmark benchmark-all

reports: $(VENV)/.installed
	$(BIN)/causal-nb run

test: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/ruff check --isolated --select F causal_nb
	$(BIN)/mypy
	MPLBACKEND=agg OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 $(BIN)/nbdev-test --n-workers 2 --skip-folder-re '^(studies|templates|[_.])' \
		--skip-file-re '^([_.]|sachs|[a-z].*_experiments)'  # these need the peers, or ten minutes
	OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist loadfile

lab: $(VENV)/.installed-dev
	$(BIN)/jupyter lab nbs

# After editing notebooks: write causal_nb/ and README.md from them.
export: $(VENV)/.installed-dev
	$(BIN)/ruff format .
	$(BIN)/nbdev-clean
	$(BIN)/nbdev-export
	$(BIN)/python tools/readme.py

# Needs Quarto on the path; without it nbdev would try to install it with sudo.
docs: $(VENV)/.installed-dev
	@command -v quarto >/dev/null || { echo "Install Quarto first, from quarto.org or conda-forge."; exit 1; }
	PYTHONPATH=tools $(BIN)/nbdev-docs --n-workers 2 --skip-folder-re '^(studies|templates|[_.])'
	for page in reports/*/report.html; do mkdir -p _docs/$${page%/*} && cp $$page _docs/$$page; done
	$(BIN)/python tools/check_site.py _docs

try-install: $(VENV)/.installed-dev
	tools/try_install.sh

# The peers live apart from the project's environment; adelie needs NumPy 1, and so one more.
# QUICK=1 takes about ten minutes.
benchmark: .venv-peers/.installed
	.venv-peers/bin/python benchmarks/compare.py $(if $(QUICK),--quick)

benchmark-all: benchmark
	for part in benchmarks/*_accuracy.py benchmarks/harder.py benchmarks/sizes.py benchmarks/interfaces.py; do \
		PATH=$(abspath .venv-peers/bin):$$PATH python $$part || exit; done

.venv-peers/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/pip install -c constraints.txt -e '.[dev,peers]'
	.venv-peers/bin/pip install --no-deps pysubgroup==0.9.0 pygam==0.12.0  # both ask for older libraries, but run on these
	$(PYTHON) -m venv .venv-peers/adelie
	.venv-peers/adelie/bin/pip install adelie==1.1.52
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install -c constraints.txt -e .
	touch $@

$(VENV)/.installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install -c constraints.txt -e '.[dev]'
	touch $@ $(VENV)/.installed
