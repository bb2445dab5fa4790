"""Other tools read what we write, and our insulation is cooltools'."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import cooler
import cooltools
import h5py
import hictkpy
import numpy as np
import pandas as pd
import pytest
from conftest import DATA, hiclens, needs_shared

TOOLS = Path(sys.executable).parent
WINDOW = 400_000


@pytest.fixture(scope="module", params=["synthetic", pytest.param("stevens", marks=needs_shared)])
def cell(request, synthetic_cell):
    return synthetic_cell if request.param == "synthetic" else DATA / "heldout_40kb/stevens.cool"


@pytest.fixture(scope="module")
def enhanced(cell, tmp_path_factory):
    path = tmp_path_factory.mktemp("enhanced") / "enhanced.cool"
    hiclens("enhance", cell, "-o", path)
    return path


def our_insulation(source, folder, *options):
    hiclens("insulation", source, "--window", WINDOW, "-o", folder / "ours.tsv", *options)
    return pd.read_csv(folder / "ours.tsv", sep="\t")


def assert_same_insulation(ours, theirs):
    assert list(ours.columns[:-1]) == list(theirs.columns)
    for column in ("chrom", "start", "end", "is_bad_bin"):
        assert list(ours[column]) == list(theirs[column])
    for column in ("log2_insulation_score", "n_valid_pixels", "boundary_strength"):
        name = f"{column}_{WINDOW}"
        assert ours[name].notna().sum() > 20
        np.testing.assert_allclose(ours[name], theirs[name], rtol=0, atol=1e-6)


def test_cooler_reads_the_prediction_and_its_raw_counts(cell, enhanced):
    ours = cooler.Cooler(str(enhanced))
    pixels = ours.pixels()[:]
    assert pixels["count"].dtype == np.float32
    assert (pixels["count"] > 0).all()
    assert ours.info["nnz"] == len(pixels)
    assert ours.info["sum"] == pytest.approx(pixels["count"].astype(float).sum())
    raw = pixels.loc[pixels.raw_count > 0, ["bin1_id", "bin2_id", "raw_count"]]
    np.testing.assert_array_equal(raw, cooler.Cooler(str(cell)).pixels()[:])
    about = ours.info["metadata"]
    assert about["values"] == "predicted, not balanced"
    assert (about["input"], about["method"], about["seed"]) == (cell.name, "lens", 0)
    assert len(about["model_sha256"]) == 64


def test_zoomify_accepts_it(enhanced, tmp_path):
    subprocess.run([TOOLS / "cooler", "zoomify", enhanced, "-o", tmp_path / "z.mcool"], check=True)
    coarse = cooler.Cooler(f"{tmp_path}/z.mcool::/resolutions/160000")
    total = coarse.pixels()["count"][:].astype(float).sum()
    assert total == pytest.approx(cooler.Cooler(str(enhanced)).info["sum"], rel=1e-5)


def test_insulation_of_a_prediction_equals_cooltools(enhanced, tmp_path):
    command = [TOOLS / "cooltools", "insulation", enhanced, str(WINDOW), "-o", tmp_path / "theirs.tsv"]
    subprocess.run(command, check=True)
    assert_same_insulation(our_insulation(enhanced, tmp_path), pd.read_csv(tmp_path / "theirs.tsv", sep="\t"))


def test_insulation_of_a_pool_and_of_a_coarser_level_equals_cooltools(synthetic_cell, tmp_path):
    hiclens("convert", synthetic_cell, "--pool", "-o", tmp_path / "pool.cool")
    hiclens("enhance", synthetic_cell, "-o", tmp_path / "levels.mcool")
    for uri in (f"{tmp_path}/pool.cool", f"{tmp_path}/levels.mcool::/resolutions/80000"):
        weights = cooler.Cooler(uri).bins()["weight"][:]
        assert 0.9 < weights.mean() < 1.2
        assert weights.std() > 0.02
        assert_same_insulation(
            our_insulation(uri, tmp_path), cooltools.insulation(cooler.Cooler(uri), [WINDOW])
        )


def test_an_export_whose_weights_are_all_one_is_corrected_like_a_new_one(enhanced, tmp_path):
    released = shutil.copy(enhanced, tmp_path / "released.cool")
    with h5py.File(released, "r+") as file:
        file["bins/weight"][:] = np.where(np.isnan(file["bins/weight"]), np.nan, 1)
        del file["bins/weight"].attrs["kind"]
    assert_same_insulation(
        our_insulation(released, tmp_path), our_insulation(enhanced, tmp_path).iloc[:, :-1]
    )


def test_insulation_of_raw_counts_equals_cooltools(synthetic_cell, tmp_path):
    theirs = cooltools.insulation(
        cooler.Cooler(str(synthetic_cell)), [WINDOW], ignore_diags=2, clr_weight_name=None
    )
    assert_same_insulation(our_insulation(synthetic_cell, tmp_path, "--uncorrected"), theirs)


@pytest.mark.parametrize("command", ["convert", "enhance"])
def test_cooler_and_hictkpy_read_every_kind(command, synthetic_cell, tmp_path):
    for name in ("a.cool", "a.mcool", "a.scool", "folder", "a.tsv"):
        hiclens(command, synthetic_cell, "-o", tmp_path / name, "--precision", "float32")
    expected = cooler.Cooler(str(tmp_path / "a.cool")).pixels()[:]
    assert cooler.fileops.is_multires_file(str(tmp_path / "a.mcool"))
    assert cooler.fileops.list_scool_cells(str(tmp_path / "a.scool")) == ["/cells/cell"]
    assert list(hictkpy.MultiResFile(tmp_path / "a.mcool").resolutions()) == [40_000, 80_000, 200_000]
    assert list(hictkpy.cooler.SingleCellFile(tmp_path / "a.scool").cells()) == ["cell"]
    for uri in ("a.cool", "a.mcool::/resolutions/40000", "a.scool::/cells/cell", "folder/cell.cool"):
        ours = cooler.Cooler(f"{tmp_path}/{uri}")
        pd.testing.assert_frame_equal(ours.pixels()[:], expected)
        assert ours.matrix(balance=False).fetch("chr2").sum() > 0
        assert ours.info["metadata"]["input"] == "cell.cool"
        read = hictkpy.File(f"{tmp_path}/{uri}").fetch(count_type="float").to_df()
        np.testing.assert_array_equal(read, expected[["bin1_id", "bin2_id", "count"]])

    table = pd.read_csv(tmp_path / "a.tsv", sep="\t", comment="#")
    joined = cooler.Cooler(str(tmp_path / "a.cool")).pixels(join=True)[:]
    np.testing.assert_array_equal(table.astype({"count": np.float32}), joined)
    with (tmp_path / "a.tsv").open() as text:
        assert json.loads(text.readline().removeprefix("#provenance:"))["input"] == "cell.cool"

    cooler.coarsen_cooler(str(tmp_path / "a.cool"), str(tmp_path / "coarse.cool"), 5, 10**7)
    level = cooler.Cooler(f"{tmp_path}/a.mcool::/resolutions/200000")
    summed = cooler.Cooler(str(tmp_path / "coarse.cool")).pixels()[:]
    np.testing.assert_allclose(level.pixels()[:][summed.columns], summed, rtol=1e-5)
    if command == "enhance":
        assert cooltools.insulation(level, [1_000_000])["log2_insulation_score_1000000"].notna().any()


def test_an_input_that_is_not_picked_is_not_written_over(synthetic_cell, tmp_path):
    for name in ("a.cool", "b.cool"):
        (tmp_path / name).write_bytes(synthetic_cell.read_bytes())
    refused = hiclens("convert", tmp_path, "--cells", "a", "-o", tmp_path / "b.cool", status=2)
    assert "one of the inputs" in refused.stderr
    assert (tmp_path / "b.cool").read_bytes() == synthetic_cell.read_bytes()
