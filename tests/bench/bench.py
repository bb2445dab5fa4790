"""Time and peak memory of each job, beside the fastest other tool, in one run.

./run bench [enhance] [window] [frames] [pairs] [library] [fetch] [cells]
./run bench [structure] [networks] [shipped] [hicrep] [impute] [many] [evaluate]
./run bench [one_cell] [many_cells]      each job in the window and on the command line, at two sizes
./run bench [table1] [imputation_article] [held_out] [clustering]      the studies of accuracy
"""

import gzip
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import cooler
import method_speeds
import numpy as np
import pandas as pd
import scaling
import studies
from measuring import CLI, COOLER, COOLTOOLS, DATA, OLD_PYTHON, PROBE, WINDOW, Command, compare, run

CLOAD: Command = [COOLER, "cload", "pairs", "-c1", 2, "-p1", 3, "-c2", 4, "-p2", 5]


def enhance(folder: Path) -> None:
    for name in ("ramani_103", "stevens"):
        cell = DATA / "heldout_40kb" / f"{name}.cool"
        ours = run([CLI, "enhance", cell, "-o", folder / "out.cool"], 5)
        for processes in (1, len(os.sched_getaffinity(0))):
            theirs = run([OLD_PYTHON, "-c", scaling.SCHICLUSTER, cell, folder, processes])
            compare(f"Lens, {name}, 40 kb", ours, f"scHiCluster in {processes} process(es)", theirs)
    scoring: Command = ["insulation", folder / "out.cool", "-o", folder / "i.tsv"]
    ours = run([CLI, *scoring, "--window", "400kb", "--precision", "float32"], 5)
    for processes in (1, len(os.sched_getaffinity(0))):
        theirs = run([COOLTOOLS, *scoring, 400_000, "-p", processes], 3)
        compare("Insulation and boundaries of that", ours, f"cooltools in {processes} process(es)", theirs)
    stevens: Command = [DATA / "stevens2017/GSM2219497_Cell_1_contact_pairs.txt.gz", "--genome", "mm10"]
    for size in ("10kb", "1Mb"):
        print(
            f"Lens, stevens, {size}:",
            run([CLI, "enhance", *stevens, "--resolution", size, "-o", folder / "out.cool"]),
        )


def window(_: Path) -> None:
    for name in ("ramani_103", "stevens"):
        figures = run([WINDOW, "regions", DATA / "heldout_40kb" / f"{name}.cool"]).figures()
        print(f"Window, {name}:", ", ".join(f"{key} {1000 * value:.0f} ms" for key, value in figures.items()))


def frames(folder: Path) -> None:
    write_pairs(folder / "deep.pairs.gz", 2_000_000)
    cell = folder / "deep.cool"
    run([CLI, "convert", folder / "deep.pairs.gz", "--genome", "hg38", "--resolution", "10kb", "-o", cell])
    for words in (("frames", cell), ("batch", DATA / "nagano2017/train", "Mouse mm9")):
        for key, value in run([WINDOW, *words]).figures().items():
            print(f"Window, {key}: {1000 * value:.1f} ms")


def write_pairs(path: Path, rows: int, barcodes: int = 0) -> None:
    """Random human contacts with a power-law decay, in no order."""
    random = np.random.default_rng(rows)
    sizes = cooler.read_chromsizes(str(DATA / "chrom_sizes/hg38.chrom.sizes"))
    first, other = random.choice(len(sizes), (2, rows), p=sizes / sizes.sum())
    second = np.where(random.random(rows) < 0.15, other, first)
    start = (random.random(rows) * sizes.to_numpy()[first]).astype(int)
    end = (start + (1e3 * 1e5 ** random.random(rows)).astype(int)) % sizes.to_numpy()[second]
    table = pd.DataFrame(
        {0: ".", 1: sizes.index[first], 2: start + 1, 3: sizes.index[second], 4: end + 1, 5: "+", 6: "-"}
    )
    if barcodes:
        names = np.array(
            ["".join(bases) for bases in random.choice(list("ACGT"), (barcodes, 16))], dtype=object
        )
        table[7] = names[random.integers(barcodes, size=rows)]
    with gzip.open(path, "wt", compresslevel=1) as text:
        text.write("## pairs format v1.0\n#columns: readID chr1 pos1 chr2 pos2 strand1 strand2")
        text.write(" barcode\n" if barcodes else "\n")
        table.to_csv(text, sep="\t", header=False, index=False)


def pairs(folder: Path) -> None:
    sizes = DATA / "chrom_sizes/hg38.chrom.sizes"

    for rows in (200_000, 8_000_000):
        source = folder / f"{rows}.pairs.gz"
        write_pairs(source, rows)
        ours = run(
            [CLI, "convert", source, "--genome", sizes, "--resolution", "40kb", "-o", folder / "ours.cool"], 3
        )
        theirs = run([*CLOAD, f"{sizes}:40000", source, folder / "theirs.cool"])
        compare(f"{rows:,} pairs to .cool", ours, "cooler cload", theirs)


