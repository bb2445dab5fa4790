"""What real pipelines write: the reported cases, each with its own command."""

import json
import shlex
import shutil
import subprocess

import cooler
import pandas as pd
import pytest
from conftest import CLI, DATA, SHARED, hiclens, needs_shared, report

pytestmark = needs_shared
CASES = SHARED / "cases"

# The contacts of each cell that the command writes, and the pixels of the first where the case gives them.
WRITTEN = {
    "bandnorm-long-table": ([80, 80, 80], None),
    "bedpe-1bp": ([200], 185),
    "bins-from-one": ([304], 284),
    "cell-fifth-column-no-header": ([60, 80, 100], None),
    "cell-first-column-no-header": ([60, 80, 100], None),
    "chr-files-empty-chry": ([150, 150, 150], None),
    "chr-files-random-contig": ([150, 150, 150], None),
    "dense-pandas-index": ([1597], 430),
    "droplet-barcode-pairs": ([60, 80, 100], None),
    "dump-folder-cis-and-trans": ([300], None),
    "folder-per-cell-chr-files": ([80, 80, 80], None),
    "folder-per-chromosome": ([80, 80, 80], None),
    "hicpro-iced-zero-based": ([3190.44], 292),
    "higashi-name-repeats": ([80, 80, 80, 80], None),
    "homer-matrix": ([1597], 430),
    "juicer-medium-numeric-id": ([200], 185),
    "juicer-score-first-bin": ([400], 188),
    "juicer-short-binned-repeats": ([385], 185),
    "juicer-short-score": ([385], 185),
    "locus-strings": ([200], 185),
    "numeric-chroms-bin-numbers": ([300], 277),
    "refseq-bars": ([150], 96),
    "refseq-mouse": ([100], 96),
    "scihic-matrix": ([200], 192),
    "scihic-validpairs": ([60, 80, 100], None),
    "topdom-n-by-n-plus-3": ([1597], 430),
    "trans-dump-as-cis": ([100], None),
    "yap-hic-folder": ([100, 100], None),
}
FIRST_PIXEL = {
    "bins-from-one": ["chr19", 0, "chr19", 1_000_000],
    "hicpro-iced-zero-based": ["chr1", 0, "chr1", 0],
    "juicer-score-first-bin": ["chr1", 0, "chr1", 0],
    "juicer-short-binned-repeats": ["chr1", 4_000_000, "chr1", 5_000_000],
    "juicer-short-score": ["chr1", 4_000_000, "chr1", 5_000_000],
    "trans-dump-as-cis": ["chr5", 2_000_000, "chr6", 145_000_000],
}
# Each cell's name or label, and its contacts.
LISTED = {
    "contact-table-list": ("name", ["name1", "name2", "name3", "name4"], [60] * 4),
    "hicpro-results-tree": ("name", ["a", "b"], [558, 637]),
    "higashi-pickle": ("label", ["A", "A", "B", "B"], [80] * 4),
    "labels-geo-prefix": ("label", ["Exc", "Exc", "Inh", "Inh"], [60] * 4),
    "labels-xlsx": ("label", ["Exc", "Exc", "Inh", "Inh"], [60] * 4),
    "readme-in-folder": ("name", ["P1-A1", "P1-A2", "P1-A3", "P1-A4"], [60] * 4),
}
REFUSED = {
    "hicexplorer-h5": "hicConvertFormat",
    "nagano-adj": "table of fends",
    "scsprite-clusters": "SPRITE clusters",
}


@pytest.fixture
def enter(tmp_path, monkeypatch):
    """Works in a copy of a case, and gives the words of its command."""

    def copy(name):
        folder = shutil.copytree(CASES / name, tmp_path / "case", copy_function=shutil.copyfile)
        folder.chmod(0o755)
        monkeypatch.chdir(folder)
        command = folder / "command"
        return shlex.split(command.read_text(), comments=True)[1:] if command.exists() else []

    return copy


