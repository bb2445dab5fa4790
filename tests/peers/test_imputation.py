"""Imputation against the original packages' outputs, scHiCluster and MAGIC, and `pooled` on real cells."""

import subprocess

import h5py
import numpy as np
import pandas as pd
import pytest
from conftest import DATA, OLD_PYTHON, SHARED, dense, hiclens, needs_shared, report

REFERENCE = SHARED / "reference"
# The method with its options, and the tolerance that comes with the reference.
ORIGINALS = {
    "mcimpute": (["mcimpute"], 1e-4),
    "mcimpute_block25": (["mcimpute", "--block-size", 25], 1e-4),
    "magic": (["magic"], 1e-4),
    "mean": (["mean"], 1e-4),
    "scimpute_k1": (["scimpute"], 0.011),
    "scrmd_cpm": (["scrmd"], 1e-4),
    "scrmd_median": (["scrmd", "--scaling", "median"], 1e-4),
    "scrmd_raw": (["scrmd", "--scaling", "raw"], 1e-4),
    "scrabble_scaled": (["scrabble"], 0.1),
    "hicrep_h1": (["hicrep"], 0.011),
}
STORED = sorted(
    file for name in ORIGINALS for file in REFERENCE.glob(f"*/{name}.tsv.gz") if file.parent.name != "timing"
)


