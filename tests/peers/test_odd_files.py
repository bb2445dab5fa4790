"""Files that only other programs can write, made here so that no shared data is needed."""

import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import cooler
import h5py
import numpy as np
import pandas as pd
import pyBigWig
import pytest
from conftest import hiclens, probe, report

BINS = cooler.binnify(pd.Series({"chr1": 2_000_000}), 100_000)
PIXELS = pd.DataFrame({"bin1_id": [0, 1, 2], "bin2_id": [3, 4, 5], "count": [1, 2, 4]})


def test_lzf_missing_values_and_no_pixels(tmp_path):
    cooler.create_cooler(str(tmp_path / "lzf.cool"), BINS, PIXELS, h5opts={"compression": "lzf"})
    cooler.create_cooler(
        str(tmp_path / "nan.cool"), BINS, PIXELS.assign(count=[1, np.nan, 4]), dtypes={"count": float}
    )
    cooler.create_cooler(str(tmp_path / "none.cool"), BINS, iter([]), ordered=True)
    found = report("info", tmp_path)
    assert [cell["contacts"] for cell in found["per_cell"]] == [7, 5, 0]
    assert found["dropped"] == {"pixels without a value": 1}


def test_other_hdf5_files_are_named(tmp_path):
    cooler.create_cooler(
        str(tmp_path / "a.cool"), BINS, PIXELS.rename(columns={"count": "value"}), columns=["value"]
    )
    assert "no count column" in hiclens("info", tmp_path / "a.cool", status=2).stderr
    with h5py.File(tmp_path / "a.h5", "w") as file:
        file["intervals/start_list"] = file["matrix/data"] = [0]
    assert "hicConvertFormat" in hiclens("info", tmp_path / "a.h5", status=2).stderr


def test_a_prediction_stays_one_through_a_table_and_zoomify(synthetic_cell, tmp_path):
    for name in ("e.cool", "e.tsv"):
        hiclens("enhance", synthetic_cell, "--precision", "float32", "-o", tmp_path / name)
    hiclens("convert", tmp_path / "e.tsv", "-o", tmp_path / "back.cool")
    back, direct = (cooler.Cooler(str(tmp_path / name)) for name in ("back.cool", "e.cool"))
    pd.testing.assert_frame_equal(back.pixels()[:], direct.pixels()[:])
    assert back.info["metadata"]["method"] == "lens"

    zoomify = [
        Path(sys.executable).parent / "cooler",
        "zoomify",
        tmp_path / "e.cool",
        "-o",
        tmp_path / "z.mcool",
    ]
    subprocess.run(zoomify, check=True)
    for source in (f"{tmp_path}/z.mcool", f"{tmp_path}/z.mcool::/resolutions/160000"):
        assert report("info", source)["predicted"]
        for command in (["enhance", "--method", "gaussian"], ["downsample", "--fraction", 0.5]):
            assert (
                "lost its raw counts" in hiclens(*command, source, "-o", tmp_path / "x.cool", status=2).stderr
            )


def test_a_sparse_bigwig_has_the_means_of_its_values(tmp_path):
    random = np.random.default_rng(0)
    # Dense stretches of high values alternate with sparse ones of low values.
    starts = np.flatnonzero(random.random(80_000) < np.where(np.arange(80_000) // 100 % 2, 0.9, 0.03)) * 50
    values = np.where(starts // 5000 % 2, 20.0, 1.0)
    with pyBigWig.open(str(tmp_path / "a.bw"), "w") as file:
        file.addHeader([("chr1", 4_000_000)])
        file.addEntries("chr1", starts.tolist(), values=values.tolist(), span=50)
    ours = np.array(probe("signal", tmp_path / "a.bw", 40_000).split(), dtype=float)
    np.testing.assert_allclose(ours, pd.Series(values).groupby(starts // 40_000).mean(), rtol=0.02)


@pytest.fixture
def higashi_table(tmp_path):
    rows = "".join(f"{cell}\tchr1\t1234\tchr1\t56789\n" for cell in (2, 0, 1))
    (tmp_path / "data.txt").write_text("cell_id\tchrom1\tpos1\tchrom2\tpos2\n" + rows)
    return [tmp_path / "data.txt", "--genome", "mm10"]


@pytest.mark.parametrize("protocol", [3, 4, 5])
@pytest.mark.parametrize(
    "kind", [list, np.array, lambda values: list(np.array(values)), lambda values: np.array(values, object)]
)
def test_higashi_labels(kind, protocol, higashi_table, tmp_path):
    labels = {
        "cell type": kind(["glia", "神经元", "glia"]),
        "batch": kind([1, 2, 2]),
        "age": kind([0.5, 2.0, 3.25]),
    }
    (tmp_path / "label_info.pickle").write_bytes(pickle.dumps(labels, protocol))
    cells = report("info", *higashi_table, "--labels", tmp_path / "label_info.pickle")["per_cell"]
    found = [(cell["name"], cell["label"], cell["batch"], cell["sheet"]["age"]) for cell in cells]
    assert found == [("0", "glia", "1", "0.5"), ("1", "神经元", "2", "2"), ("2", "glia", "2", "3.25")]
    assert "label_info.pickle has labels" in hiclens("info", *higashi_table).stderr


def test_a_pickle_is_never_run(higashi_table, tmp_path):
    class Copies:
        def __reduce__(self):
            return shutil.copy, (str(tmp_path / "data.txt"), str(tmp_path / "copy"))

    (tmp_path / "labels").write_bytes(pickle.dumps({"type": [Copies()] * 3}))
    assert "shutil.copy" in hiclens("info", *higashi_table, "--labels", tmp_path / "labels", status=2).stderr
    assert not (tmp_path / "copy").exists()


@pytest.mark.parametrize("inline", [False, True])
def test_a_workbook_keeps_all_its_columns(inline, higashi_table, tmp_path):
    table = pd.DataFrame(
        {
            "cell": [0, 1, 2],
            "type": ["a & b", "=1+1", "神经元"],
            "score": [0.25, None, -3],
            "note": ["x", "y", None],
        }
    )
    with pd.ExcelWriter(
        tmp_path / "m.xlsx",
        engine="xlsxwriter",
        engine_kwargs={"options": {"strings_to_formulas": False, "constant_memory": inline}},
    ) as book:
        book.book.add_worksheet("About").write_row(0, 0, ["Our study"])
        sheet = book.book.add_worksheet("Cells")
        sheet.write_row(0, 0, ["A title"])
        for number, row in enumerate(
            [table.columns, *table.astype(object).where(table.notna(), None).to_numpy()]
        ):
            sheet.write_row(number + 2, 0, row)
    hiclens("info", *higashi_table, "--labels", tmp_path / "m.xlsx", "-o", tmp_path / "cells.tsv")
    found = pd.read_csv(tmp_path / "cells.tsv", sep="\t")
    assert list(found.label) == ["a & b", "'=1+1", "神经元"]
    pd.testing.assert_frame_equal(
        found[["score", "note"]], table[["score", "note"]].fillna(np.nan), check_dtype=False
    )
