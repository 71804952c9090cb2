"""A table as people save it reads as the clean one does, or the message names the cause."""

import gzip
import sys

import anndata
import numpy as np
import pandas as pd
import pyreadstat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from causal_nb import InputError, read_table

RNG = np.random.default_rng(0)
CLEAN = pd.DataFrame({
    "id": [f"{i:03}" for i in range(30)],
    "Größe": RNG.normal(170, 9, 30).round(1),
    "count": RNG.integers(900, 5000, 30).astype(float),
    "crp": np.where(np.arange(30) % 7, RNG.lognormal(size=30).round(2), np.nan),
    "site": RNG.choice(["north", "south, upper"], 30),
})  # fmt: skip
PLAIN = CLEAN.to_csv(index=False)
GERMAN = CLEAN.to_csv(index=False, sep=";", decimal=",")


def same(table, expected=CLEAN):
    pd.testing.assert_frame_equal(table.reset_index(drop=True), expected, check_dtype=False, check_column_type=False)


FORMS = {
    "plain": PLAIN.encode(),
    "semicolons": GERMAN.encode(),
    "thousands": CLEAN.assign(count=CLEAN["count"].map("{:,.0f}".format)).to_csv(index=False).encode(),
    "tabs": CLEAN.to_csv(index=False, sep="\t").encode(),
    "byte-order mark": PLAIN.encode("utf-8-sig"),
    "utf-16": CLEAN.to_csv(index=False, sep="\t", lineterminator="\r\n").encode("utf-16"),
    "windows": GERMAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac": PLAIN.replace("\n", "\r").encode(),
    "empty rows": ("\n" + PLAIN.replace("\n005", "\n\n,,,,\n005") + ",,,,\n\n").encode(),
    "title": ("Trial 7, baseline visit\n\n" + PLAIN).encode(),
    "padded title": ("Trial 7;;;;\n;;;;\n" + GERMAN).encode(),
    "empty columns": "".join(f",{line},,\n" for line in PLAIN.splitlines()).encode(),
    "spaces after commas": CLEAN.to_csv(index=False, sep=";").replace(";", "; ").encode(),
    **{f"missing as {mark}": CLEAN.to_csv(index=False, na_rep=mark).encode() for mark in ("NA", "N/A", ".", " ")},
}


@pytest.mark.parametrize("form", FORMS)
def test_text_files(tmp_path, form):
    (tmp_path / "t.csv").write_bytes(FORMS[form])
    same(table := read_table(tmp_path / "t.csv"))
    assert table.index[7] == "007"


def test_gzip(tmp_path):
    (tmp_path / "t.csv.gz").write_bytes(gzip.compress(GERMAN.encode()))
    same(read_table(tmp_path / "t.csv.gz"))


@pytest.mark.parametrize("settings", [{}, {"index_label": False}, {"index_label": False, "sep": " "}])
def test_row_names_are_no_variable(tmp_path, settings):
    expected = CLEAN[["Größe", "count"]]
    expected.set_axis(range(1, 31)).to_csv(tmp_path / "t.txt", **settings)
    same(table := read_table(tmp_path / "t.txt"), expected)
    assert table.index[0] == "1"


@given(st.lists(st.floats(-1e12, 1e12), min_size=3, max_size=20), st.sampled_from(",;\t"))
def test_numbers_survive(tmp_path_factory, numbers, separator):
    table, path = pd.DataFrame({"a": numbers, "b": 0.25, "c": 2.0}), tmp_path_factory.mktemp("t") / "t.csv"
    table.to_csv(path, index=False, sep=separator, decimal="," if separator == ";" else ".")
    assert read_table(path).equals(table)


def test_excel_and_parquet(tmp_path):
    with pd.ExcelWriter(tmp_path / "t.xlsx") as book:
        CLEAN.to_excel(book, sheet_name="data", index=False, startrow=2, startcol=1)
        book.sheets["data"]["A1"] = "Baseline visit"
    CLEAN.to_parquet(tmp_path / "t.parquet")
    same(read_table(tmp_path / "t.xlsx"))
    same(read_table(tmp_path / "t.parquet"))
    with pd.ExcelWriter(tmp_path / "t.xlsx", mode="a") as book:
        CLEAN[:3].to_excel(book, sheet_name="notes")
    with pytest.raises(InputError, match="several sheets: data, notes"):
        read_table(tmp_path / "t.xlsx")
    same(read_table(tmp_path / "t.xlsx", sheet="data"))


@pytest.mark.parametrize("kind", ["dta", "sav", "xport"])
def test_statistical_packages(tmp_path, kind):
    coded, path = pd.DataFrame({"dose": [0.5, np.nan, 2], "arm": [2, 1, 2]}), tmp_path / f"t.{kind.replace('or', '')}"
    labels = {} if kind == "xport" else {"variable_value_labels": {"arm": {1: "placebo", 2: "drug"}}}
    getattr(pyreadstat, f"write_{kind}")(coded, path, **labels)
    same(read_table(path), coded.assign(arm=["drug", "placebo", "drug"]) if labels else coded)


def test_sparse_h5ad(tmp_path):
    counts = RNG.poisson(0.5, (30, 3)).astype(float)
    names = pd.Index([f"cell{i}" for i in range(30)], dtype=object)
    with pd.option_context("future.infer_string", False):  # anndata cannot write the newer strings
        anndata.AnnData(sparse.csr_matrix(counts), pd.DataFrame({"depth": counts.sum(1)}, names)).write_h5ad(
            tmp_path / "t.h5ad"
        )
    table = read_table(tmp_path / "t.h5ad")
    assert np.array_equal(table, np.column_stack([counts, counts.sum(1)])) and table.index[2] == "cell2"


@pytest.mark.parametrize("columns", [["Größe", "crp"], ["Größe", "site"]])
def test_variables_in_rows(tmp_path, columns):
    CLEAN.set_index("id")[columns].T.to_csv(tmp_path / "t.tsv", sep="\t", index_label="sample")
    same(table := read_table(tmp_path / "t.tsv", transpose=True), CLEAN[columns])
    assert table.index[7] == "007"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "it is empty"),
        (b"a,b\n", "no rows"),
        (b"a,b,a\n1,2,3\n", "more than once: a"),
        (b"a,b,c\n1,2,3\n4,5,6\n7,8,9,10\n", "row 3 has 4"),
        (b"a;b\n1,234;2\n2,500;3\n", "decimal comma or a thousands comma"),
        (b"1.5,2.5\n3.5,4.5\n", "Add a header row"),
        (bytes(range(256)), "not text"),
        (b"a,b\n" + b"1,2\n" * 5 + b"5,10\n", "holds totals"),
    ],
)
def test_faults_are_named(tmp_path, content, message):
    (tmp_path / "t.csv").write_bytes(content)
    with pytest.raises(InputError, match=f"t.csv.*{message}"):
        read_table(tmp_path / "t.csv")


def test_a_missing_extra_gives_the_install_line(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyreadstat", None)
    (tmp_path / "t.sav").touch()
    with pytest.raises(InputError, match=r"pip install '.\[formats\]'"):
        read_table(tmp_path / "t.sav")


@pytest.mark.parametrize(("above", "below"), [("", "Source: the clinic\n"), ("```csv\n", "```\n")])
def test_a_note_under_the_table_is_named(tmp_path, above, below):
    (tmp_path / "t.csv").write_text(above + "a,b,c\n" + "1,2,3\n4,5,7\n" * 3 + below)
    with pytest.raises(InputError, match="Remove any notes"):
        read_table(tmp_path / "t.csv")
