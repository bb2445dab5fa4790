"""Every contact file of the shared data gives the pixels that other readers give, or is refused."""

import gzip
import json
import subprocess

import cooler
import hictkpy
import numpy as np
import pandas as pd
import pytest
from conftest import BUILD, DATA, hiclens, needs_shared
from cooler.cli import cli

pytestmark = needs_shared
FORMATS = DATA / "formats"
TOY = ["--genome", FORMATS / "cooler/toy.chrom.sizes"]
LOCI = ["chrom1", "start1", "chrom2", "start2"]

REFUSED = {
    "formats/cooler/toy.symm.upper.var.cool": "variable bins",
    "formats/cooler/toy.asymm.2.cool": "square storage",
    "formats/hic/testFrag.hic": "restriction fragment",
}
# File: the columns (from 0) of both loci, the assembly, and the resolution to compare at.
LISTS = {
    "formats/cooler/toy.pairs": ([1, 2, 3, 4], TOY[1], 2),
    "formats/hickit/mm10.c123.pairs.gz": ([1, 2, 3, 4], None, 100_000),
    "formats/hickit/test.impute.pairs.gz": ([1, 2, 3, 4], None, 100_000),
    "formats/hickit/test.pairs.gz": ([1, 2, 3, 4], None, 100_000),
    "formats/hicpro/interactions.validPairs": ([1, 2, 4, 5], "dm6", 1_000),
    "formats/pairs/4dn.bsorted.chr21_22_only.nontriangle.pairs.gz": ([1, 2, 3, 4], "hg19", 50_000),
    "formats/pairs/4dn.bsorted.chr21_22_only.pairs.gz": ([1, 2, 3, 4], "hg19", 50_000),
    "formats/pairs/hg19.GM12878-MboI.pairs.subsample.blksrt.txt.gz": ([0, 1, 3, 4], "hg19", 2_000_000),
    "formats/pairs/mm9.sample1.pairs.gz": ([1, 2, 3, 4], None, 100_000),
    "formats/pairs/test_juicer_shortform.txt": ([1, 2, 5, 6], "hg19", 100_000),
    "formats/pairs/test_merged_nodups.txt.gz": ([1, 2, 5, 6], "hg19", 100_000),
    "gageseq2024/test/A6_A4.pairs.gz": ([0, 1, 2, 3], None, 40_000),
    "nagano2017/test/1CDX4_81.txt.gz": ([0, 1, 2, 3], "mm9", 40_000),
    "ramani2017/test/cell_204.txt.gz": ([0, 1, 2, 3], "hg19", 40_000),
    "stevens2017/Cell_1_contacts.ncc.gz": ([0, 1, 6, 7], "mm10", 40_000),
    "stevens2017/GSM2219497_Cell_1_contact_pairs.txt.gz": ([0, 1, 2, 3], "mm10", 40_000),
    "tan2018/gm12878_11.clean.chr21_22.con.txt.gz": ([0, 1, 3, 4], "hg19", 40_000),
}


def binary_files(*patterns):
    found = (str(path.relative_to(DATA)) for pattern in patterns for path in DATA.glob(pattern))
    return sorted(name for name in found if name not in REFUSED)


def converted(folder, source, *options):
    hiclens("convert", source, "-o", folder / "ours.cool", "--keep-duplicates", *options)
    return cooler.Cooler(str(folder / "ours.cool"))


def assert_same_pixels(ours, theirs, rtol=0):
    """`theirs` has loci by name and start, in any order and on either side of the diagonal."""

    def tidy(table):
        ends = [
            table[f"chrom{end}"].astype(str).str.replace(r"^(mm10_)?chr", "", regex=True).replace("MT", "M")
            + ":"
            + table[f"start{end}"].astype(int).astype(str)
            for end in (1, 2)
        ]
        first, second = np.sort(np.array(ends, dtype=object), axis=0)
        summed = table["count"].astype(float).groupby([first, second]).sum()
        return summed[summed != 0]

    mine, other = tidy(ours.pixels(join=True)[:]), tidy(theirs)
    assert list(mine.index) == list(other.index)
    np.testing.assert_allclose(mine, other, rtol=rtol)


