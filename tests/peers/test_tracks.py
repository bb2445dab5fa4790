"""Balancing and tracks of real bulk maps, beside cooler, cooltools and Crane's published results."""

import subprocess
from pathlib import Path

import cooler
import cooltools
import numpy as np
import pandas as pd
import pyBigWig
import pytest
from conftest import BUILD, DATA, hiclens, needs_shared

BULK = {
    "rao": ("bulk/rao2014/GM12878_primary_chr22_50kb.tsv.gz", "chr22", 51_304_566),
    "dixon": ("bulk/dixon2012/Dixon_hESC_HindIII_hg18_w40000_chr1.gz", "chr1", 249_250_621),
}


def probe(*arguments):
    lines = subprocess.check_output([BUILD / "tests/probe", *map(str, arguments)], text=True).splitlines()
    return [np.array(line.split(), dtype=float) for line in lines]


def balanced_copy(source, folder):
    """The map without weights, and a copy that cooler has balanced."""
    plain = cooler.Cooler(str(source))
    cooler.create_cooler(str(folder / "balanced.cool"), plain.bins()[:].iloc[:, :3], plain.pixels()[:])
    balanced = cooler.Cooler(str(folder / "balanced.cool"))
    cooler.balance_cooler(balanced, store=True)
    return source, balanced


def bulk_map(name, folder, *options):
    source, chromosome, length = BULK[name]
    (folder / "sizes").write_text(f"{chromosome}\t{length}\n")
    hiclens("convert", DATA / source, "--genome", folder / "sizes", "-o", folder / "plain.cool", *options)
    return balanced_copy(folder / "plain.cool", folder)


def track(folder, *arguments):
    hiclens("track", *arguments, "-o", folder / "track.tsv")
    return pd.read_csv(folder / "track.tsv", sep="\t")


@needs_shared
def test_weights_and_expected(tmp_path):
    plain, balanced = bulk_map("rao", tmp_path)
    weights, mean, smooth = probe("balance", plain)
    np.testing.assert_allclose(weights, balanced.bins()["weight"][:], rtol=1e-5)
    theirs = cooltools.expected_cis(balanced)
    np.testing.assert_allclose(mean[2:], theirs["balanced.avg"][2:], rtol=1e-4)
    known = theirs["balanced.avg"].notna()
    np.testing.assert_allclose(smooth[known], theirs["balanced.avg.smoothed"][known], rtol=0.02)


@needs_shared
def test_weights_of_a_genome_with_trans_contacts(tmp_path):
    _, balanced = balanced_copy(DATA / "formats/cooler/yeast.10kb.cool", tmp_path)
    ours = probe("balance", DATA / "formats/cooler/yeast.10kb.cool")[0]
    np.testing.assert_allclose(ours, balanced.bins()["weight"][:], rtol=1e-5)


@needs_shared
def test_a_map_that_cooler_cannot_balance_is_refused(tmp_path):
    plain, balanced = bulk_map("dixon", tmp_path)
    assert not cooler.balance_cooler(balanced)[1]["converged"]
    done = hiclens("track", plain, "--kind", "crane", "--balanced", "-o", tmp_path / "track.tsv", status=2)
    assert "does not converge" in done.stderr


@needs_shared
def test_a_deep_maps_boundaries_do_not_depend_on_the_seed(tmp_path):
    _, balanced = bulk_map("dixon", tmp_path)
    options = ["--kind", "insulation", "--balanced", "--seed"]
    calls = {
        track(tmp_path, balanced.filename, *options, seed).boundary_strength.count() for seed in range(20)
    }
    assert len(calls) == 1
    assert calls.pop() > 200


