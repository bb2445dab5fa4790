"""Lens on real cells that it was never trained or tuned on, judged by the reference script.

Run with `-s` to see the figures of the model's card.
"""

import json
import subprocess
import sys

import cooler
import numpy as np
import pytest
from conftest import BUILD, CLI, DATA, SHARED, hiclens, needs_shared

pytestmark = needs_shared
sys.dont_write_bytecode = True
sys.path.append(str(SHARED / "tools"))

ENHANCE = f"'{CLI}' enhance {{input}} -o {{output}}"
# The strict score of an earlier, smaller network of the same family, as a floor.
FLOORS = {
    "stevens": 0.592,
    "gage_A6_A4": 0.999,
    "gage_A6_B11": 0.899,
    "fly_15": 0.283,
    "fly_16": 1.178,
    "nagano_1CDX4_57": 0.204,
    "nagano_1CDX4_81": 0.077,
    "ramani_103": 0.089,
    "ramani_204": 0.016,
}
# Despite its name, this file runs to the end of hg19's chr1, 2 Mb past that of hg18.
DIXON = ["bulk/dixon2012/Dixon_hESC_HindIII_hg18_w40000_chr1.gz", "--genome", "hg19"]
LISTS = {
    "stevens": ["stevens2017/GSM2219497_Cell_1_contact_pairs.txt.gz", "--genome", "mm10"],
    "gage_A6_A4": ["gageseq2024/test/A6_A4.pairs.gz"],
    "gage_A6_B11": ["gageseq2024/test/A6_B11.pairs.gz"],
    "nagano_1CDX4_57": ["nagano2017/test/1CDX4_57.txt.gz", "--genome", "mm9", "--ignore-counts"],
    "nagano_1CDX4_81": ["nagano2017/test/1CDX4_81.txt.gz", "--genome", "mm9", "--ignore-counts"],
    "ramani_103": ["ramani2017/test/cell_103.txt.gz", "--genome", "hg19"],
    "ramani_204": ["ramani2017/test/cell_204.txt.gz", "--genome", "hg19"],
}
OTHER_MAPS = {
    **{f"fly_{n} 10kb": ["convert", f"ulianov2021/test/Cell{n}.10000.cool"] for n in (15, 16)},
    **{
        f"{name} {size}": ["convert", *arguments, "--resolution", size]
        for size in ("100kb", "1Mb")
        for name, arguments in LISTS.items()
    },
    **{
        f"dixon {share}": ["downsample", *DIXON, "--fraction", share] for share in (0.002, 0.02, 0.1, 0.45, 1)
    },
}


@pytest.fixture(scope="module")
def heldout():
    return __import__("heldout")


def nine(name):
    return DATA / "heldout_40kb" / f"{name}.cool"


def show(name, scores):
    print(f"\n{name:24}", *(f"{key} {scores[key]:.3f}" for key in ("best baseline", "forgiving", "strict")))


def test_the_nine_cells(heldout):
    scores = {name: heldout.evaluate(nine(name), ENHANCE) for name in FLOORS}
    for name, score in scores.items():
        show(name, score)
    for name, score in scores.items():
        assert score["strict"] >= FLOORS[name] - 0.02, name
        assert score["strict"] > score["best baseline"], name
    assert np.mean([score["strict"] for score in scores.values()]) >= 0.50


@pytest.mark.parametrize("name", FLOORS)
def test_it_invents_nothing_on_shuffled_contacts(heldout, name):
    scores = heldout.evaluate(nine(name), ENHANCE, shuffle=True)
    show(f"{name} shuffled", scores)
    assert scores["strict"] >= -0.05


@pytest.mark.parametrize("name", OTHER_MAPS)
def test_it_beats_smoothing_at_other_resolutions_and_on_bulk(heldout, name, tmp_path):
    command, path, *options = OTHER_MAPS[name]
    hiclens(command, DATA / path, *options, "-o", tmp_path / "map.cool")
    scores = heldout.evaluate(tmp_path / "map.cool", ENHANCE)
    show(name, scores)
    assert scores["strict"] > scores["best baseline"]


@pytest.mark.parametrize("name", FLOORS)
def test_totals_stay_at_every_distance(name, tmp_path):
    hiclens("enhance", nine(name), "-o", tmp_path / "out.cool")
    enhanced = cooler.Cooler(str(tmp_path / "out.cool"))
    pixels, chromosome = enhanced.pixels()[:], enhanced.bins()["chrom"][:].cat.codes.to_numpy()
    cis = pixels[chromosome[pixels.bin1_id] == chromosome[pixels.bin2_id]]
    for nearest, farthest in ((2, 9), (10, 39), (40, 127)):
        band = cis[(cis.bin2_id - cis.bin1_id).between(nearest, farthest)]
        ratio = band["count"].astype(float).sum() / band.raw_count.sum()
        print(f"\n{name} diagonals {nearest}-{farthest}: {ratio:.3f}")
        assert ratio == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize("name", ["stevens", "gage_A6_A4"])
def test_a_shuffled_cell_gets_few_boundaries(heldout, name, tmp_path):
    source = cooler.Cooler(str(nine(name)))
    shuffled = heldout.shuffled(source, np.random.default_rng(0))
    cooler.create_cooler(str(tmp_path / "shuffled.cool"), source.bins()[:], shuffled)

    def boundaries(cell):
        hiclens("enhance", cell, "-o", tmp_path / "out.cool")
        done = hiclens(
            "insulation", tmp_path / "out.cool", "--window", "400kb", "-o", tmp_path / "i.tsv", "--json"
        )
        return json.loads(done.stdout)["boundaries"]

    real, by_chance = boundaries(nine(name)), boundaries(tmp_path / "shuffled.cool")
    print(f"\n{name}: {real} boundaries, {by_chance} when shuffled")
    assert real >= 50
    assert by_chance <= real / 10


@pytest.mark.parametrize("method", ["lens", "gaussian"])
def test_our_scores_equal_the_reference(heldout, method, tmp_path):
    theirs = heldout.evaluate(nine("fly_15"), f"{ENHANCE} --method {method}", keep=tmp_path)
    command = [BUILD / "tests/probe", "heldout", tmp_path / "out.cool", tmp_path / "hidden.cool"]
    ours = [float(word) for word in subprocess.check_output(command).split()]
    assert ours == pytest.approx([theirs["forgiving"], theirs["strict"]], abs=1e-9)
