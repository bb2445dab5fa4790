"""Where the programs are, and how a run is timed."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT.parent / "shared" / "data"
REFERENCE = DATA.with_name("reference")
CLI = ROOT / "build/bin/hiclens-cli"
PROBE = ROOT / "build/tests/probe"
WINDOW = ROOT / "build/tests/window_bench"
WINDOW_JOBS = ROOT / "build/tests/window_jobs"
CALLS = ROOT / "build/tests/calls"
STUDIES = ROOT / "build/tests/studies"
COOLER = Path(sys.executable).with_name("cooler")
COOLTOOLS = COOLER.with_name("cooltools")
OLD_PYTHON = ROOT / ".deps/imputers/bin/python"
GNU_TIME = ROOT / ".deps/imputers/bin/time"
# Some machines pin OpenBLAS to an old kernel, which would slow the other tools.
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("OPENBLAS_")}

Command = Sequence[str | Path | int | float]


@dataclass
class Run:
    seconds: float
    megabytes: float
    output: str

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"

    def figures(self) -> dict[str, float]:
        return {name: float(value) for name, value in map(str.split, self.output.splitlines())}


def run(command: Command, repeats: int = 1) -> Run:
    """The median run. Memory is the peak of the largest process."""
    runs = []
    for _ in range(repeats):
        with tempfile.NamedTemporaryFile("r") as peak:
            start = time.perf_counter()
            words = [str(word) for word in (GNU_TIME, "-f", "%M", "-o", peak.name, *command)]
            done = subprocess.run(words, env=ENVIRONMENT, capture_output=True, text=True, check=False)
            if done.returncode != 0:
                sys.exit(done.stderr)
            runs.append(Run(time.perf_counter() - start, int(peak.read()) / 1024, done.stdout))
    return sorted(runs, key=lambda each: each.seconds)[repeats // 2]


def compare(job: str, ours: Run, peer: str, theirs: Run) -> None:
    print(f"{job}: {ours}; {peer}: {theirs}; {theirs.seconds / ours.seconds:.1f} times as fast")