@needs_shared
@pytest.mark.parametrize("name", BULK)
def test_insulation_and_boundaries(name, tmp_path):
    _, balanced = bulk_map(name, tmp_path)
    window = 10 * balanced.binsize
    theirs = cooltools.insulation(balanced, [window], threshold="Li")
    ours = track(tmp_path, balanced.filename, "--kind", "insulation", "--balanced")
    np.testing.assert_allclose(ours.insulation, theirs[f"log2_insulation_score_{window}"], atol=1e-5)
    strengths = theirs[f"boundary_strength_{window}"].where(theirs[f"is_boundary_{window}"])
    np.testing.assert_allclose(ours.boundary_strength, strengths, atol=1e-5)


@needs_shared
@pytest.mark.parametrize("name", ["rao", "fly"])
def test_eigenvector(name, tmp_path):
    if name == "rao":
        plain, balanced = bulk_map(name, tmp_path, "--resolution", "100kb")
    else:
        fly = DATA / "formats/cooler/hictkpy_test.mcool"
        plain, balanced = balanced_copy(f"{fly}::/resolutions/100000", tmp_path)
    theirs = cooltools.eigs_cis(balanced, n_eigs=1)[1]
    for sign in (1, -1):
        gc = theirs[["chrom", "start", "end"]].assign(gc=0.4 + sign * theirs.E1 / 100).dropna()
        gc.to_csv(tmp_path / "gc.bedGraph", sep="\t", header=False, index=False)
        ours = track(tmp_path, plain, "--kind", "eigenvector", "--gc", tmp_path / "gc.bedGraph")
        np.testing.assert_allclose(ours.eigenvector, sign * theirs.E1, atol=1e-3)


@needs_shared
def test_crane_scores_and_boundaries(tmp_path):
    stem = DATA / "bulk/crane2015/N2-DpnII__10kb__chrX"
    ours = track(tmp_path, f"{stem}.matrix.gz", "--kind", "crane", "--window", "500kb", "--region", "chrX")
    published = Path(f"{stem}.is500001.ids200001.insulation")
    scores = pd.read_csv(f"{published}.gz", sep="\t").insulationScore
    np.testing.assert_allclose(ours.crane[: len(scores)], scores, atol=1e-5)
    boundaries = pd.read_csv(f"{published}.boundaries", sep="\t")
    called = ours.boundary_strength.dropna()
    assert list(called.index) == list(boundaries.binStart)
    np.testing.assert_allclose(called, boundaries.insulationScore, atol=1e-5)


@pytest.mark.parametrize("layout", ["bedGraph", "variableStep", "fixedStep"])
def test_bigwig(layout, tmp_path):
    path = str(tmp_path / "signal.bw")
    values = np.random.default_rng(0).random(50_000).tolist()
    starts = list(range(0, 40 * len(values), 40))
    with pyBigWig.open(path, "w") as file:
        file.addHeader([("chr0", 1000), ("chr1", 3_000_000)])
        if layout == "bedGraph":
            file.addEntries(["chr1"] * len(values), starts, ends=[at + 25 for at in starts], values=values)
        elif layout == "variableStep":
            file.addEntries("chr1", starts, values=values, span=25)
        else:
            file.addEntries("chr1", 0, values=values, span=25, step=40)
    # We read wide steps from the file's zoom levels.
    for step, tolerance in ((100, 1e-6), (30_000, 0.005)):
        with pyBigWig.open(path) as file:
            theirs = np.array(file.stats("chr1", 0, 100 * step, nBins=100, exact=True), dtype=float)
        known = ~np.isnan(theirs)
        np.testing.assert_allclose(probe("signal", path, step)[0][known], theirs[known], atol=tolerance)


def test_a_gc_track_without_the_chromosome_is_named(synthetic_cell, tmp_path):
    (tmp_path / "gc.bedGraph").write_text("chr1\t0\t1000000\t0.4\n")
    options = ["--gc", tmp_path / "gc.bedGraph", "--region", "chr2", "-o", tmp_path / "track.tsv"]
    notes = hiclens("track", synthetic_cell, "--kind", "eigenvector", *options).stderr
    assert "gc.bedGraph lacks chr2" in notes
    assert pd.read_csv(tmp_path / "track.tsv", sep="\t")["ab-score"].isna().all()
