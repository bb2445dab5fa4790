"""Speed and memory of structures, networks, imputation, clustering and evaluation."""

import sys
from pathlib import Path

import cooler
import numpy as np
import pandas as pd
from measuring import CALLS, CLI, DATA, OLD_PYTHON, REFERENCE, ROOT, WINDOW, Command, run

STEVENS: Command = [DATA / "stevens2017/GSM2219497_Cell_1_contact_pairs.txt.gz", "--genome", "mm10"]
LEE: Command = [DATA / "lee2019_1mb/cells", "--genome", "hg19"]
# The originals' one-thread seconds, as the reference gives them; they need Octave and R.
ORIGINAL_SECONDS = {"mcimpute": 16.3, "scimpute": 18.4, "scrmd": 4.4, "scrabble": 17.2}

PYTORCH = """
import sys, time, torch
sys.path.append(sys.argv[1])
from published_networks import ScHiCEDRN
from safetensors.torch import save_file
network = ScHiCEDRN()
save_file(network.state_dict(), sys.argv[2])
def seconds(call):
    start = time.perf_counter(); call(); return time.perf_counter() - start
with torch.inference_mode():
    network(torch.rand(2, 1, 40, 40))
    print("tile", seconds(lambda: [network(torch.rand(5, 1, 40, 40)) for _ in range(10)]) / 50)
adam, tiles = torch.optim.Adam(network.parameters()), torch.rand(8, 1, 40, 40)
def step():
    adam.zero_grad(); torch.nn.functional.mse_loss(network(tiles), tiles).backward(); adam.step()
print("step", min(seconds(step) for _ in range(2)))
"""
HICREP = """
import sys, time, cooler
from hicrep import hicrepSCC
start = time.perf_counter()
hicrepSCC(cooler.Cooler(sys.argv[1]), cooler.Cooler(sys.argv[2]), 5, 5_000_000, False, None, {"chrY", "chrM"})
print("hicrep", time.perf_counter() - start)
"""
MAGIC = """
import sys, timeit, numpy as np, magic
counts = np.loadtxt(sys.argv[1])
counts = (counts * np.median(counts.sum(0)) / counts.sum(0)).T
impute = lambda: magic.MAGIC(knn=5, knn_max=15, decay=1, t=3, verbose=-1).fit_transform(counts)
first, *later = timeit.repeat(impute, number=1, repeat=4)
print("magic", first, "\\nmagic_warm", min(later))
"""


def compare_calls(ours: dict[str, float], theirs: dict[str, float]) -> None:
    for name, seconds in theirs.items():
        print(f"{name}: {ours[name]:.4f} s against {seconds:.3f} s, {seconds / ours[name]:.1f} times as fast")


def structure(folder: Path) -> None:
    fit: Command = [CLI, "structure", *STEVENS, "--ploidy", 1, "-o", folder / "cell.3dg", "--resolution"]
    print("chr1 at 100 kb:", run([*fit, "100kb", "--region", "chr1"], 3))
    print("3DMax, chr1 at 1 Mb:", run([*fit, "1Mb", "--region", "chr1", "--method", "3dmax"]))
    for size in ("400kb", "200kb", "100kb"):
        print(f"The nucleus at {size}, two replicates:", run([*fit, size]))
    print("Turning it:", run([WINDOW, "turning", folder / "cell.3dg"]).figures())


