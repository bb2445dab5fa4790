"""The published networks and PyTorch's checkpoints, against PyTorch."""

import json
import pathlib

import cooler
import published_networks as published
import pytest
import torch
from conftest import hiclens, probe
from safetensors.torch import load_file, save_file
from torch.nn import functional

CASES = {
    "schicedrn": ("schicedrn", lambda: published.ScHiCEDRN(4, 24), False, 0),
    "schicedrn with gan and vgg": ("schicedrn", lambda: published.ScHiCEDRN(3, 16), True, 19),
    "schicedrn as described": ("schicedrn", lambda: published.ScHiCEDRN(3, 16, True), False, 0),
    "schicedrn at full size": ("schicedrn", published.ScHiCEDRN, False, 0),
    "deephic": ("deephic", published.DeepHiC, True, 16),
    "hicsr": ("hicsr", published.HiCSR, True, 0),
    "hicplus": ("hicplus", published.HiCPlus, False, 0),
    "loopenhance": ("loopenhance", published.UNet, False, 0),
}
PARAMETERS = {
    published.ScHiCEDRN: ("schicedrn", 19_477_505),
    published.DeepHiC: ("deephic", 418_049),
    published.HiCSR: ("hicsr", 2_258_369),
    published.HiCPlus: ("hicplus", 929),
    published.UNet: ("loopenhance", 2_464_529),
}


def tensors(network, prefix=""):
    return {prefix + name: value.clone() for name, value in network.state_dict().items()}


def gradient_errors(state, network, prefix=""):
    """For each tensor, the largest error, and the length of the errors against that of the gradient."""
    errors = {}
    for name, parameter in network.named_parameters():
        # After one step, Adam's momentum is a tenth of the gradient.
        error = 10 * state[f"momentum/{prefix}{name}"] - parameter.grad
        largest = error.abs().max() / max(1, parameter.grad.abs().max())
        errors[prefix + name] = (largest.item(), (error.norm() / max(1e-3, parameter.grad.norm())).item())
    return errors


@pytest.mark.parametrize("case", CASES)
def test_outputs_losses_and_gradients_equal_pytorchs(case, tmp_path):
    # In some draws rounding puts one value on the other side of a ReLU's kink, where the gradient
    # jumps a little. Every draw must be near, and one exact.
    has_exact_draw = False
    for seed in range(6):
        errors = compare_one_step(case, seed, tmp_path)
        assert not {name: relative for name, (_, relative) in errors.items() if not relative <= 0.05}
        has_exact_draw |= all(largest <= 1e-4 for largest, _ in errors.values())
        if has_exact_draw and seed >= 2:
            break
    assert has_exact_draw


def compare_one_step(case, seed, tmp_path):
    method, make, adversarial, vgg_depth = CASES[case]
    torch.manual_seed(seed)
    network = make()
    torch.optim.swa_utils.update_bn([torch.rand(2, 1, 40, 40) ** 8], network)
    if method == "hicplus":
        network.conv3.bias.data.fill_(0.2)  # or its last ReLU passes nothing
    target = torch.rand(1 if "full" in case else 2, 1, 40, 40)
    target *= torch.rand_like(target) < 0.3
    thinned = target * (torch.rand_like(target) < 0.5)
    helpers = {"discriminator": published.discriminator(method)} if adversarial else {}
    if method == "hicsr":
        helpers["autoencoder"] = published.encoder()
    state = tensors(network)
    for name, helper in helpers.items():
        state |= tensors(helper, name + "/")
    save_file(state, tmp_path / "state")
    save_file({"input": thinned, "target": target}, tmp_path / "tiles")
    if vgg_depth:
        helpers["vgg"] = published.vgg(vgg_depth)
        torch.save(tensors(helpers["vgg"], "features."), tmp_path / "vgg")
    files = [tmp_path / name for name in ("state", "tiles", "out")]
    losses = json.loads(
        probe(
            "network",
            method,
            *files,
            "gan" if adversarial else "plain",
            *[tmp_path / "vgg"] * bool(vgg_depth),
        )
    )
    ours = load_file(tmp_path / "out")

    with torch.no_grad():
        expected = network.eval()(thinned)
    assert expected.std() > 1e-5
    assert (ours["output"] - expected).abs().max() <= 1e-4
    for each in (network, *helpers.values()):
        each.to(memory_format=torch.channels_last)
    output = network.train()(thinned)
    errors = {}
    if adversarial:
        critic = helpers["discriminator"]
        entropy = (
            functional.binary_cross_entropy_with_logits
            if method == "hicsr"
            else functional.binary_cross_entropy
        )
        real, fake = critic(target), critic(output.detach())
        loss = entropy(real, torch.ones_like(real)) + entropy(fake, torch.zeros_like(fake))
        loss.backward()
        assert losses.pop("discriminator") == pytest.approx(loss.item(), abs=1e-4)
        errors = gradient_errors(ours, critic, "discriminator/")
    terms = published.loss_terms(method, output, target, helpers)
    total = sum(weight * term for weight, term in terms.values())
    total.backward()
    assert losses == pytest.approx(
        {"loss": total.item(), **{name: term.item() for name, (_, term) in terms.items()}}, abs=1e-4
    )
    return errors | gradient_errors(ours, network)


