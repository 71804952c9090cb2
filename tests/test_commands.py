"""The four commands, on files as users bring them."""

import json
import os
import re
import shlex
import shutil

import numpy as np
import pandas as pd
import papermill
import pytest
from test_run import command, contents
from test_tables import FORMS
from typer.main import get_command
from typer.testing import CliRunner

from causal_nb.core.bundle import project_file
from causal_nb.run.cli import app
from causal_nb.run.folders import publish
from causal_nb.run.options import TEMPLATES

CLINIC = pd.read_csv(project_file("data/clinic.csv"))
TRAITS = pd.read_csv(project_file("data/traits.csv"))
GWAS = "epistasis data/cohort.bed --phenotypes t.csv --trait height"


@pytest.fixture(autouse=True)
def in_a_folder_with_the_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert CliRunner().invoke(app, ["copy", "data"]).exit_code == 0


def check(line, table=None, status=0):
    """What `--check` prints, with `table` saved as t.csv."""
    if table is not None:
        table.to_csv("t.csv", index=False)
    result = CliRunner().invoke(app, [*shlex.split(line), "--check"], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


@pytest.mark.parametrize("method", TEMPLATES)
def test_options_template_and_defaults_agree(method):
    options = {option.name: option.default for option in get_command(app).commands[method].params}
    assert set(options) - {"out", "check"} == set(TEMPLATES[method])
    assert all(options[name] == value for name, value in TEMPLATES[method].items() if value)
    assert set(papermill.inspect_notebook(project_file(f"nbs/templates/{method}.ipynb"))) == set(TEMPLATES[method])


@pytest.mark.parametrize(
    ("method", "table", "finding"),
    [
        ("deepvase", "edges.csv", "age → systolic"),
        ("cool", "subgroups.csv", "smoker = yes"),
        ("d2cl", "pairs.csv", "Worth testing"),
        ("epistasis", "terms.csv", "snp390 × snp40"),
    ],
)
def test_the_example_in_the_help_gives_a_report(tmp_path, method, table, finding):
    example = CliRunner().invoke(app, [method, "--help"]).output.rpartition("causal-nb ")[2]
    done, folder = command(*shlex.split(example)), tmp_path / f"{method}-results"
    assert done.returncode == 0, done.stderr
    page, record = (folder / "report.html").read_text(), json.loads((folder / "run.json").read_text())
    assert finding in page and "<img" in page and not re.search(r'<script|(src|href)="(?!data:)', page)
    assert done.stdout.index("Used: ") < done.stdout.index(": wrote ")
    assert table in record["outputs"] and record["format"] == 1 and all(map(os.path.isfile, record["inputs"]))
    for name, content in contents(folder).items():
        text = re.sub(r"[A-Za-z0-9+/=]{200,}", "", content.decode())  # without the pictures
        assert not re.search(r"\b(P\d{4}|S\d{3})\b", text), name


def test_refused_inputs_give_status_2_and_leave_no_folder(tmp_path):
    done = command("cool", "data/clinic.csv", "--outcome", "strok")
    assert done.returncode == 2 and done.stderr.rstrip().endswith(
        "Error: Unknown column 'strok'. Did you mean 'stroke'?"
    )
    assert not done.stdout and [path.name for path in tmp_path.iterdir()] == ["data"]


def test_an_untidy_file_with_odd_names_gives_the_same_links_and_reruns(tmp_path):
    names = {"age": "<script>", "systolic": "=1+1", "bmi": "$x$", "crp": 'a"b {c}'}
    untidy = CLINIC.assign(
        crp=CLINIC.crp * 1000, smoker=np.where(CLINIC.age > 50, CLINIC.smoker.str.upper() + " ", CLINIC.smoker)
    )
    text = untidy.rename(columns=names).iloc[:, ::-1].to_csv(index=False, sep=";", decimal=",", na_rep="N/A")
    (tmp_path / "my {file}.csv").write_text("Stroke clinic, 2024\n\n" + text, encoding="utf-16", newline="\r\n")
    assert command("deepvase", "data/clinic.csv", "--target", "crp", "--out", "clean").returncode == 0
    done = command("deepvase", "my {file}.csv", "--target", names["crp"], "--out", "{odd}", PYTHONHASHSEED="7")
    assert done.returncode == 0, done.stderr
    clean, odd = (pd.read_csv(f"{folder}/edges.csv") for folder in ("clean", "{odd}"))
    assert len(clean) >= 2 and clean.replace(names)[["source", "target", "basis"]].equals(
        odd[["source", "target", "basis"]]
    )
    assert "<script" not in (tmp_path / "{odd}/report.html").read_text()
    assert "'=1+1" in (tmp_path / "{odd}/associations.csv").read_text()
    assert command("rerun", "{odd}/run.json", "--out", "again").returncode == 0
    assert all(contents(tmp_path / "again")[file.name] == file.read_bytes() for file in tmp_path.glob("{odd}/*.csv"))
    (tmp_path / "my {file}.csv").write_text(text)
    assert "have changed" in command("rerun", "{odd}").stderr


@pytest.mark.parametrize("form", FORMS)
def test_saved_forms_give_the_same_check(tmp_path, form):
    outputs = []
    for content in (FORMS["plain"], FORMS[form]):
        (tmp_path / "t.csv").write_bytes(content)
        outputs.append(check("deepvase t.csv"))
    assert outputs[0] == outputs[1] and "Missing cells: 5." in outputs[0] and "Column id holds the IDs" in outputs[0]


@pytest.mark.parametrize(
    ("line", "table", "expected"),
    [
        ("deepvase t.csv", CLINIC.assign(flat=1, kg=CLINIC.bmi * 3), r"flat \(constant\), kg \(a copy of bmi\)"),
        (
            "deepvase t.csv",
            CLINIC.assign(stage=CLINIC.age // 20 * 1.0, old=CLINIC.age > 60),
            r"stage +ordinal[\s\S]*old +binary",
        ),
        (
            "deepvase t.csv --type stage=nominal",
            CLINIC.assign(stage=CLINIC.age // 20 * 1.0),
            r"stage +nominal +0 +1, 2, 3, 4",
        ),
        (
            "deepvase t.csv --type 'g=lo<mid<hi'",
            CLINIC.assign(g=["hi", "lo", "MID"] * 400),
            r"g +ordinal +0 +lo, mid, hi",
        ),
        (
            "deepvase t.csv --ignore age,sex --transform log",
            CLINIC,
            r"asked: age, sex[\s\S]*3 columns: bmi, systolic, crp",
        ),
        ("deepvase t.csv --id code", CLINIC.assign(code=range(1200)), "Column code holds the IDs"),
        ("deepvase t.csv", CLINIC.assign(patient_id=np.arange(1200) // 4), "900 rows repeat an earlier ID"),
        (
            "deepvase t.csv",
            pd.DataFrame(np.random.default_rng(0).random((25, 80))).add_prefix("g"),
            "25 rows and 80 columns",
        ),
        (
            "cool t.csv --outcome stroke --event 2",
            CLINIC.assign(stroke=1 + (CLINIC.stroke == "yes")),
            "event is stroke = 2",
        ),
        (
            "cool t.csv --outcome stroke",
            CLINIC.replace({"stroke": {"yes": "Dead", "no": "alive"}}),
            "event is stroke = Dead",
        ),
        (
            "cool t.csv --outcome stroke --weights bmi",
            CLINIC.dropna(),
            r"weighted by bmi[\s\S]*age +continuous +0 +< \d+",
        ),
        (
            "d2cl t.csv --known data/known.csv",
            pd.read_csv(project_file("data/expression.csv")).iloc[:, :-1],
            r"\(g59\): 36",
        ),
        (
            GWAS,
            TRAITS.assign(height=[1, 2, 2, 0, -9, 1] * 100),
            r"200 cases \(height = 2\) and 200 controls[\s\S]*-9\): 200",
        ),
        (GWAS, TRAITS.replace("S001", "X1"), r"match no genotyped ID, left out: 1[\s\S]*only in the phenotypes: X1"),
    ],
)
def test_the_check_says_how_the_data_were_read(line, table, expected):
    assert re.search(expected, check(line, table))


@pytest.mark.parametrize(
    ("line", "table", "message"),
    [
        ("deepvase t.csv", CLINIC.astype({"crp": object}).replace({"crp": {CLINIC.crp[4]: "<0.5"}}), "'<0.5' (row 5)"),
        ("deepvase t.csv", CLINIC[:10], "at least 20"),
        ("deepvase t.csv", CLINIC.replace({"crp": {CLINIC.crp[0]: np.inf}}), "'crp' has infinite values"),
        ("deepvase t.csv", CLINIC.rename(columns={"bmi": "age"}), "more than once: age"),
        ("deepvase t.csv", pd.DataFrame(np.eye(30, 2100)).add_prefix("g"), "the limit for all pairs is 2,000"),
        ("deepvase absent.csv", None, "There is no file"),
        ("deepvase t.csv --target crpp", CLINIC, "Did you mean 'crp'?"),
        ("deepvase t.csv --fdr 5", CLINIC, "between 0 and 1"),
        ("deepvase t.csv --knowledge data/knowledge.toml", CLINIC.drop(columns="sex"), "knowledge 'sex'"),
        ("deepvase t.csv --transform log", CLINIC.assign(bmi=CLINIC.bmi - 25), "go below: bmi"),
        ("cool t.csv --outcome stroke", CLINIC.assign(stroke=[1, 2] * 600), "--event"),
        ("cool data/clinic.csv --outcome stroke --score t.csv", CLINIC.replace("male", "other"), "other"),
        (
            "d2cl data/expression.csv --known t.csv",
            pd.read_csv(project_file("data/known.csv")).assign(causal=0),
            "they have 0",
        ),
        (GWAS, TRAITS.drop(columns="IID"), "no column of IDs"),
        (GWAS + " --covariate weight", TRAITS, "covariate 'weight'"),
    ],
)
def test_mistakes_stop_before_any_fitting(line, table, message):
    assert message in check(line, table, status=2)


def test_contradictory_knowledge_and_a_truncated_bed(tmp_path):
    (tmp_path / "k.toml").write_text('tiers = [["age"], ["bmi"]]\nrequired = [["bmi", "age"]]')
    assert "contradicts itself" in check("deepvase data/clinic.csv --knowledge k.toml", status=2)
    os.truncate("data/cohort.bed", 1000)
    assert "truncated" in check(GWAS, TRAITS, status=2)


def test_genes_in_rows_joined_to_a_clinical_table(tmp_path):
    CLINIC.set_index("patient_id")[["bmi", "crp"]][:300].T.to_csv("genes.tsv", sep="\t", index_label="sample")
    CLINIC[["patient_id", "stroke"]][20:310].sample(frac=1, random_state=0).to_csv("t.csv", index=False)
    done = command("deepvase", "genes.tsv", "--transpose", "--join", "t.csv", "--out", "out")
    page = (tmp_path / "out/report.html").read_text()
    assert "280 rows are in both" in page and "20 in genes.tsv and 10 in" in page
    assert (
        "only in genes.tsv: P0000" in done.stdout and "P0000" not in page + (tmp_path / "out/report.ipynb").read_text()
    )


def test_a_new_cohort_with_swapped_alleles_and_results_beside_the_inputs(tmp_path):
    for ending in (".bed", ".fam"):
        shutil.copy(f"data/cohort{ending}", f"new{ending}")
    (tmp_path / "new.bim").write_text((tmp_path / "data/cohort.bim").read_text().replace("A\tG", "g\ta"))
    TRAITS.to_csv("terms.csv", index=False)
    done = command(*shlex.split(GWAS.replace("t.csv", "terms.csv")), "--score", "new.bed", "--out", ".")
    assert "the new one is terms-2.csv" in done.stdout and pd.read_csv("terms.csv").equals(TRAITS)
    assert "swapped" in (tmp_path / "report.html").read_text() and len(pd.read_csv("predictions.csv")) == 600


RECORD = {"versions": {"causal-nb": "0.1.0"}, "parameters": {}}


def test_a_full_disk_keeps_earlier_results(tmp_path, monkeypatch):
    publish(out := tmp_path / "out", {"edges.csv": b"first"}, RECORD)
    before = contents(out)

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        publish(out, {"edges.csv": b"second"}, RECORD)
    assert contents(out) == before


def test_edited_results_are_kept_and_those_of_the_first_release_are_replaced(tmp_path):
    (out := tmp_path / "out").mkdir()
    (out / "run.json").write_text(json.dumps(RECORD | {"format": 1, "outputs": ["report.ipynb", "../t.csv"]}))
    for file in (out / "report.ipynb", tmp_path / "t.csv"):
        file.write_text("old")
    publish(out, {"report.ipynb": b"new"}, RECORD)
    assert set(contents(out)) == {"report.ipynb", "run.json"} and (tmp_path / "t.csv").exists()
    (out / "report.ipynb").write_text("my own work")
    publish(out, {"report.ipynb": b"newer"}, RECORD)
    assert contents(out)["report.ipynb"] == b"my own work" and contents(out)["report-2.ipynb"] == b"newer"
