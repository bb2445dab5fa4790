"""compare, evaluate and cluster against hicrep, scikit-image, scikit-learn and the reference script."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from conftest import DATA, OLD_PYTHON, SHARED, dense, hiclens, needs_shared, report
from scipy import ndimage, optimize
from skimage.metrics import peak_signal_noise_ratio, structural_similarity
from sklearn.metrics import adjusted_rand_score

sys.dont_write_bytecode = True
sys.path.append(str(SHARED / "tools"))


@pytest.fixture(scope="module")
def halves(synthetic_cell, tmp_path_factory):
    files = [tmp_path_factory.mktemp("halves") / name for name in ("a.cool", "b.cool")]
    hiclens("downsample", synthetic_cell, "--fraction", 0.4, "-o", files[0], "--rest", files[1])
    return files


def off_diagonal(file):
    matrix = dense(file, "chr2")
    return matrix - np.diag(matrix.diagonal())


HICREP = """
import sys, cooler, hicrep
print(*hicrep.hicrepSCC(*map(cooler.Cooler, sys.argv[1:3]), *map(int, sys.argv[3:]), False, ["chr1", "chr2"]))
"""


@pytest.mark.parametrize(("half_width", "distance"), [(0, 1_000_000), (5, 5_000_000), (20, 30_000_000)])
def test_hicrep_equals_the_package(halves, half_width, distance):
    ours = report("compare", *halves, "--half-width", half_width, "--max-distance", distance)["chromosomes"]
    command = [OLD_PYTHON, "-c", HICREP, *halves, str(half_width), str(distance)]
    theirs = [float(word) for word in subprocess.check_output(command).split()]
    assert [ours[name]["hicrep"] for name in ("chr1", "chr2")] == pytest.approx(theirs, abs=1e-6)


def test_ssim_and_psnr_equal_scikit_images(halves):
    ours = report("compare", *halves, "--region", "chr2", "--max-distance", "20Mb")
    first, second = map(off_diagonal, halves)
    first, second = first * second.sum() / first.sum() / second.max(), second / second.max()
    _, local = structural_similarity(
        first, second, data_range=1, gaussian_weights=True, use_sample_covariance=False, full=True
    )
    upper = np.triu_indices(len(first), 1)
    assert ours["ssim"] == pytest.approx(
        local[5:-5, 5:-5][np.triu_indices(len(first) - 10, 1)].mean(), abs=1e-5
    )
    assert ours["psnr"] == pytest.approx(
        peak_signal_noise_ratio(second[upper], first[upper], data_range=1), abs=1e-5
    )
    assert ours["snr"] == pytest.approx(
        10 * np.log10((second**2).sum() / ((first - second) ** 2).sum()), abs=1e-5
    )


def test_genomedisco_equals_dense_matrices(halves, tmp_path):
    hiclens(
        "enhance", halves[0], "--method", "gaussian", "--max-distance", "20Mb", "-o", tmp_path / "smooth.cool"
    )
    walks = []
    for matrix in map(off_diagonal, (tmp_path / "smooth.cool", halves[1])):
        roots = np.sqrt(np.where(matrix.any(1), matrix.sum(1), 1))
        matrix = matrix / roots / roots[:, None]
        walks.append(np.linalg.matrix_power(matrix / np.where(matrix.any(1), matrix.sum(1), 1)[:, None], 3))
    expected = 1 - np.abs(walks[0] - walks[1]).sum() / np.mean([walk.any(1).sum() for walk in walks])
    ours = report(
        "compare", tmp_path / "smooth.cool", halves[1], "--region", "chr2", "--max-distance", "20Mb"
    )
    assert ours["genomedisco"] == pytest.approx(expected, abs=1e-5)


def test_the_articles_protocol_equals_numpy(halves):
    scaled = [
        np.minimum(matrix / np.percentile(matrix, 99.99), 1)
        for matrix in (dense(file, "chr2") for file in halves)
    ]
    corners = [(i, j) for i in range(0, 360, 40) for j in range(0, 360, 40) if abs(i - j) <= 120]
    x, y = (np.array([matrix[i : i + 40, j : j + 40] for i, j in corners]) for matrix in scaled)
    mx, my, xx, yy, xy = (
        ndimage.gaussian_filter(each, 1.5, mode="constant", radius=5, axes=(1, 2))
        for each in (x, y, x * x, y * y, x * y)
    )
    ssim = (
        (2 * mx * my + 1e-4)
        * (2 * (xy - mx * my) + 9e-4)
        / (mx**2 + my**2 + 1e-4)
        / (xx - mx**2 + yy - my**2 + 9e-4)
    )
    errors, counts = ((x - y) ** 2).mean((1, 2)), np.arange(1, len(x) + 1)
    ours = report("compare", *halves, "--region", "chr2", "--article")
    assert ours["article_psnr"] == pytest.approx((-10 * np.log10(errors.cumsum() / counts)).mean(), abs=1e-4)
    assert ours["article_ssim"] == pytest.approx((ssim.mean((1, 2)).cumsum() / counts).mean(), abs=1e-4)
    assert ours["article_snr"] == pytest.approx(
        (y.sum((1, 2)) / np.sqrt(1600 * errors)).cumsum().mean(), rel=1e-4
    )


@needs_shared
def test_held_out_bits_equal_the_reference_scripts_on_the_same_split(tmp_path):
    import heldout

    cell = DATA / "heldout_40kb/fly_16.cool"
    ours = {
        row["method"]: row
        for row in report("evaluate", cell, "--all", "--method", "lens", "--seed", 3)["methods"]
    }
    hiclens(
        "downsample",
        cell,
        "--fraction",
        0.5,
        "--seed",
        3,
        "-o",
        tmp_path / "raw.cool",
        "--rest",
        tmp_path / "hidden.cool",
    )
    hiclens("enhance", tmp_path / "raw.cool", "-o", tmp_path / "lens.cool")
    for method in ("raw", "lens"):
        maps = [heldout.read_maps(tmp_path / f"{name}.cool") for name in (method, "hidden")]
        assert ours[method]["forgiving"] == pytest.approx(heldout.score(*maps), abs=1e-4)
        assert ours[method]["strict"] == pytest.approx(heldout.score(*maps, strict=True), abs=1e-4)


def test_ari_and_misclassification_equal_scikit_learns_and_scipys(tmp_path):
    hiclens(
        "simulate",
        "--model",
        "helix",
        "--cells",
        45,
        "--contacts",
        60,
        "--labels",
        tmp_path / "labels.tsv",
        "-o",
        tmp_path / "cells.scool",
    )
    ours = report(
        "cluster",
        tmp_path / "cells.scool",
        "-k",
        5,
        "--labels",
        tmp_path / "labels.tsv",
        "-o",
        tmp_path / "out.tsv",
    )
    table = pd.read_csv(tmp_path / "out.tsv", sep="\t").merge(pd.read_csv(tmp_path / "labels.tsv", sep="\t"))
    assert list(table.columns[:2]) == ["cell", "cluster"]
    assert ours["ari"] == pytest.approx(adjusted_rand_score(table.cell_type, table.cluster), abs=1e-12)
    confusion = pd.crosstab(table.cell_type, table.cluster).to_numpy()
    assert ours["misclassification"] == pytest.approx(
        1 - confusion[optimize.linear_sum_assignment(-confusion)].sum() / 45
    )


@needs_shared
@pytest.mark.parametrize(
    ("cells", "k", "floors"),
    [("lee2019_1mb", 4, {None: 0.97, 20_000: 0.75}), ("ramani2017", 3, {5000: 0.95})],
)
def test_real_cell_types_are_found(cells, k, floors, tmp_path):
    """One seed; the benchmark's study has five."""
    hiclens("convert", DATA / cells, "--genome", "hg19", "--resolution", "1Mb", "-o", tmp_path / "None.scool")
    for depth, floor in floors.items():
        if depth:
            hiclens(
                "downsample", tmp_path / "None.scool", "--contacts", depth, "-o", tmp_path / f"{depth}.scool"
            )
        found = report(
            "cluster",
            tmp_path / f"{depth}.scool",
            "-k",
            k,
            "--labels",
            DATA / cells / "labels.tsv",
            "-o",
            tmp_path / "out.tsv",
        )
        assert found["ari"] >= floor