@pytest.mark.parametrize("name", WRITTEN)
def test_layouts_that_are_converted(name, enter):
    hiclens(*enter(f"layouts/{name}"))
    cells = [
        cooler.Cooler(f"out.scool::{cell}").pixels(join=True)[:]
        for cell in cooler.fileops.list_scool_cells("out.scool")
    ]
    contacts, pixels = WRITTEN[name]
    assert sorted(cell["count"].sum() for cell in cells) == pytest.approx(contacts, abs=0.01)
    assert pixels in (None, len(cells[0]))
    if name in FIRST_PIXEL:
        assert list(cells[0].iloc[0][["chrom1", "start1", "chrom2", "start2"]]) == FIRST_PIXEL[name]


@pytest.mark.parametrize("name", LISTED)
def test_layouts_that_are_listed(name, enter):
    field, values, contacts = LISTED[name]
    cells = report(*enter(f"layouts/{name}"))["per_cell"]
    assert [cell[field] for cell in cells] == values
    assert [cell["contacts"] for cell in cells] == contacts


@pytest.mark.parametrize("name", REFUSED)
def test_layouts_that_are_named(name, enter):
    assert REFUSED[name] in hiclens(*enter(f"layouts/{name}"), status=2).stderr


def test_dip_c_cpg_gives_an_ab_score(enter):
    hiclens(*enter("layouts/dipc-cpg-track"))
    assert pd.read_csv("out.bedGraph", sep="\t", header=None)[3].between(0.001, 0.05).sum() > 30


@pytest.mark.parametrize(
    ("name", "words", "contacts", "dropped"),
    [
        ("formats/chromsize-with-bars", "lambda.pairs", [200], 0),
        ("formats/empty-cell-cooler", "ce.cool", [0], 0),
        ("formats/empty-cell-cooler", "withempty.scool", [3000, 0, 0], 0),
        ("formats/juicer-mapq0", "medium.txt --genome mm10", [100], 100),
        ("formats/juicer-mapq0", "merged_nodups.txt --genome mm10", [100], 100),
        ("formats/lzf-cooler", "lzf.cool", [3000], 0),
        ("formats/ncc-hybrid", "hybrid.ncc --genome mm10", [200], 0),
        ("formats/pairtools-phase", "phased.pairs", [200], 0),
        ("formats/pairtools-phase", "phased.pairs --genome mm10", [200], 0),
    ],
)
def test_formats(name, words, contacts, dropped, enter):
    enter(name)
    found = report("info", *words.split())
    assert [cell["contacts"] for cell in found["per_cell"]] == contacts
    assert sum(found["dropped"].values()) == dropped


def test_coolers_that_are_not_plain_counts(enter):
    enter("formats")
    assert "no count column" in hiclens("info", "cooler-without-count/nocount.cool", status=2).stderr
    hiclens("convert", "empty-cell-cooler/ze.mcool", "--resolution", "200kb", "-o", "empty.cool")
    assert cooler.Cooler("empty.cool").info["nnz"] == 0
    hiclens("convert", "zoomified-prediction/z.mcool", "-o", "x.cool")
    assert cooler.Cooler("x.cool").info["metadata"]["values"] == "predicted, not balanced"


def test_a_weight_of_one_is_no_bin_number(enter):
    enter("formats/coo-whole-weight")
    hiclens("convert", "m.txt", "-o", "o.tsv")
    pixels = pd.read_csv("o.tsv", sep="\t", comment="#")
    assert pixels[["start1", "start2"]].to_numpy().tolist() == [[100_000, 200_000], [1_000_000, 1_200_000]]


@pytest.mark.parametrize("name", ["barcode-column-merged", "units-row-loses-header"])
def test_cells_are_not_merged(name, enter):
    assert report(*enter(f"runs/{name}"))["cells"] == 3


def test_a_bad_first_line_is_named(enter):
    enter("runs/bad-first-line")
    script = {"PATH": f"{CLI.parent}:/usr/bin:/bin"}
    done = subprocess.run(["/bin/sh", "command"], env=script, capture_output=True, text=True, check=False)
    assert done.stderr.count("line 1") == 2


def test_cells_numbered_in_a_fifth_column_are_joined_across_chromosomes():
    found = json.loads(
        hiclens("info", DATA / "hap1_many", "--genome", "hg19", "--keep-duplicates", "--json").stdout
    )
    rows = pd.concat(pd.read_csv(file, sep="\t", header=None) for file in (DATA / "hap1_many").iterdir())
    assert {int(cell["name"]): cell["contacts"] for cell in found["per_cell"]} == rows[
        4
    ].value_counts().to_dict()
