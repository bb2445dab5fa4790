"""Boundaries and compartments beside independent bulk data, judged by the reference script.

Run with `-s` to see the figures of docs/accuracy.md.
"""

import sys

import numpy as np
import pandas as pd
import pytest
from conftest import DATA, SHARED, hiclens, needs_shared, report

pytestmark = needs_shared
sys.dont_write_bytecode = True
sys.path.append(str(SHARED / "tools"))

NAGANO = [DATA / "nagano2017/train", "--genome", "mm9", "--ignore-counts"]
POOLS = {
    "nagano": NAGANO,
    "gage": [DATA / "gageseq2024/train"],
    "ramani": [DATA / "ramani2017/train", "--genome", "hg19"],
}
MM9 = "mESC.mm9.bonev2017_insulation"
# The bulk boundaries, and the AUC of Lens followed by plain square-root balancing.
MAPS = {
    "nagano_1CDX4_57": (MM9, 0.622),
    "nagano_1CDX4_81": (MM9, 0.550),
    "stevens": ("mESC.mm10.bonev2017_insulation.lifted", 0.655),
    "tan": ("GM12878.hg19.boundaries_40kb", 0.674),
    "nagano": (MM9, 0.809),
}
TEST_CELLS = ["gage_A6_A4", "gage_A6_B11", "nagano_1CDX4_57", "nagano_1CDX4_81", "ramani_103", "ramani_204"]
MM9_CPG = DATA / "annotation/gc/mm9.cpg.20kb.lifted.bedgraph.gz"


@pytest.fixture(scope="module")
def truth():
    return __import__("truth")


@pytest.fixture(scope="module")
def maps(tmp_path_factory):
    folder = tmp_path_factory.mktemp("maps")
    for name, cells in POOLS.items():
        hiclens("convert", *cells, "--pool", "-o", folder / f"{name}.cool")
    hiclens("convert", DATA / "tan2018/cell11.clean.con.gz", "--genome", "hg19", "-o", folder / "tan.cool")
    return {file.stem: file for file in (*folder.iterdir(), *(DATA / "heldout_40kb").iterdir())}


def count_boundaries(source, folder, enhanced=True):
    if enhanced:
        hiclens("enhance", source, "-o", folder / "enhanced.cool")
    scored = folder / "enhanced.cool" if enhanced else source
    return report("insulation", scored, "--window", "400kb", "-o", folder / "insulation.tsv")["boundaries"]


def judge(truth, name, sites, folder):
    found = truth.boundaries(folder / "insulation.tsv", DATA / "truth/boundaries" / f"{sites}.bed.gz")
    found["gain"] = found["calls near a bulk boundary"] / found["by chance"]
    print(f"\n{name}: AUC {found['auc']:.3f}, {found['calls']} calls, {found['gain']:.2f} times chance")
    return found


@pytest.mark.parametrize("name", MAPS)
def test_enhanced_insulation_dips_at_bulk_boundaries(truth, maps, name, tmp_path):
    sites, auc = MAPS[name]
    count_boundaries(maps[name], tmp_path)
    found = judge(truth, name, sites, tmp_path)
    assert found["auc"] >= auc - 0.01
    # That cell has too few contacts for any dip to stand out from chance.
    if name != "nagano_1CDX4_81":
        assert found["calls"] >= 100
        assert found["gain"] >= 1.5


def test_so_does_that_of_a_raw_pool(truth, maps, tmp_path):
    count_boundaries(maps["nagano"], tmp_path, enhanced=False)
    found = judge(truth, "raw pool", MM9, tmp_path)
    assert found["auc"] >= 0.78
    assert found["calls"] >= 500
    assert found["gain"] >= 2


@pytest.mark.parametrize("name", TEST_CELLS)
def test_coverage_alone_gives_few_boundaries(truth, maps, name, tmp_path):
    truth.coverage_only(maps[name], maps[name.split("_")[0]], tmp_path / "coverage.cool")
    for enhanced in (False, True):
        real, false = (
            count_boundaries(cell, tmp_path, enhanced) for cell in (maps[name], tmp_path / "coverage.cool")
        )
        print(f"\n{name}, {'Lens' if enhanced else 'raw'}: {real} boundaries, {false} from coverage alone")
        assert false <= real / 10


