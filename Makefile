PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
export PATH := $(abspath $(BIN)):$(PATH)

.PHONY: reports test lab export docs benchmark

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
	$(BIN)/python tests/readme.py

# Needs Quarto on the path; without it nbdev would try to install it with sudo.
docs: $(VENV)/.installed-dev
	@command -v quarto >/dev/null || { echo "Install Quarto first, from quarto.org or conda-forge."; exit 1; }
	$(BIN)/nbdev-docs --n-workers 2 --skip-folder-re '^(studies|templates|[_.])'
	for page in reports/*/report.html; do mkdir -p _docs/$${page%/*} && cp $$page _docs/$$page; done
	cp CONTRIBUTING.md _docs/

# The peers live apart from the project's environment; adelie needs NumPy 1, and so one more.
benchmark: .venv-peers/.installed
	for part in deepvase_accuracy deepvase_speed cool epistasis_accuracy epistasis_speed d2cl harder interfaces; do \
		.venv-peers/bin/python benchmarks/$$part.py || exit; done

.venv-peers/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/pip install -c constraints.txt -e '.[dev,peers]'
	.venv-peers/bin/pip install --no-deps pysubgroup==0.9.0  # it asks for NumPy 1, but runs on 2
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