def read_table(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt") as text:
        return pd.DataFrame(line.replace(",", " ").split() for line in text if not line.startswith("#"))


@pytest.mark.parametrize(
    "name", binary_files("formats/cooler/*cool", "ulianov2021/test/*", "heldout_40kb/fly*")
)
def test_coolers(name, tmp_path):
    for group in cooler.fileops.list_coolers(str(DATA / name)):
        theirs = cooler.Cooler(f"{DATA / name}::{group}")
        ours = converted(tmp_path, theirs.uri)
        assert ours.chromsizes.to_dict() == theirs.chromsizes.to_dict()
        pixels = theirs.pixels()[:][["bin1_id", "bin2_id", "count"]]
        np.testing.assert_array_equal(ours.pixels()[:], pixels[pixels["count"].fillna(0) != 0])


@pytest.mark.parametrize("name", binary_files("formats/hic/*.hic"))
def test_hic(name, tmp_path):
    for resolution in hictkpy.MultiResFile(DATA / name).resolutions():
        theirs = hictkpy.File(DATA / name, int(resolution))
        ours = converted(tmp_path, DATA / name, "--resolution", resolution)
        pixels = theirs.fetch(count_type="float").to_df()
        # One file stores both triangles and its zeros, which hictkpy passes on.
        upper = pixels.query("bin1_id <= bin2_id and count != 0")
        np.testing.assert_array_equal(ours.pixels()[:], upper)

        chromosome, length = max(theirs.chromosomes().items(), key=lambda item: item[1])
        edges = np.sort(np.random.default_rng(0).integers(0, length, (10, 2)))
        regions = [f"{chromosome}:{start}-{end}" for start, end in edges]
        command = [BUILD / "tests/probe", "fetch", DATA / name, str(resolution)]
        lines = subprocess.check_output(command, input="\n".join(regions), text=True).splitlines()
        sums = [ours.matrix(balance=False, as_pixels=True).fetch(region)["count"].sum() for region in regions]
        assert [float(line.split()[1]) for line in lines] == pytest.approx(sums)


@pytest.mark.parametrize("name", REFUSED)
def test_refusals_name_the_reason(name):
    assert REFUSED[name] in hiclens("info", DATA / name, status=2).stderr


@pytest.mark.parametrize("name", LISTS)
def test_contact_lists(name, tmp_path):
    columns, genome, resolution = LISTS[name]
    table = read_table(DATA / name)[columns].set_axis(LOCI, axis=1).assign(count=1)
    for start in ("start1", "start2"):
        table[start] = (table[start].astype(float).astype(int) - 1).clip(lower=0) // resolution * resolution
    options = ["--resolution", resolution, "--ignore-counts", *(["--genome", genome] if genome else [])]
    ours = converted(tmp_path, DATA / name, *options)
    dropped = ours.info["metadata"].get("dropped", {})
    known = table[["chrom1", "chrom2"]].apply(lambda names: ~names.str.match("GL|NC_|hs37")).all(axis=1)
    if "merged_nodups" in name:
        known &= (read_table(DATA / name)[[8, 11]] != "0").all(axis=1)
    assert sum(dropped.values()) == (~known).sum()
    assert_same_pixels(ours, table[known])


def test_pairs_equal_cooler_cload(tmp_path):
    pairs, sizes = (
        FORMATS / "pairs/4dn.bsorted.chr21_22_only.nontriangle.pairs.gz",
        DATA / "chrom_sizes/hg19.chrom.sizes",
    )
    columns = ["-c1", "2", "-p1", "3", "-c2", "4", "-p2", "5"]
    cli(
        ["cload", "pairs", *columns, f"{sizes}:50000", str(pairs), f"{tmp_path}/theirs.cool"],
        standalone_mode=False,
    )
    ours = converted(tmp_path, pairs, "--genome", sizes, "--resolution", "50kb")
    np.testing.assert_array_equal(ours.pixels()[:], cooler.Cooler(f"{tmp_path}/theirs.cool").pixels()[:])


@pytest.mark.parametrize(
    ("name", "options", "twin"),
    [
        (
            "hg19.GM12878-MboI.matrix.2000kb.bg2.gz",
            ["--genome", "hg19"],
            "hg19.GM12878-MboI.matrix.2000kb.cool",
        ),
        (
            "hg19.GM12878-MboI.matrix.2000kb.coo.txt.gz",
            ["--bins", FORMATS / "cooler/hg19.bins.2000kb.bed.gz"],
            "hg19.GM12878-MboI.matrix.2000kb.cool",
        ),
        ("toy.symm.upper.2.bg2", [*TOY, "--resolution", 2], "toy.symm.upper.2.cool"),
    ],
)
def test_text_twins_of_coolers(name, options, twin, tmp_path):
    theirs = cooler.Cooler(str(FORMATS / "cooler" / twin)).pixels(join=True)[:]
    assert_same_pixels(converted(tmp_path, FORMATS / "cooler" / name, *options), theirs)


@pytest.mark.parametrize(
    ("name", "genome", "resolution"),
    [
        ("bulk/dixon2012/Dixon_hESC_HindIII_hg18_w40000_chr1.gz", "hg19", 40_000),
        ("bulk/rao2014/GM12878_primary_chr22_50kb.tsv.gz", "hg19", 50_000),
        ("lee2019_1mb/cells/181218_21yr_2_D6_AD008_Astro.txt.gz", "hg19", 1_000_000),
    ],
)
def test_binned_tables(name, genome, resolution, tmp_path):
    table = read_table(DATA / name).set_axis([*LOCI, "count"], axis=1).query("chrom1 != 'chrom1'")
    table[["start1", "start2"]] = table[["start1", "start2"]].astype(int) // resolution * resolution
    ours = converted(tmp_path, DATA / name, "--genome", genome)
    assert ours.binsize == resolution
    assert_same_pixels(ours, table)


@pytest.mark.parametrize(
    ("matrix", "bed"),
    [
        ("liver_18_10M_500000.matrix", "liver_18_10M_500000.bed"),
        ("test_matrix.hicpro.gz", "test_matrix.bed.gz"),
    ],
)
def test_hicpro_matrices(matrix, bed, tmp_path):
    bins, values = read_table(FORMATS / "hicpro" / bed).set_index(3), read_table(FORMATS / "hicpro" / matrix)
    ends = [bins.loc[values[end], column].to_numpy() for end in (0, 1) for column in (0, 1)]
    table = pd.DataFrame(dict(zip(LOCI, ends, strict=True))).assign(count=values[2])
    assert_same_pixels(converted(tmp_path, FORMATS / "hicpro" / matrix), table, rtol=1e-6)


def test_schicluster_files_are_one_cell(tmp_path):
    parts = [
        read_table(path).astype(int).assign(chromosome=path.stem.split("_")[-1])
        for path in (FORMATS / "schicluster_text").iterdir()
    ]
    rows = pd.concat(parts, ignore_index=True)
    columns = [rows.chromosome, rows[0] * 10**6, rows.chromosome, rows[1] * 10**6, rows[2]]
    ours = converted(tmp_path, FORMATS / "schicluster_text", "--genome", "mm9", "--bin-size", "1Mb")
    assert_same_pixels(ours, pd.concat(columns, axis=1, keys=[*LOCI, "count"]))


def test_a_dense_matrix(tmp_path):
    path = DATA / "bulk/crane2015/N2-DpnII__10kb__chrX.matrix.gz"
    theirs = pd.read_csv(path, sep="\t", index_col=0).fillna(0).to_numpy()
    ours = converted(tmp_path, path)
    assert ours.info["genome-assembly"] == "ce10"
    np.testing.assert_allclose(ours.matrix(balance=False).fetch("chrX"), theirs, rtol=1e-5)


@pytest.mark.parametrize(
    ("folder", "genome", "cells"),
    [
        ("gageseq2024", "mm10", 97),
        ("heldout_40kb", None, 9),
        ("lee2019_1mb", "hg19", 400),
        ("nagano2017", "mm9", 34),
        ("ramani2017", "hg19", 61),
        ("ulianov2021", None, 16),
        ("bulk/rao2014", "hg19", 2),
    ],
)
def test_every_cell_of_a_study_opens(folder, genome, cells):
    info = json.loads(
        hiclens("info", DATA / folder, "--json", *(["--genome", genome] if genome else [])).stdout
    )
    assert info["cells"] == cells
    assert set(info["dropped"]) <= {"duplicates"}
