"""The reported faults of runs, each with its own commands."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import CLI, SHARED, needs_shared

pytestmark = needs_shared

# What the commands of each case must print, as regular expressions.
PRINTED = {
    "bad-first-line": [r"bad.sizes: .*line 1\b", r"gc.bedGraph: .*line 1\b"],
    "barcode-column-merged": [r"Cells +3\n"],
    "enhanced-tsv-read-as-raw": [r"(chromosome.*\nmean\t0\.00839\d+\t20\.76.*\n.*\n?){2}"],
    "hicrep-of-identical-maps": [r"\nmean(\t\S+){4}\t1\t"],
    "info-hides-mixed-assemblies": [r"Assembly .*hg38.*mm9", r"Resolution .*200 kb.*300 kb"],
    "near-empty-cell-fails-shard": [r"raw counts only: empty_well", r"enhance rc=0"],
    "options-ignored": [
        f"--{name} applies only" for name in ("region", "ignore-counts", "balanced", "model")
    ],
    "output-inside-input": [r"(?s)(Contacts +\S+).*Wrote 12 maps.*\1 .*Wrote 12 maps.*\n12\n"],
    "pooled-depends-on-order": [r"\A(\d+\t\d+\t(\S+)\t\2\n){6}\Z"],
    "two-outputs-one-name": [r"it is named for both outputs", r"rc=2"],
    "two-runs-one-scool": [r"another run is writing it", r"gaussian rc=2", r"lens rc=0", r"\{'lens': 96\}"],
    "unfinished-folder-deleted": [r"notes.txt\n"],
    "units-row-loses-header": [r"(?s)Cells +3\n.*Contacts +142 |line 2\b"],
}


@pytest.mark.parametrize("name", PRINTED)
def test_a_case_gives_its_expected_result(name, tmp_path):
    folder = shutil.copytree(SHARED / "cases/runs" / name, tmp_path / name, copy_function=shutil.copyfile)
    for inner in [folder, *folder.glob("*/")]:
        inner.chmod(0o755)
    path = os.pathsep.join([str(CLI.parent), str(Path(sys.executable).parent), os.environ["PATH"]])
    printed = subprocess.run(
        ["bash", "command"],
        cwd=folder,
        env=os.environ | {"PATH": path},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    ).stdout
    for pattern in PRINTED[name]:
        assert re.search(pattern, printed), printed
    assert "nan" not in printed
