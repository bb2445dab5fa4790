"""The commands and options of the first release's manual keep working."""

import shutil

import pytest
from conftest import ROOT, hiclens

# In order: some read what an earlier one wrote. “>” names further files that a command must write.
COMMANDS = """
simulate -o sim.scool --model polymer --cells 6 --truth true --labels types.tsv > true types.tsv
simulate -o helix.scool --model helix --cells 12 --truth means.scool > means.scool
simulate -o one.pairs --cells 1 --seed 3
info study.hiclens -o cells.tsv
info cells --json
info sim.scool --labels types.tsv --name-column 1 --label-column 2
convert cells -o all.scool --resolution 200kb --threads 1
convert list.txt -o folder
convert all.scool::/cells/A1 -o A1.cool --seed 0 --device cpu --precision float32
convert all.scool --cells A2 -o A2.mcool --resolution 400000
convert study.hiclens -o pool.cool --pool --region chr1:1-9Mb
convert study.hiclens -o labels.scool --pool-by-label --match-depth
convert study.hiclens -o glia.tsv --group glia --thin 0.5
convert all.scool -o shard.scool --shard 2/2
convert one.pairs -o one.cool --keep-duplicates --ignore-counts
convert plain.txt -o plain.cool --genome mm10 --columns 1,2,3,4 --coordinates positions --drop-overruns
convert plain.txt -o binned.cool --genome mm10 --coordinates starts --bin-size 1Mb
convert matrix.txt -o matrix.cool --genome tiny.sizes --chromosome chr1 --bin-size 1Mb
downsample A1.cool -o half.cool --fraction 0.5 --rest rest.cool > rest.cool
downsample all.scool -o few --contacts 500 --seed 4
enhance A1.cool -o lens.cool --device auto --precision auto
enhance all.scool -o pooled.scool --method pooled --zeros zeros.scool --max-distance 4Mb > zeros.scool
enhance helix.scool --method mcimpute --zeros calls.scool > calls.scool
enhance all.scool -o part.scool --method schicluster --region chr1:2-8Mb --only-in all
enhance all.scool -o blur.cool --method gaussian --pool
convert lens.cool -o raw.cool --raw
insulation lens.cool -o insulation.tsv --window 2Mb
insulation A1.cool -o strong.tsv --window 2Mb --threshold 0.2
track A1.cool -o insulation.bedGraph --kind insulation --method lens --window 2Mb
track all.scool -o crane.bed --kind crane --balanced
track study.hiclens -o share.tsv --kind boundary-share --group neuron
track all.scool -o eigenvector.tsv --kind eigenvector --gc gc.bedGraph
track A1.cool -o score.tsv --kind ab-score --gc gc.bedGraph
track lens.cool -o coverage.tsv --kind coverage --raw --thin 0.5
evaluate study.hiclens -o scores.tsv --method saved,gaussian --all
evaluate helix.scool --method mean --truth means.scool
compare lens.cool A1.cool --max-distance 2Mb
compare half.cool A1.cool --article
compare-groups study.hiclens --groups glia neuron --region chr1 -o means.tsv
compare-groups study.hiclens --groups glia neuron --region chr1 --boundaries by_cell.tsv > by_cell.tsv
cluster sim.scool -o clusters.tsv -k 3 --labels types.tsv
cluster all.scool -o imputed.tsv -k 2 --method gaussian
cluster pooled.scool -o stored.tsv -k 2 --stored
structure one.pairs -o one.3dg --method polymer --ploidy 1 --replicates 2 > one.2.3dg
structure A1.cool -o A1.pdb --method 3dmax --region chr1 --enhance lens --auto-resolution
structure one.3dg -o one.cif
compare one.3dg one.2.3dg
train sim.scool all.scool -o tuned.safetensors --steps 2 --fine-tune --weights 2,1
train all.scool -o further.safetensors --steps 2 --model tuned.safetensors
train sim.scool -o small.safetensors --method hicplus --steps 2
enhance A1.cool -o tuned.cool --model tuned.safetensors
insulation tuned.cool -o tuned.tsv --window 2Mb --model tuned.safetensors
evaluate A1.cool --model tuned.safetensors --method lens
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    copy = shutil.copytree(ROOT / "tests/data/released", tmp_path / "study")
    monkeypatch.chdir(copy)
    (copy / "list.txt").write_text("cells/A1.tsv.gz\ncells/B1.tsv.gz\n")
    rows = (f"chr1\t{at}000000\tchr1\t{at + 2}000000\n" for at in range(3, 60))
    (copy / "plain.txt").write_text("".join(rows))
    (copy / "tiny.sizes").write_text("chr1\t20000000\n")
    matrix = (" ".join(str(20 - abs(row - column)) for column in range(20)) for row in range(20))
    (copy / "matrix.txt").write_text("\n".join(matrix))
    bins = ((chromosome, at) for chromosome in (1, 2) for at in range(8))
    (copy / "gc.bedGraph").write_text(
        "".join(f"chr{chromosome}\t{at}000000\t{at + 1}000000\t0.{4 + at % 3}\n" for chromosome, at in bins)
    )
    return copy


def test_every_command_runs_and_writes_its_outputs(folder):
    for line in COMMANDS.strip().splitlines():
        command, _, further = line.partition(" > ")
        words = command.split()
        done = hiclens(*words)
        outputs = further.split() + [words[at + 1] for at, word in enumerate(words) if word == "-o"]
        assert all((folder / name).stat().st_size > 0 for name in outputs), line
        assert outputs or done.stdout, line
    estimate = hiclens("train", "all.scool", "-o", "never.safetensors", "--estimate")
    assert "This would take about" in estimate.stderr
    assert not (folder / "never.safetensors").exists()
