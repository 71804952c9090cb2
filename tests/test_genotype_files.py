"""Each format gives the calls that an independent library wrote."""

import gzip

import bed_reader
import numpy as np
import pgenlib
import pytest
from hypothesis import given
from hypothesis import strategies as st

from causal_nb import InputError, read_genotypes
from causal_nb.data.genotypes import as_genotypes

COUNTS = np.random.default_rng(0).choice([0, 1, 2, np.nan], size=(11, 6))
HEADER = '##fileformat=VCFv4.2\n##contig=<ID=1>\n##FORMAT=<ID=GT,Number=1,Type=String,Description="Genotype">\n'


def vcf(people, sites):
    lines = ["#CHROM POS ID REF ALT QUAL FILTER INFO FORMAT " + " ".join(people), *sites]
    return HEADER + "".join("\t".join(line.split()) + "\n" for line in lines)


@given(st.integers(1, 40), st.integers(1, 9), st.sampled_from("CF"))
def test_packing_loses_nothing(n, p, order):
    counts = np.asarray(np.random.default_rng(n).choice([0, 1, 2, np.nan], size=(n, p)), order=order)
    assert np.array_equal(as_genotypes(counts).dosages(), counts, equal_nan=True)


@pytest.fixture
def bed(tmp_path):
    names = {"sid": ["rs1", ".", ".", "rs4", "rs5", "rs6"], "bp_position": range(10, 16), "chromosome": ["2"] * 6}
    bed_reader.to_bed(
        tmp_path / "v1.2.bed", COUNTS, names | {"iid": [f"{i:03}" for i in range(11)], "allele_1": ["a"] * 6}
    )
    return tmp_path / "v1.2.bed"


@pytest.mark.parametrize("ending", ["", ".bed", ".fam"])
def test_bed(bed, ending):
    genotypes = read_genotypes(f"{bed.with_suffix('')}{ending}")
    assert np.array_equal(genotypes.dosages(), bed_reader.open_bed(bed).read(), equal_nan=True)
    assert list(genotypes.variants.name[:3]) == ["rs1", "2:11", "2:12"] and genotypes.samples[7] == "007"
    assert set(genotypes.variants.allele) == {"A"}


@pytest.mark.parametrize(
    ("ending", "damage", "message"),
    [
        (".bed", lambda data: data[:-2], "truncated"),
        (".bed", lambda data: b"abc" + data[3:], "not a variant-major"),
        (".bim", lambda data: data + b"2 rs9 0 99 A G\n", "7 variants in the .bim"),
        (".bim", lambda data: data[:-6], "cut short"),
        (".fam", lambda data: b"", "empty"),
    ],
)
def test_broken_plink_files(bed, ending, damage, message):
    file = bed.with_suffix(ending)
    file.write_bytes(damage(file.read_bytes()))
    with pytest.raises(InputError, match=message):
        read_genotypes(bed)


def test_pgen(tmp_path):
    with pgenlib.PgenWriter(bytes(tmp_path / "c.pgen"), 11, variant_ct=6) as writer:
        writer.append_biallelic_batch(np.nan_to_num(COUNTS.T, nan=-9).astype(np.int8, order="C"))
    (tmp_path / "c.psam").write_text("#IID\tSEX\n" + "".join(f"p{i}\tNA\n" for i in range(11)))
    (tmp_path / "c.pvar").write_text(
        "##x\n#CHROM\tPOS\tID\tREF\tALT\n" + "".join(f"1\t{j}\trs{j}\tG\tT\n" for j in range(6))
    )
    genotypes = read_genotypes(tmp_path / "c")
    assert np.array_equal(genotypes.dosages(), COUNTS, equal_nan=True) and set(genotypes.variants.allele) == {"T"}


def test_vcf(tmp_path):
    text = vcf("abcd", ["1 5 . A C,T . . . GT 0/1 2|2 ./. 1/2", "1 9 rs9 G A . . . GT 0 1 . 0/1"])
    (tmp_path / "c.vcf.gz").write_bytes(gzip.compress(text.encode()))
    genotypes = read_genotypes(tmp_path / "c.vcf.gz")
    assert np.array_equal(
        genotypes.dosages().T, [[1, 0, np.nan, 1], [0, 2, np.nan, 1], [0, 2, np.nan, 1]], equal_nan=True
    )
    assert list(genotypes.variants.name) == ["1:5:A:C", "1:5:A:T", "rs9"]


@pytest.mark.parametrize("line", ["1 9 . A C . . . GT 0/1", ""])
def test_a_broken_vcf(tmp_path, line):
    (tmp_path / "c.vcf").write_text(vcf("abcd", ["1 5 . A C . . . GT 0/1 0/0 0/0 0/0", line]))
    with pytest.raises(InputError, match=r"Cannot read .*c\.vcf: the line after 1:5.*blank lines"):
        read_genotypes(tmp_path / "c.vcf")
