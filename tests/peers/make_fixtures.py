"""Writes the tiny files under tests/data with other programs than HiCLens."""

from pathlib import Path

import cooler
import hictkpy
import pandas as pd

FOLDER = Path(__file__).resolve().parents[1] / "data"
SIZES = {"chr1": 1_000_000, "chr2": 450_000}
BINS = cooler.binnify(pd.Series(SIZES), 100_000)
PIXELS = pd.DataFrame(
    [(0, 0, 3), (0, 4, 1), (1, 5, 2), (2, 12, 1), (9, 9, 4), (10, 14, 70_000)],
    columns=["bin1_id", "bin2_id", "count"],
)

for old in FOLDER.glob("tiny.*c*"):
    old.unlink()
cooler.create_cooler(str(FOLDER / "tiny.cool"), BINS, PIXELS)
cooler.zoomify_cooler(str(FOLDER / "tiny.cool"), str(FOLDER / "tiny.mcool"), [100_000, 200_000], 1000)
cooler.create_scool(str(FOLDER / "tiny.scool"), BINS, {"a": PIXELS, "b": PIXELS[:2]})
writer = hictkpy.hic.FileWriter(str(FOLDER / "tiny.hic"), SIZES, [100_000, 200_000])
writer.add_pixels(PIXELS)
writer.finalize()
