"""Studies of accuracy: the two articles' own, and held-out contacts and cell types of real cells."""

import json
import statistics
from pathlib import Path
from typing import Any

import pandas as pd
from measuring import CLI, DATA, REFERENCE, STUDIES, Command, run

LEE = DATA / "lee2019_1mb"
METHODS = "lens,pooled,mcimpute,scimpute,magic,scrmd,scrabble,mean,hicrep,genomedisco,schicluster"


def report(*words: str | Path | int | float) -> Any:
    return json.loads(run([CLI, *words, "--json"]).output)


def table1(_: Path) -> None:
    print(run([STUDIES, "table1", *sorted((DATA / "heldout_40kb").glob("*.cool"))]).output)


def imputation_article(_: Path) -> None:
    for study in ("settings", "blocks", "genome"):
        print(run([STUDIES, study, REFERENCE / "k562_coords"]).output, flush=True)


def held_out(folder: Path) -> None:
    labels = pd.read_csv(LEE / "labels.tsv", sep="\t")
    judged = ",".join(name.removesuffix(".txt") for name in labels[labels.batch == "190315_29yr"].name)
    run([CLI, "downsample", LEE / "cells", "--genome", "hg19", "--fraction", 0.1, "-o", folder / "lee.scool"])
    gage: Command = [DATA / "gageseq2024", "--cells", "A6_A4,A6_B11", "--resolution"]
    # Evaluation hides half of what it is given, so the methods see 5% of each Lee cell.
    lee: Command = [folder / "lee.scool", "--cells", judged]
    cases: dict[str, Command] = {
        "GAGE-seq, 200 kb": [*gage, "200kb", "--method", METHODS],
        # With 400 cells, McImpute would take half an hour over the whole genome.
        "Lee, chr17": [*lee, "--region", "chr17", "--method", METHODS],
        "GAGE-seq, 40 kb": [*gage, "40kb", "--method", METHODS],
        "Lee": [*lee, "--method", "lens,pooled,magic,mean"],
    }
    for name, options in cases.items():
        found = report("evaluate", *options, "--all")
        scores = (f"{row['method']} {row['forgiving']:.3f}" for row in found["methods"])
        print(f"{name}, {len(found['cells'])} cells:", ", ".join(scores), found["failed"], flush=True)


def mean_ari(folder: Path, study: Path, k: int, depth: int) -> float:
    whole, thinned = folder / f"{study.name}.scool", folder / "thinned.scool"
    if not whole.exists():
        run([CLI, "convert", study, "--genome", "hg19", "--resolution", "1Mb", "-o", whole])
    found = []
    for seed in range(5):
        if depth:
            run([CLI, "downsample", whole, "--contacts", depth, "--seed", seed, "-o", thinned])
        options: Command = ["-k", k, "--seed", seed, "--labels", study / "labels.tsv", "-o", folder / "o.tsv"]
        found.append(report("cluster", thinned if depth else whole, *options)["ari"])
    return float(statistics.mean(found))


def clustering(folder: Path) -> None:
    for study, k, depth in ((LEE, 4, 0), (LEE, 4, 20_000), (DATA / "ramani2017", 3, 5000)):
        print(f"{study.name} at {depth or 'all'} contacts: ARI {mean_ari(folder, study, k, depth):.3f}")
    (folder / "sizes").write_text("chr1\t30000000\n")
    labels = pd.DataFrame(
        {"cell": [f"input_{at + 1}" for at in range(32)], "type": ["GM"] * 14 + ["PBMC"] * 18}
    )
    labels.to_csv(folder / "labels.csv", index=False)
    cells: Command = [
        REFERENCE / "gm_pbmc/input.tsv.gz",
        "--chromosome",
        "chr1",
        "--bin-size",
        "1Mb",
        "--genome",
        folder / "sizes",
    ]
    for method in ("", "mcimpute", "scimpute", "magic", "scrmd", "pooled"):
        options: Command = [
            "-k",
            2,
            "--labels",
            folder / "labels.csv",
            *(["--method", method] if method else []),
        ]
        found = report("cluster", *cells, *options, "-o", folder / "o.tsv")
        print(f"GM and PBMC, {method or 'raw'}: ARI {found['ari']:.3f}")
    print(run([STUDIES, "clustering", REFERENCE / "k562_coords"]).output)


PARTS = (table1, imputation_article, held_out, clustering)
