"""The values of compare-groups, against SciPy and cooltools."""

import cooler
import cooltools
import numpy as np
import pandas as pd
import pytest
from conftest import hiclens
from scipy import stats

RESOLUTION = 100_000
SITES = [8_050_000, 12_350_000, 20_050_000]
FLANK = 15


@pytest.fixture(scope="module")
def compared(tmp_path_factory):
    """Cells of one depth, so that the comparison thins none."""
    folder = tmp_path_factory.mktemp("groups")
    sheet = folder / "sheet.tsv"
    cells = ["--cells", 8, "--types", 2, "--contacts", 40_000, "--resolution", RESOLUTION]
    hiclens("simulate", *cells, "-o", folder / "deep.scool", "--labels", sheet)
    hiclens("downsample", folder / "deep.scool", "--contacts", 20_000, "-o", folder / "cells")
    (folder / "sites.bed").write_text("".join(f"chr1\t{site}\t{site + 1}\n" for site in SITES))
    hiclens(
        *("compare-groups", folder / "cells", "--labels", sheet, "--groups", "Type A", "Type B"),
        *("--region", "chr1", "--sites", folder / "sites.bed"),
        *("-o", folder / "means.tsv", "--pile-ups", folder / "piles.tsv"),
    )
    return folder


@pytest.mark.parametrize("letter", "AB")
def test_means_and_intervals_are_students(compared, letter):
    scores = []
    for cell in sorted((compared / "cells").glob(f"*_{letter}_*.cool")):
        hiclens("track", cell, "--kind", "insulation", "--region", "chr1", "-o", compared / "one.tsv")
        scores.append(pd.read_csv(compared / "one.tsv", sep="\t").insulation.to_numpy())
    whole = ~np.isnan(scores).any(axis=0)
    values = np.array(scores)[:, whole]
    low, high = stats.t.interval(0.95, len(values) - 1, values.mean(axis=0), stats.sem(values))
    ours = pd.read_csv(compared / "means.tsv", sep="\t")
    ours = ours[(ours.track == "insulation") & (ours.group == f"Type {letter}")][whole]
    assert whole.sum() > 200
    np.testing.assert_allclose(ours[["mean", "low", "high"]].T, [values.mean(axis=0), low, high], atol=1e-9)


@pytest.mark.parametrize("letter", "AB")
def test_a_pile_up_is_observed_over_cooltools_expected(compared, letter):
    members = sorted((compared / "cells").glob(f"*_{letter}_*.cool"))
    hiclens("convert", *members, "--pool", "-o", compared / "pool.cool")
    pool = cooler.Cooler(str(compared / "pool.cool"))
    matrix = pool.matrix().fetch("chr1")
    curve = cooltools.expected_cis(pool, ignore_diags=0).query("region1 == 'chr1'")["balanced.avg.smoothed"]
    distances = abs(np.subtract.outer(range(2 * FLANK + 1), range(2 * FLANK + 1)))
    spans = [slice(site // RESOLUTION - FLANK, site // RESOLUTION + FLANK + 1) for site in SITES]
    squares = np.array([matrix[span, span] for span in spans])
    expected = (~np.isnan(squares) * curve.to_numpy()[distances]).sum(axis=0)
    ours = pd.read_csv(compared / "piles.tsv", sep="\t").query(f"group == 'Type {letter}'")
    enrichment = ours.observed_over_expected.to_numpy().reshape(distances.shape)
    far = distances >= 3
    assert set(ours.sites) == {len(SITES)}
    np.testing.assert_allclose(enrichment[far], (np.nansum(squares, axis=0) / expected)[far], rtol=0.03)