@pytest.mark.parametrize("zipped", [True, False])
@pytest.mark.parametrize("make", PARAMETERS)
def test_checkpoints_of_both_containers_are_recognised(make, zipped, tmp_path):
    network = make()
    torch.save(network.state_dict(), tmp_path / "model.pytorch", _use_new_zipfile_serialization=zipped)
    assert probe("weights", tmp_path / "model.pytorch", tmp_path / "out") == "{} {}".format(*PARAMETERS[make])
    for name, value in load_file(tmp_path / "out").items():
        assert torch.equal(value, network.state_dict()[name])


def test_a_wrapped_checkpoint_of_strided_halves_enhances(synthetic_cell, tmp_path):
    network = published.ScHiCEDRN(2, 8).half().to(memory_format=torch.channels_last)
    torch.save({"epoch": 3, "loss": 0.1, "state_dict": tensors(network, "module.")}, tmp_path / "model.pth")
    probe("weights", tmp_path / "model.pth", tmp_path / "out")
    assert torch.equal(load_file(tmp_path / "out")["body.2.weight"], network.body[2].weight.float())
    said = hiclens(
        "enhance", synthetic_cell, "--model", tmp_path / "model.pth", "-o", tmp_path / "out.cool"
    ).stderr
    assert "Enhanced with ScHiCEDRN" in said
    # These random weights predict nothing at many contacts, whose raw counts must stay.
    written, raw = (cooler.Cooler(str(file)).pixels()[:] for file in (tmp_path / "out.cool", synthetic_cell))
    assert written.raw_count.sum() == raw["count"].sum()


class Touch:
    def __init__(self, file):
        self.file = file

    def __reduce__(self):
        return pathlib.Path.touch, (self.file,)


@pytest.mark.parametrize("zipped", [True, False])
def test_other_callables_and_damage_are_refused(zipped, synthetic_cell, tmp_path):
    def refusal():
        return hiclens(
            "enhance", synthetic_cell, "--model", model, "-o", tmp_path / "out.cool", status=2
        ).stderr

    model = tmp_path / "model.pth"
    for content in ({**tensors(published.HiCPlus()), "x": Touch(tmp_path / "ran")}, published.HiCPlus()):
        torch.save(content, model, _use_new_zipfile_serialization=zipped)
        assert "no part of plain weights" in refusal()
    assert not (tmp_path / "ran").exists()
    torch.save(published.vgg(16).state_dict(), model, _use_new_zipfile_serialization=zipped)
    assert "none of ScHiCEDRN" in refusal()
    torch.save(published.DeepHiC().state_dict(), model, _use_new_zipfile_serialization=zipped)
    whole = model.read_bytes()
    flipped = [whole[:900_000] + bytes([whole[900_000] ^ 1]) + whole[900_001:]] if zipped else []
    for damaged in (whole[:300], whole[: len(whole) // 2], whole[:-40], *flipped):
        model.write_bytes(damaged)
        assert "not a whole" in refusal()
