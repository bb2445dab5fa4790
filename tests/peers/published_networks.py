"""ScHiCEDRN and its baselines with their losses in plain PyTorch, from the articles' descriptions."""

import torch
from torch import Tensor, nn
from torch.nn import functional


def conv(
    inputs: int, outputs: int, kernel: int = 3, stride: int = 1, padding: int = 1, bias: bool = True
) -> nn.Conv2d:
    return nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=bias)


class ScaledBlock(nn.Module):
    def __init__(self, width: int, as_described: bool) -> None:
        super().__init__()
        for name in ("conv1", "conv2") if as_described else ("res_conv",):
            self.add_module(name, conv(width, width))

    def forward(self, x: Tensor) -> Tensor:
        layers = list(self.children())
        return x.add(0.1 * layers[-1](layers[0](x).relu()))


class ScHiCEDRN(nn.Module):
    def __init__(self, blocks: int = 32, width: int = 256, as_described: bool = False) -> None:
        super().__init__()
        self.skips = not as_described
        self.head = conv(1, width)
        self.body = nn.Sequential(*(ScaledBlock(width, as_described) for _ in range(blocks)))
        if self.skips:
            self.body.append(conv(width, width))
        self.tail = conv(width, 1)

    def forward(self, x: Tensor) -> Tensor:
        head = self.head(x)
        return torch.as_tensor(self.tail(self.body(head) + head if self.skips else self.body(head)))


class NormedBlock(nn.Module):
    def __init__(self, activation: nn.Module) -> None:
        super().__init__()
        self.activation = activation
        self.conv1, self.bn1, self.conv2, self.bn2 = (
            conv(64, 64),
            nn.BatchNorm2d(64),
            conv(64, 64),
            nn.BatchNorm2d(64),
        )

    def forward(self, x: Tensor) -> Tensor:
        return x.add(self.bn2(self.conv2(self.activation(self.bn1(self.conv1(x))))))