def table_of(scool, shape):
    table = np.zeros(shape)
    with h5py.File(scool) as file:
        for column, name in enumerate(sorted(file["cells"], key=lambda name: (len(name), name))):
            i, j = (file["cells"][name]["pixels"][end][:] for end in ("bin1_id", "bin2_id"))
            table[j * (j - 1) // 2 + i, column] = file["cells"][name]["pixels/count"][:]
    return table


def impute(table, folder, method, *options):
    """A table of pairs by cells, imputed."""
    shape = np.loadtxt(table).shape
    (folder / "sizes").write_text(f"chr1\t{int(np.sqrt(2 * shape[0])) + 1}000000\n")
    reading = [
        "--chromosome",
        "chr1",
        "--bin-size",
        "1Mb",
        "--genome",
        folder / "sizes",
        "--precision",
        "float32",
    ]
    hiclens("enhance", table, *reading, "--method", method, *options, "-o", folder / "out.scool")
    return table_of(folder / "out.scool", shape)


@needs_shared
@pytest.mark.parametrize("stored", STORED, ids=lambda file: f"{file.parent.name} {file.name}")
def test_outputs_equal_the_originals(stored, tmp_path):
    options, tolerance = ORIGINALS[stored.name.removesuffix(".tsv.gz")]
    if options == ["scrabble"]:
        options = [*options, "--bulk", stored.with_name("bulk.tsv.gz")]
    if options != ["hicrep"]:
        options = [*options, "--threshold", 0]
    assert (
        np.abs(impute(stored.with_name("input.tsv.gz"), tmp_path, *options) - np.loadtxt(stored)).max()
        <= tolerance
    )


@needs_shared
def test_structural_zeros_follow_the_rule_and_are_exported(tmp_path):
    case = REFERENCE / "k562_t1_7k_n10"
    counts, original = np.loadtxt(case / "input.tsv.gz"), np.loadtxt(case / "mcimpute.tsv.gz")
    ours = impute(case / "input.tsv.gz", tmp_path, "mcimpute", "--zeros", tmp_path / "zeros.scool")
    structural = (counts == 0) & (original < 0.5)
    assert np.array_equal(table_of(tmp_path / "zeros.scool", counts.shape), structural)
    assert np.abs(ours - np.where(structural, 0, original)).max() <= 1e-4


@needs_shared
def test_imputing_within_labels_equals_the_original_and_is_no_evidence(tmp_path):
    case = REFERENCE / "gm_pbmc"
    names = [f"input_{at}" for at in range(1, 33)]
    pd.DataFrame({"cell": names, "cell_type": ["GM"] * 14 + ["PBMC"] * 18}).to_csv(
        tmp_path / "labels.csv", index=False
    )
    labels = ["--labels", tmp_path / "labels.csv"]
    ours = impute(case / "input.tsv.gz", tmp_path, "mcimpute", "--threshold", 0, "--within-labels", *labels)
    assert np.abs(ours - np.loadtxt(case / "mcimpute_per_type.tsv.gz")).max() <= 1e-4
    clustered = report(
        "cluster", tmp_path / "out.scool", "--stored", "-k", 2, *labels, "-o", tmp_path / "clusters.tsv"
    )
    assert "ari" not in clustered
    assert "no evidence" in " ".join(clustered["notes"])


MAGIC = """
import sys, numpy as np, magic
counts = np.loadtxt(sys.argv[1])
scale = np.median(counts.sum(0)) / counts.sum(0)
imputed = magic.MAGIC(knn=5, knn_max=15, decay=1, t=3, verbose=0).fit_transform((counts * scale).T)
np.savetxt(sys.argv[2], imputed.T / scale)
"""


def test_magic_equals_the_package(tmp_path):
    random = np.random.default_rng(0)
    np.savetxt(
        tmp_path / "in.tsv", random.poisson(random.gamma(2, 1, (780, 3)) @ random.random((3, 40))), "%d", "\t"
    )
    subprocess.run([OLD_PYTHON, "-c", MAGIC, tmp_path / "in.tsv", tmp_path / "theirs"], check=True)
    assert (
        np.abs(
            impute(tmp_path / "in.tsv", tmp_path, "magic", "--threshold", 0) - np.loadtxt(tmp_path / "theirs")
        ).max()
        <= 1e-4
    )


SCHICLUSTER = """
import sys, types, numpy as np
sys.modules["pybedtools"] = types.ModuleType("pybedtools")  # imported, but not used for imputing
from schicluster.impute.impute_chromosome import impute_chromosome
sys.modules[impute_chromosome.__module__].write_coo = lambda file, matrix: np.save(file, matrix.toarray())
impute_chromosome(sys.argv[1], "chr2", 40000, sys.argv[2], pad=int(sys.argv[3]))
"""


@pytest.mark.parametrize("pad", [1, 2])
def test_schicluster_equals_the_package_on_each_diagonal(pad, synthetic_cell, tmp_path):
    subprocess.run(
        [OLD_PYTHON, "-c", SCHICLUSTER, synthetic_cell, tmp_path / "theirs.npy", str(pad)], check=True
    )
    hiclens(
        "enhance",
        synthetic_cell,
        "--method",
        "schicluster",
        "--pad",
        pad,
        "--precision",
        "float32",
        "-o",
        tmp_path / "ours.cool",
    )
    ours, theirs, raw = (
        dense(tmp_path / "ours.cool", "chr2"),
        np.load(tmp_path / "theirs.npy"),
        dense(synthetic_cell, "chr2"),
    )
    for distance in range(1, 100):
        expected = theirs.diagonal(distance) * ours.diagonal(distance).sum() / theirs.diagonal(distance).sum()
        np.testing.assert_allclose(ours.diagonal(distance), expected, rtol=1e-3, atol=1e-7)
    assert ours.diagonal(3).sum() == pytest.approx(raw.diagonal(3).sum(), rel=1e-4)


@needs_shared
def test_pooled_beats_lens_and_smoothing_on_held_out_cells():
    """The benchmark's study has every method, and the other cells and resolutions."""
    cells = ["--cells", "A6_A4,A6_B11", "--resolution", "200kb", "--all"]
    found = report("evaluate", DATA / "gageseq2024", *cells, "--method", "lens,pooled,magic")
    scores = {row["method"]: row["forgiving"] for row in found["methods"]}
    assert scores["pooled"] > scores["lens"] > scores["gaussian"]
    assert scores["pooled"] > 1.3 * scores["magic"]
