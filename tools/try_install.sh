#!/usr/bin/env bash
# Installs the project into a new environment and uses it outside the checkout:
# first from a wheel built from the sdist, then from the last commit by its git URL.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

python -m build --outdir "$scratch/dist" "$project" >"$scratch/build.log" 2>&1 || { cat "$scratch/build.log"; exit 1; }
python -m venv "$scratch/env"
export PATH="$scratch/env/bin:$PATH"
unset PYTHONPATH

for source in "$scratch"/dist/*.whl "git+file://$project"; do
    cd "$(mktemp -d "$scratch/use.XXXXXX")"
    pip install --quiet -c "$project/constraints.txt" "$source"
    causal-nb copy data
    causal-nb deepvase data/clinic.csv --knowledge data/knowledge.toml
    causal-nb cool data/clinic.csv --outcome stroke
    causal-nb d2cl data/expression.csv --known data/known.csv
    causal-nb epistasis data/cohort.bed --phenotypes data/traits.csv --trait height
    causal-nb run sepsis -p source=simulated -p shuffles=1 -p resamples=1
    causal-nb copy cool
    papermill cool.ipynb edited.ipynb
    ls {deepvase,cool,d2cl,epistasis}-results/report.html reports/sepsis-simulated/report.html subgroups.csv
    pip uninstall --quiet --yes causal-nb
done
echo "Both installs work."