class DeepHiC(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.conv1 = conv(1, 64, 9, padding=4)
        self.resblocks = nn.Sequential(*(NormedBlock(nn.SiLU()) for _ in range(5)))
        self.conv2, self.bn2, self.conv3 = conv(64, 64), nn.BatchNorm2d(64), conv(64, 1, 9, padding=4)

    def forward(self, x: Tensor) -> Tensor:
        embedded = functional.silu(self.conv1(x))
        return (
            torch.tanh(self.conv3(embedded + functional.silu(self.bn2(self.conv2(self.resblocks(embedded))))))
            + 1
        ) / 2


class HiCSR(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.pre_res_block = nn.Sequential(conv(1, 64, padding=0), nn.ReLU())
        self.res_blocks = nn.Sequential(*(NormedBlock(nn.ReLU()) for _ in range(15)))
        self.post_res_block = nn.Sequential(conv(64, 64), nn.BatchNorm2d(64))
        widths = (64, 128, 128, 256, 256, 1)
        self.final_block = nn.Sequential(
            *(conv(a, b, padding=0) for a, b in zip(widths, widths[1:], strict=False))
        )

    def forward(self, x: Tensor) -> Tensor:
        embedded = self.pre_res_block(functional.pad(x, (6,) * 4))
        return torch.tanh(self.final_block(embedded + self.post_res_block(self.res_blocks(embedded))))


class HiCPlus(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.conv1, self.conv2, self.conv3 = (
            conv(1, 8, 9, padding=0),
            conv(8, 8, 1, padding=0),
            conv(8, 1, 5, padding=0),
        )

    def forward(self, x: Tensor) -> Tensor:
        return torch.relu(self.conv3(self.conv2(self.conv1(functional.pad(x, (6,) * 4)).relu()).relu()))


def unit(inputs: int, width: int) -> nn.Sequential:
    layers = [(conv(first, width, bias=False), nn.BatchNorm2d(width), nn.ReLU()) for first in (inputs, width)]
    whole = nn.Sequential()
    whole.add_module("double_conv", nn.Sequential(*layers[0], *layers[1]))
    return whole


class Up(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.up, self.conv = nn.ConvTranspose2d(2 * width, width, 4, 2, 1), unit(2 * width, width)

    def forward(self, below: Tensor, skip: Tensor) -> Tensor:
        lacking = skip.shape[-1] - 2 * below.shape[-1]
        return torch.as_tensor(
            self.conv(torch.cat([functional.pad(self.up(below), (0, lacking, 0, lacking)), skip], 1))
        )


class UNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        for level, width in enumerate((16, 32, 64, 128), 1):
            self.add_module(f"conv{level}", unit(1 if level == 1 else width // 2, width))
            self.add_module(f"up_concat{level}", Up(width))
        self.center, self.final = unit(128, 256), conv(16, 1, 1, padding=0)

    def forward(self, x: Tensor) -> Tensor:
        skips = []
        for level in (1, 2, 3, 4):
            skips.append(self.get_submodule(f"conv{level}")(x))
            x = functional.max_pool2d(skips[-1], 2)
        x = self.center(x)
        for level in (4, 3, 2, 1):
            x = self.get_submodule(f"up_concat{level}")(x, skips.pop())
        return torch.sigmoid(self.final(x))


def discriminator(method: str) -> nn.Sequential:
    """ScHiCEDRN's and DeepHiC's give probabilities, HiCSR's logits."""
    # Outputs, kernel, stride, bias, batch norm.
    layers = {
        "schicedrn": [
            (64, 3, 1, 1, 0),
            *(
                (w, k, k - 2, 0, 1)
                for w, k in ((64, 4), (128, 3), (128, 4), (256, 3), (256, 4), (512, 3), (512, 3))
            ),
            (1, 3, 1, 1, 0),
        ],
        "deephic": [
            (64, 3, 1, 1, 0),
            *((w, 3, s, 1, 1) for w, s in ((64, 2), (128, 1), (128, 2), (256, 1), (256, 2))),
            (1, 1, 1, 1, 0),
        ],
        "hicsr": [(64, 4, 2, 0, 0), (128, 4, 2, 0, 1), (256, 4, 2, 0, 1), (512, 3, 1, 0, 1), (1, 1, 1, 0, 0)],
    }[method]
    network, inputs = nn.Sequential(), 1
    for at, (outputs, kernel, stride, bias, norm) in enumerate(layers):
        network.add_module(f"conv{at}", conv(inputs, outputs, kernel, stride, int(kernel > 1), bool(bias)))
        if norm:
            network.add_module(f"norm{at}", nn.BatchNorm2d(outputs))
        if outputs > 1:
            network.add_module(
                f"bend{at}",
                nn.SiLU()
                if method == "deephic"
                else nn.LeakyReLU(0.01 if (method, at) == ("schicedrn", 0) else 0.2),
            )
        inputs = outputs
    if method == "deephic":
        network.add_module("mean", nn.AdaptiveAvgPool2d(1))
    if method != "hicsr":
        network.add_module("chance", nn.Sigmoid())
    return network


def vgg(depth: int) -> nn.Sequential:
    """torchvision's `features`, narrower, as far as the loss uses them."""
    layers: list[nn.Module] = []
    inputs = 3
    for count in (2, 2, *[depth // 4 if depth == 19 else 3] * 3):
        for _ in range(count):
            layers += [conv(inputs, 12), nn.ReLU()]
            nn.init.kaiming_normal_(layers[-2].get_parameter("weight"))
            inputs = 12
        layers.append(nn.MaxPool2d(2))
    return nn.Sequential(*layers[:35])


def encoder() -> nn.ModuleDict:
    return nn.ModuleDict(
        {f"encoder{at}": conv(64 if at else 1, 64, stride=1 if at else 2) for at in range(5)}
    )


def insulation_slopes(tiles: Tensor) -> Tensor:
    means = torch.stack([tiles[:, 0, at : at + 4, at : at + 4].mean((1, 2)) for at in range(37)], 1)
    logs = (means / means.mean(1, keepdim=True)).log2()
    slopes = [logs[:, at + 4 : at + 8].mean(1) - logs[:, at : at + 4].mean(1) for at in range(30)]
    return torch.stack(slopes, 1).nan_to_num(0, 0, 0)


def loss_terms(
    method: str, output: Tensor, target: Tensor, helpers: dict[str, nn.Module]
) -> dict[str, tuple[float, Tensor]]:
    """Each term with its weight."""
    mse = functional.mse_loss
    terms = {"mse": (1.0, mse(output, target))}
    if method == "hicsr":
        x, y, feature = output, target, torch.zeros(())
        for layer in helpers["autoencoder"].children():
            x, y = layer(x), layer(y)
            feature, x, y = feature + mse(x, y), x.relu(), y.relu()
        logits = helpers["discriminator"](output)
        fooled = functional.binary_cross_entropy_with_logits(logits, torch.ones_like(logits))
        return {
            "l1": (1.0, functional.l1_loss(output, target)),
            "feature": (1.0, feature),
            "adversarial": (0.0025, fooled),
        }
    if method == "loopenhance":
        both = (output != 0) & (target != 0)
        terms["jaccard"] = (
            1.0,
            1
            - (torch.minimum(output, target)[both].sum() + 100)
            / (torch.maximum(output, target)[both].sum() + 100),
        )
        terms["insulation"] = (1.0, mse(insulation_slopes(output), insulation_slopes(target)))
    if method in ("schicedrn", "deephic"):
        steps = (output[:, :, 1:] - output[:, :, :-1]).square().sum() + (
            output[..., 1:] - output[..., :-1]
        ).square().sum()
        terms["variation"] = (2e-8, 2 * steps / (39 * 40) / len(output))
    if "vgg" in helpers:
        features = [helpers["vgg"](tiles.repeat(1, 3, 1, 1)) for tiles in (output, target)]
        terms["vgg"] = (0.001 if method == "schicedrn" else 0.006, mse(features[0], features[1]))
    if "discriminator" in helpers:
        terms["adversarial"] = (
            0.002 if method == "schicedrn" else 0.001,
            1 - helpers["discriminator"](output).mean(),
        )
    return terms
