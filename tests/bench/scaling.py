"""Each job through the window and the command line, at the usual size and at ten times that."""

import gzip
import os
from pathlib import Path

import pandas as pd
from measuring import CLI, COOLER, COOLTOOLS, DATA, OLD_PYTHON, ROOT, WINDOW_JOBS, Command, run

SCHICLUSTER = """
import sys, types, cooler
sys.modules["pybedtools"] = types.ModuleType("pybedtools")  # imported, but not used for imputing
from multiprocessing import Pool
from schicluster.impute.impute_chromosome import impute_chromosome
def impute(name):
    impute_chromosome(sys.argv[1], name, 40000, f"{sys.argv[2]}/{name}.hdf", pad=1, output_dist=5120000)
with Pool(int(sys.argv[3])) as pool:
    pool.map(impute, cooler.Cooler(sys.argv[1]).chromnames, chunksize=1)
"""


Jobs = dict[str, tuple[Command, Command]]


def report(size: str, window: Command, jobs: Jobs) -> None:
    """`jobs` has our command and the peer's; either may be empty."""
    figures = run(window).figures()
    for name, (ours, peer) in jobs.items():
        line = f"{name}, {size}:"
        if name in figures:
            line += f" window {figures[name]:.2f} s, {figures[name + '_MB']:.0f} MB;"
        if ours:
            done = run(ours)
            line += f" command line {done};"
        if peer:
            theirs = run(peer)
            line += f" peer {theirs}; {theirs.seconds / done.seconds:.1f} times as fast"
        print(line)


def one_cell(folder: Path) -> None:
    """Nagano cells summed: 2, and 20."""
    files = sorted((DATA / "nagano2017/train").iterdir())
    cell, rows, out = folder / "cell.cool", folder / "cell.txt.gz", folder / "out"
    sizes = DATA / "chrom_sizes/mm9.chrom.sizes"
    for count in (2, 20):
        table = pd.concat(pd.read_csv(file, sep=" ", header=None, usecols=range(4)) for file in files[:count])
        with gzip.open(rows, "wt", compresslevel=1) as text:
            table.to_csv(text, sep="\t", header=False, index=False)
        run([CLI, "convert", rows, "--genome", "mm9", "-o", cell])
        project = folder / "cell.hiclens"
        project.unlink(missing_ok=True)
        run([COOLER, "coarsen", cell, "-k", 5, "-o", folder / "coarse.cool"])
        run([COOLER, "balance", folder / "coarse.cool"])  # not counted, though our time includes balancing
        columns: Command = ["-c1", 1, "-p1", 2, "-c2", 3, "-p2", 4]
        cpg = DATA / "annotation/gc/mm9.cpg.20kb.lifted.bedgraph.gz"
        compartments: Command = ["--kind", "eigenvector", "--resolution", "200kb", "--gc", cpg]
        cores = len(os.sched_getaffinity(0))
        jobs: Jobs = {
            "open": ([CLI, "info", cell], []),
            "convert": (
                [CLI, "convert", rows, "--genome", "mm9", "-o", f"{out}.cool"],
                [COOLER, "cload", "pairs", *columns, f"{sizes}:40000", rows, f"{out}2.cool"],
            ),
            "zoom_levels": (
                [CLI, "convert", cell, "-o", f"{out}.mcool"],
                [COOLER, "zoomify", cell, "-r", "40000N", "-o", f"{out}2.mcool"],
            ),
            "downsample": (
                [CLI, "downsample", cell, "--fraction", 0.5, "-o", f"{out}.cool"],
                [COOLTOOLS, "random-sample", "-f", 0.5, cell, f"{out}2.cool"],
            ),
            "enhance": (
                [CLI, "enhance", cell, "-o", f"{out}.cool"],
                [OLD_PYTHON, "-c", SCHICLUSTER, cell, folder, cores],
            ),
            "insulation": (
                [CLI, "insulation", f"{out}.cool", "--window", "400kb", "-o", f"{out}.tsv"],
                [COOLTOOLS, "insulation", f"{out}.cool", 400_000, "-o", f"{out}.tsv", "-p", cores],
            ),
            "boundaries": (
                [CLI, "track", cell, "--kind", "insulation", "--method", "lens", "-o", f"{out}.tsv"],
                [],
            ),
            "compartments": (
                [CLI, "track", cell, *compartments, "-o", f"{out}.tsv"],
                [
                    COOLTOOLS,
                    "eigs-cis",
                    folder / "coarse.cool",
                    "--n-eigs",
                    1,
                    "-o",
                    out,
                ],
            ),
            "figure": ([ROOT / "build/bin/hiclens", project, "--export-figure", f"{out}.pdf"], []),
            "structure": (
                [
                    CLI,
                    "structure",
                    cell,
                    "--region",
                    "chr1",
                    "--resolution",
                    "200kb",
                    "--ploidy",
                    1,
                    "-o",
                    f"{out}.3dg",
                ],
                [],
            ),
        }
        report(f"{len(table):,} contacts", [WINDOW_JOBS, "one", cell], jobs)


def many_cells(folder: Path) -> None:
    """Forty Ramani cells at 1 Mb, thinned once and ten times."""
    cells, sheet, out = folder / "cells", folder / "sheet.tsv", folder / "out"
    cells.mkdir()
    reading: Command = [
        *sorted((DATA / "ramani2017/train").glob("*.gz"))[:40],
        "--genome",
        "hg19",
        "--resolution",
        "1Mb",
    ]
    for seeds in (range(1), range(1, 10)):
        for seed in seeds:
            run([CLI, "downsample", *reading, "--fraction", 0.8, "--seed", seed, "-o", cells / str(seed)])
        run([CLI, "info", cells, "-o", sheet])
        table = pd.read_csv(sheet, sep="\t", usecols=["cell"])
        table.assign(label=["a", "b"] * (len(table) // 2)).to_csv(sheet, sep="\t", index=False)
        groups: Command = ["--labels", sheet, "--groups", "a", "b", "--region", "chr1", "--method", "lens"]
        jobs: Jobs = {
            "open": ([CLI, "info", cells], []),
            "pool": (
                [CLI, "convert", cells, "--pool", "-o", f"{out}.cool"],
                [COOLER, "merge", f"{out}2.cool", *cells.glob("*/*.cool")],
            ),
            "gallery": ([], []),
            "compare_groups": ([CLI, "compare-groups", cells, *groups, "-o", f"{out}.tsv"], []),
            "cluster": ([CLI, "cluster", cells, "-k", 3, "-o", f"{out}.tsv"], []),
            "evaluate": ([CLI, "evaluate", cells, "--method", "lens,pooled"], []),
            "train": ([CLI, "train", cells, "--fine-tune", "--steps", 100, "-o", f"{out}.safetensors"], []),
            "Lens": ([CLI, "enhance", cells, "-o", f"{out}.scool"], []),
            "Pooled": ([CLI, "enhance", cells, "--method", "pooled", "-o", f"{out}.scool"], []),
        }
        report(f"{len(table)} cells", [WINDOW_JOBS, "many", cells], jobs)


PARTS = (one_cell, many_cells)