def test_a_dip_with_a_level_floor_is_called(tmp_path):
    hiclens("convert", DATA / "gageseq2024", "--pool", "--resolution", "20kb", "-o", tmp_path / "pool.cool")
    for options in ([], ["--uncorrected"]):
        place = ["--region", "chr1:58.34-58.44Mb", "--window", "200kb", "-o", tmp_path / "i.tsv"]
        assert report("insulation", tmp_path / "pool.cool", *place, *options)["boundaries"] == 1


def compartments(folder, *arguments):
    hiclens("track", *arguments, "--kind", "eigenvector", "--resolution", "1Mb", "-o", folder / "track.tsv")
    return pd.read_csv(folder / "track.tsv", sep="\t").set_index(["chrom", "start"]).drop(columns="end")


def by_autosome(first, second):
    both = pd.concat([first, second], axis=1).dropna().drop(["chrX", "chrY"], errors="ignore")
    return both.groupby(level=0).apply(lambda rows: rows.corr("spearman").iloc[0, 1])


@pytest.mark.parametrize("guide", [[], ["--gc", MM9_CPG]])
def test_a_shallow_pool_has_compartments_that_follow_replication_timing(guide, tmp_path):
    timing = pd.read_csv(
        DATA / "truth/timing/mESC_F121-9.mm9.mean_S_fraction_50kb.lifted.bedgraph.gz", sep="\t"
    )
    early = -timing.groupby(["#chrom", timing.start // 10**6 * 10**6]).mean_fraction.mean()
    found = by_autosome(compartments(tmp_path, *NAGANO, *guide).eigenvector, early)
    print(f"\nNagano pool: mean {found.mean():.3f}, least {found.min():.3f}")
    assert len(found) == 19
    assert found.mean() >= 0.78
    assert found.min() >= 0.5


def test_cell_types_are_signed_alike(tmp_path):
    lee = [DATA / "lee2019_1mb/cells", "--genome", "hg19", "--labels", DATA / "lee2019_1mb/labels.tsv"]
    hiclens("convert", *lee, "--pool-by-label", "-o", tmp_path / "types")
    first, *others = (
        compartments(tmp_path, file).eigenvector for file in sorted((tmp_path / "types").iterdir())
    )
    for other in others:
        assert by_autosome(first, other).min() > 0


@pytest.mark.parametrize(("name", "known"), [("gage_A6_A4", "cortical_neuron.mm10"), ("tan", "rao2014.hg19")])
def test_a_single_cell_gets_its_ab_score(maps, name, known, tmp_path):
    found = compartments(tmp_path, maps[name])
    assert list(found.columns) == ["ab-score"]
    bulk = pd.read_csv(DATA / "truth/compartments" / f"{known}.calder.bed.gz", sep="\t")
    ranks = bulk.groupby(["#chrom", bulk.start // 10**6 * 10**6])["rank"].mean()
    agreement = np.mean(by_autosome(found["ab-score"], ranks))
    print(f"\n{name}: A/B score {agreement:.3f}")
    assert agreement > 0.4


def test_evaluate_names_training_cells_and_finds_nothing_in_shuffled_ones(tmp_path):
    sites = DATA / "truth/boundaries" / f"{MM9}.bed.gz"
    found = report("evaluate", *NAGANO, "--method", "lens", "--boundaries", sites)
    lens = next(row for row in found["methods"] if row["method"] == "lens")
    assert "8 of the 32 cells were scored" in found["verdict"]
    assert lens["training_cells"] == 8
    assert abs(lens["shuffled"]) < 0.05
    assert 0.53 < lens["known_boundaries"] < 0.75
    found = report("evaluate", DATA / "nagano2017/test", *NAGANO[1:], "--method", "lens")
    assert "train" not in found["verdict"]
