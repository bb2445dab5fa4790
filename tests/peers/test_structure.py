"""3D structures against published ones, tmscoring and Biopython."""

import numpy as np
import pandas as pd
import pytest
import tmscoring
from Bio import PDB
from conftest import DATA, hiclens, needs_shared, probe, report
from scipy import optimize, stats
from scipy.spatial.transform import Rotation


def beads(file):
    return pd.read_csv(file, sep="\t", comment="#", names=["chain", "start", "x", "y", "z"], index_col=[0, 1])


def correlation(first, second):
    shared = first.index.intersection(second.index)
    a, b = np.random.default_rng(0).integers(len(shared), size=(2, 300_000))
    points = [each.loc[shared].to_numpy() for each in (first, second)]
    return stats.spearmanr(*(np.linalg.norm(each[a] - each[b], axis=1) for each in points)).statistic


@needs_shared
def test_the_stevens_cell_agrees_with_its_published_models(tmp_path):
    cell = [
        DATA / "stevens2017/GSM2219497_Cell_1_contact_pairs.txt.gz",
        "--genome",
        "mm10",
        "--resolution",
        "100kb",
    ]
    assert "--ploidy" in hiclens("structure", *cell, "-o", tmp_path / "cell.3dg", status=2).stderr
    hiclens("structure", *cell, "--ploidy", 1, "--replicates", 2, "-o", tmp_path / "cell.3dg")
    ours = beads(tmp_path / "cell.3dg")
    published = np.mean(
        [correlation(ours, beads(file)) for file in (DATA / "stevens2017/published_models").iterdir()]
    )
    replicates = correlation(ours, beads(tmp_path / "cell.2.3dg"))
    print(
        f"{len(ours)} beads; with the published models {published:.4f}; between replicates {replicates:.4f}"
    )
    assert len(ours) > 25_000
    assert published >= 0.987
    assert replicates >= 0.995


@needs_shared
def test_a_phased_male_has_two_chains_a_chromosome_and_one_x(tmp_path):
    made = report(
        "structure",
        DATA / "formats/hickit/mm10.c123.pairs.gz",
        "--genome",
        "mm10",
        "--resolution",
        "1Mb",
        "-o",
        tmp_path / "cell.3dg",
    )
    chains = set(beads(tmp_path / "cell.3dg").index.get_level_values(0))
    assert chains == {f"chr{at}({parent})" for at in range(1, 20) for parent in ("pat", "mat")} | {"chrX"}
    assert made["distance_correlation"] > 0.98


@needs_shared
@pytest.mark.parametrize(
    "name",
    [
        "formats/hickit/test.3dg.gz",
        "formats/hickit/sample.mm10_dip.pair_no1.3dg.gz",
        "tan2018/GSM3271347_gm12878_01.impute.3dg.txt.gz",
    ],
)
def test_other_programs_structures_are_read_whole(name, tmp_path):
    hiclens("structure", DATA / name, "-o", tmp_path / "copy.3dg")
    theirs = beads(DATA / name)
    np.testing.assert_allclose(beads(tmp_path / "copy.3dg").loc[theirs.index], theirs, rtol=1e-6)


def write_chain(file, points):
    pd.DataFrame(
        points, index=pd.MultiIndex.from_product([["chr1"], 40_000 * np.arange(len(points))])
    ).to_csv(file, sep="\t", header=False)


@pytest.mark.parametrize(("count", "noise"), [(40, 0.5), (40, 1.5), (200, 3)])
def test_tm_score_equals_that_of_tmscoring(count, noise, tmp_path):
    random = np.random.default_rng(count)
    first = np.cumsum(random.normal(0, 2.2, (count, 3)), 0)
    second = Rotation.from_rotvec([0.3, 0.2, -0.1]).apply(first + random.normal(0, noise, first.shape)) + 1
    for name, points in (("a", first), ("b", second)):
        write_chain(tmp_path / f"{name}.3dg", points)
        atoms = (
            f"ATOM  {at:5}  CA  GLY A{at:4}    {x:8.3f}{y:8.3f}{z:8.3f}  1.00  0.00           C\n"
            for at, (x, y, z) in enumerate(points, 1)
        )
        (tmp_path / f"{name}.pdb").write_text("".join(atoms))
    theirs = tmscoring.TMscoring(str(tmp_path / "a.pdb"), str(tmp_path / "b.pdb"))
    # Its own optimiser needs an iminuit that can no longer be installed, so SciPy's maximises its score.
    starts = [[0.3 * at, 0.3, -0.3 * at, 0, 0, 0] for at in range(-8, 9, 2)]
    best = max(-optimize.minimize(lambda motion: -theirs.tmscore(*motion), start).fun for start in starts)
    assert float(probe("tm", tmp_path / "a.3dg", tmp_path / "b.3dg")) == pytest.approx(best, abs=1e-3)


@pytest.mark.parametrize(
    ("suffix", "parser"), [("pdb", PDB.PDBParser(PERMISSIVE=False)), ("cif", PDB.MMCIFParser())]
)
def test_biopython_reads_the_exports(suffix, parser, tmp_path):
    hiclens("simulate", "--ploidy", 2, "-o", tmp_path / "cell.pairs")
    hiclens("structure", tmp_path / "cell.pairs", "--resolution", "200kb", "-o", tmp_path / "cell.3dg")
    hiclens("structure", tmp_path / "cell.3dg", "-o", tmp_path / f"cell.{suffix}")
    model = parser.get_structure("cell", tmp_path / f"cell.{suffix}")[0]
    ours = beads(tmp_path / "cell.3dg")
    assert len(model) == 6
    assert (
        correlation(ours, pd.DataFrame([atom.coord for atom in model.get_atoms()], index=ours.index)) > 0.9999
    )
