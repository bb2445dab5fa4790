"""Checks against cooler, cooltools, hictkpy and the reference held-out score."""

import json
import os
import subprocess
from pathlib import Path

import cooler
import numpy as np
import pandas as pd
import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("HICLENS_BUILD", ROOT / "build"))
CLI = BUILD / "bin" / "hiclens-cli"
SHARED = ROOT.parent / "shared"
DATA = SHARED / "data"
# scHiCluster and MAGIC, which need an older NumPy.
OLD_PYTHON = ROOT / ".deps/imputers/bin/python"

needs_shared = pytest.mark.shared
# The exit status by which ctest knows that tests were skipped.
SKIPPED = 77


def pytest_configure(config):
    config.addinivalue_line("markers", "shared: needs the real data in ../shared")


def pytest_runtest_setup(item):
    if item.get_closest_marker("shared") and not DATA.exists():
        pytest.skip("there is no ../shared beside the checkout")


def pytest_sessionfinish(session, exitstatus):
    if exitstatus == 0 and session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped"):
        session.exitstatus = SKIPPED


def hiclens(*arguments, status=0):
    done = subprocess.run([CLI, *map(str, arguments)], capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stderr
    return done


def report(*arguments):
    return json.loads(hiclens(*arguments, "--json").stdout)


def probe(*arguments):
    return subprocess.check_output([BUILD / "tests" / "probe", *map(str, arguments)], text=True)


def dense(uri, region):
    return cooler.Cooler(str(uri)).matrix(balance=False).fetch(region).astype(float)


@pytest.fixture(scope="session")
def synthetic_cell(tmp_path_factory):
    """A cell with domains, a gap and an empty chromosome, written by cooler."""
    random = np.random.default_rng(0)
    bins = cooler.binnify(pd.Series({"chr1": 24_010_000, "chr2": 16_000_000, "chrY": 2_000_000}), 40_000)
    first = random.integers(0, 1001, 60_000)
    second = first + (150 ** random.random(first.size)).astype(int) - 1
    kept = (second < 1001) & ((first // 25 == second // 25) | (random.random(first.size) < 0.2))
    kept &= (first // 50 != 4) & (second // 50 != 4)
    pixels = pd.DataFrame({"bin1_id": first[kept], "bin2_id": second[kept]}).value_counts().sort_index()
    path = tmp_path_factory.mktemp("synthetic") / "cell.cool"
    cooler.create_cooler(str(path), bins, pixels.reset_index())
    return path
