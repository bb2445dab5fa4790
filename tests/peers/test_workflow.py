"""The Snakemake workflow against a single run."""

import json
import shutil
import subprocess
import sys

import cooler
import pandas as pd
import pytest
from conftest import CLI, ROOT, hiclens

# Stands in for hiclens-cli, and kills the second shard's first run once it has finished a cell.
KILLER = """#!/bin/sh
case "$*" in *"--shard 2/"*)
  if mkdir killed 2>/dev/null; then
    "$REAL" "$@" &
    until ls work/shard_2.scool.unfinished/*.cool >/dev/null 2>&1; do sleep 0.01; done
    kill -9 $!
    exit 137
  fi
esac
exec "$REAL" "$@"
"""


@pytest.mark.parametrize("method", ["lens", "pooled"])
def test_the_merged_shards_equal_a_single_run_also_after_a_kill(method, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("REAL", str(CLI))
    hiclens("simulate", "--cells", 15, "-o", "my cells.scool")
    (tmp_path / "killer").write_text(KILLER)
    (tmp_path / "killer").chmod(0o755)
    shutil.copy(ROOT / "packaging/cluster/Snakefile", ".")
    settings = {"program": "./killer", "inputs": ["my cells.scool"], "resolution": 200_000, "shards": 3}
    settings |= {"method": ["--method", method], "clusters": 3, "threads": 1}
    (tmp_path / "config.json").write_text(json.dumps(settings))
    snakemake = [sys.executable, "-m", "snakemake", "--cores", "2"]
    assert subprocess.run(snakemake, check=False).returncode != 0
    assert not (tmp_path / "enhanced.scool").exists()
    subprocess.run(snakemake, check=True)

    hiclens("enhance", "my cells.scool", "--resolution", "200kb", "--method", method, "-o", "single.scool")
    cells = cooler.fileops.list_scool_cells("single.scool")
    assert cooler.fileops.list_scool_cells("enhanced.scool") == cells
    for cell in cells:
        merged, single = (cooler.Cooler(f"{name}.scool::{cell}") for name in ("enhanced", "single"))
        pd.testing.assert_frame_equal(merged.pixels()[:], single.pixels()[:], check_exact=True)
        pd.testing.assert_frame_equal(merged.bins()[:], single.bins()[:], check_exact=True)
    assert len(pd.read_csv("clusters.tsv", sep="\t")) == 15