def library(folder: Path) -> None:
    """Rows of 10,000 barcodes in no order, as in a file that is sorted by position."""
    rows, source, sizes = 20_000_000, folder / "library.pairs.gz", DATA / "chrom_sizes/hg38.chrom.sizes"
    write_pairs(source, rows, barcodes=10_000)
    reading: Command = [source, "--genome", sizes]
    theirs = run([*CLOAD, f"{sizes}:40000", source, folder / "theirs.cool"])
    compare(
        f"Reading {rows:,} pairs of 10,000 barcodes", run([CLI, "info", *reading]), "cooler cload", theirs
    )
    done = run([WINDOW, "cells", source, "Human hg38"])
    print("In the window:", done.figures(), f"{done.megabytes:.0f} MB")
    ours = run([CLI, "convert", *reading, "--pool", "--resolution", "40kb", "-o", folder / "ours.cool"])
    compare("Their sum as .cool", ours, "cooler cload", theirs)


def mean_seconds(fetch_one: Callable[[str], object], regions: list[str]) -> float:
    start = time.perf_counter()
    for region in regions:
        fetch_one(region)
    return (time.perf_counter() - start) / len(regions)


def fetch_from(path: Path, resolution: int, span: int) -> None:
    """Upper-triangle pixels of random regions, from a newly opened file."""
    import hictkpy  # only here: it starts a thread that keeps a core half busy from then on

    theirs = hictkpy.File(path, resolution)
    sizes = [(name, size) for name, size in theirs.chromosomes().items() if size > span]
    random = np.random.default_rng(0)
    regions = []
    for name, size in (sizes[index] for index in random.integers(len(sizes), size=40)):
        start = random.integers(size - span)
        regions.append(f"{name}:{start}-{start + span}")
    peers = {"hictkpy": mean_seconds(lambda region: theirs.fetch(region).to_arrow(), regions)}
    if path.suffix != ".hic":
        matrix = cooler.Cooler(
            f"{path}::/resolutions/{resolution}" if path.suffix == ".mcool" else str(path)
        ).matrix(balance=False, as_pixels=True)
        peers["cooler"] = mean_seconds(matrix.fetch, regions)
    lines = subprocess.check_output(
        [PROBE, "fetch", path, str(resolution)], input="\n".join(regions), text=True
    )
    ours = statistics.mean(float(line.split()[0]) for line in lines.splitlines())
    others = ", ".join(f"{name} {1000 * seconds:.2f} ms" for name, seconds in peers.items())
    gain = min(peers.values()) / ours
    print(f"Fetch {span / 1e6:g} Mb of {path.name}: {1000 * ours:.2f} ms; {others}; {gain:.1f} times as fast")


def fetch(folder: Path) -> None:
    cell = DATA / "heldout_40kb/stevens.cool"
    run([CLI, "enhance", cell, "-o", folder / "enhanced.cool"])
    fetch_from(cell, 40_000, 10_000_000)
    fetch_from(folder / "enhanced.cool", 40_000, 10_000_000)
    fetch_from(DATA / "formats/cooler/hictkpy_test.mcool", 100_000, 10_000_000)
    fetch_from(DATA / "formats/hic/hictkpy_test_v9.hic", 100_000, 10_000_000)


def cells(folder: Path) -> None:
    lee = DATA / "lee2019_1mb/cells"
    for copy in range(10):
        shutil.copytree(lee, folder / "tenfold" / str(copy), copy_function=shutil.copyfile)
        (folder / "tenfold" / str(copy)).chmod(0o755)
    folders = (
        ("400 Lee cells", lee, "Human hg19"),
        ("4,000 Lee cells", folder / "tenfold", "Human hg19"),
        ("32 Nagano cells", DATA / "nagano2017/train", "Mouse mm9"),
    )
    for name, source, assembly in folders:
        done = run([WINDOW, "cells", source, assembly])
        figures = ", ".join(f"{key} {1000 * value:.0f} ms" for key, value in done.figures().items())
        print(f"Window, {name}: {figures}, {done.megabytes:.0f} MB")
        print(f"info, {name}:", run([CLI, "info", source, "--genome", assembly.split()[1]]))
    print(
        "Enhance 400 Lee cells:", run([CLI, "enhance", lee, "--genome", "hg19", "-o", folder / "lee.scool"])
    )


if __name__ == "__main__":
    if not DATA.exists():
        sys.exit("The benchmarks need ../shared/data beside the checkout.")
    every = (
        enhance,
        window,
        frames,
        pairs,
        library,
        cells,
        *method_speeds.PARTS,
        *scaling.PARTS,
        *studies.PARTS,
        fetch,
    )
    parts = {part.__name__: part for part in every}
    for wanted in sorted(sys.argv[1:] or parts, key=list(parts).index):
        with tempfile.TemporaryDirectory() as scratch:
            parts[wanted](Path(scratch))
        sys.stdout.flush()