def networks(folder: Path) -> None:
    weights, cell = folder / "full.safetensors", DATA / "heldout_40kb/stevens.cool"
    theirs = run([sys.executable, "-B", "-c", PYTORCH, ROOT / "tests/peers", weights]).figures()
    compare_calls(run([CALLS, "network"]).figures(), theirs)
    out: Command = ["-o", folder / "out.cool"]
    ours = run([CLI, "enhance", cell, "--model", weights, "--region", "chr19", *out])
    # The authors' code runs every 40 x 40 tile within 200 bins of the diagonal, on both sides.
    side = -(-len(cooler.Cooler(str(cell)).bins().fetch("chr19")) // 40)
    tiles = sum(abs(row - column) <= 5 for row in range(side) for column in range(side))
    compare_calls({"chr19": ours.seconds}, {"chr19": tiles * theirs["tile"]})


def shipped(folder: Path) -> None:
    cell = DATA / "heldout_40kb/stevens.cool"
    out: Command = ["-o", folder / "out.cool"]
    for method in ("schicedrn", "deephic", "hicsr", "hicplus", "loopenhance"):
        print(f"{method} as shipped, a whole cell:", run([CLI, "enhance", cell, "--method", method, *out]))


def hicrep(folder: Path) -> None:
    cell = DATA / "heldout_40kb/stevens.cool"
    halves = [folder / "a.cool", folder / "b.cool"]
    run([CLI, "downsample", cell, "--fraction", 0.5, "-o", halves[0], "--rest", halves[1]])
    compare_calls(
        run([CALLS, "hicrep", *halves]).figures(), run([OLD_PYTHON, "-c", HICREP, *halves]).figures()
    )


def impute(folder: Path) -> None:
    table = REFERENCE / "timing/input.tsv.gz"
    theirs = ORIGINAL_SECONDS | run([OLD_PYTHON, "-c", MAGIC, table]).figures()
    ours = run([CALLS, "impute", table]).figures()
    compare_calls(ours | {"magic_warm": ours["magic"]}, theirs)
    # 2,700 bins have 3.65 million pairs. A quarter of the contacts are trans.
    bins = cooler.binnify(pd.Series({f"chr{at + 1}": 135_000_000 for at in range(20)}), 1_000_000)
    random, (rows, columns) = np.random.default_rng(0), np.triu_indices(len(bins), 1)
    means = np.where(rows // 135 == columns // 135, 10 / (columns - rows), 0.007)
    pixels = [
        pd.DataFrame({"bin1_id": rows, "bin2_id": columns, "count": random.poisson(means)}) for _ in range(10)
    ]
    cells = {f"c{at}": each[each["count"] > 0] for at, each in enumerate(pixels)}
    cooler.create_scool(str(folder / "genome.scool"), bins, cells)
    run([CLI, "convert", folder / "genome.scool", "--pool", "-o", folder / "bulk.cool"])
    for method in ("mcimpute", "scimpute", "magic", "scrmd", "scrabble"):
        bulk: Command = ["--bulk", folder / "bulk.cool"] if method == "scrabble" else []
        done = run(
            [
                CLI,
                "enhance",
                folder / "genome.scool",
                "--method",
                method,
                "--trans",
                *bulk,
                "-o",
                folder / "o.scool",
            ]
        )
        print(f"{method}, the whole genome of 10 cells ({len(cells['c0']) / len(rows):.1%} non-zero):", done)


def many(folder: Path) -> None:
    out: Command = ["-o", folder / "out.scool"]
    print("pooled, 400 Lee cells:", run([CLI, "enhance", *LEE, "--method", "pooled", *out]))
    print("Clustering them:", run([CLI, "cluster", *LEE, "-k", 4, "-o", folder / "out.tsv"]))
    (folder / "tenfold").mkdir()
    for seed in range(10):
        run(
            [
                CLI,
                "downsample",
                *LEE,
                "--fraction",
                0.5,
                "--seed",
                seed,
                "-o",
                folder / f"tenfold/{seed}.scool",
            ]
        )
    print("Clustering 4,000:", run([CLI, "cluster", folder / "tenfold", "-k", 4, "-o", folder / "out.tsv"]))
    print(
        "magic, one block of 4,000:",
        run([CLI, "enhance", folder / "tenfold", "--method", "magic", "--region", "chr1:0-100Mb", *out]),
    )


def evaluate(_: Path) -> None:
    print("Evaluating 400 Lee cells:", run([CLI, "evaluate", *LEE]))
    print("Evaluating one mouse cell at 40 kb:", run([CLI, "evaluate", *STEVENS]))


PARTS = (structure, networks, shipped, hicrep, impute, many, evaluate)
