"""The networks. They use only operators that cv2.dnn 4.12 runs with a dynamic input."""

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from vision.detection.networks.tensors import FINDER_CHANNELS, FOREIGN, HEAT


def _conv(inputs: int, outputs: int, stride: int = 1, kernel: int | tuple[int, int] = 3, pad: int = 1) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, pad, bias=False), nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)
    )


def _narrow(inputs: int, outputs: int) -> nn.Module:
    return _conv(inputs, outputs, kernel=1, pad=0)


class _Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.conv = _conv(channels, channels)

    def forward(self, features: Tensor) -> Tensor:
        added: Tensor = features + self.conv(features)
        return added


def _doubled(features: Tensor) -> Tensor:
    return functional.interpolate(features, scale_factor=2.0)


class Finder(nn.Module):
    """Marks the middle of each face on a stride-4 map, with its shape. It masks all faces, and hidden tiles."""

    def __init__(self) -> None:
        super().__init__()
        self.to4 = nn.Sequential(_conv(3, 16, 2, 4), _conv(16, 24, 2))
        self.to8 = nn.Sequential(_conv(24, 48, 2), _Residual(48))
        self.to16 = nn.Sequential(_conv(48, 72, 2), _Residual(72), _Residual(72))
        self.to32 = nn.Sequential(_conv(72, 88, 2), *(_Residual(88) for _ in range(3)), _narrow(88, 72))
        self.up16 = nn.Sequential(_Residual(72), _narrow(72, 48))
        self.up8 = nn.Sequential(_Residual(48), _narrow(48, 24))
        self.up4 = _Residual(24)
        self.head = nn.Conv2d(24, FINDER_CHANNELS, 1)
        with torch.no_grad():
            self.head.weight *= 0.1
            self.head.get_parameter("bias").zero_()[HEAT] = -4

    def forward(self, image: Tensor) -> Tensor:
        at4 = self.to4(image)
        at8 = self.to8(at4)
        at16 = self.to16(at8)
        at16 = self.up16(at16 + _doubled(self.to32(at16)))
        at8 = self.up8(at8 + _doubled(at16))
        maps: Tensor = self.head(self.up4(at4 + _doubled(at8)))
        return maps


class Reader(nn.Module):
    """Looks at one straightened tile: whether it is one, whether anything hides part of it, and its true corners."""

    def __init__(self) -> None:
        super().__init__()
        self.trunk = nn.Sequential(
            _conv(3, 16, 2, 4),
            _conv(16, 24, 2),
            _Residual(24),
            _conv(24, 56, 2),
            _Residual(56),
            _conv(56, 80, 2),
            _Residual(80),
            _narrow(80, 48),
        )
        # One window, slid over the 7 x 4 map to its two ends, judges both halves with the same weights.
        self.wiped = nn.Sequential(_conv(48, 24, 3, 4, 0), nn.Conv2d(24, 1, 1))
        self.whole = nn.Sequential(_conv(48, 96, 1, (4, 7), 0), nn.Conv2d(96, 10, 1))

    def forward(self, crops: Tensor) -> Tensor:
        features = self.trunk(crops)
        return torch.cat([self.wiped(features).flatten(1), self.whole(features).flatten(1)], 1)


class Counter(nn.Module):
    """Gives the value of one half, in pips or as a numeral, whichever way up it lies."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _conv(3, 16, 2, 4),
            _Residual(16),
            _conv(16, 32, 2),
            _Residual(32),
            _conv(32, 64, 2),
            _Residual(64),
            _conv(64, 96, 2),
            _Residual(96),
            _conv(96, 128, 1, 3, 0),
            nn.Conv2d(128, FOREIGN + 1, 1),
            nn.Flatten(),
        )

    def forward(self, halves: Tensor) -> Tensor:
        logits: Tensor = self.layers(halves)
        return logits


class Posture(nn.Module):
    """Says whether a tile stands on its edge, from an upright view of it and its surroundings."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _conv(3, 16, 2, 4),
            _conv(16, 32, 2),
            _Residual(32),
            _conv(32, 40, 2),
            _conv(40, 48, 2),
            _conv(48, 32, 1, 3, 0),
            nn.Conv2d(32, 1, 1),
            nn.Flatten(),
        )

    def forward(self, views: Tensor) -> Tensor:
        logits: Tensor = self.layers(views)
        return logits


class _Block(nn.Module):
    """One of a ResNet's, with the names that its published weights have."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        stride = outputs // inputs
        self.conv1, self.bn1 = nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False), nn.BatchNorm2d(outputs)
        self.conv2, self.bn2 = nn.Conv2d(outputs, outputs, 3, 1, 1, bias=False), nn.BatchNorm2d(outputs)
        shortcut = [nn.Conv2d(inputs, outputs, 1, stride, bias=False), nn.BatchNorm2d(outputs)]
        self.downsample = nn.Sequential(*shortcut if stride > 1 else [])

    def forward(self, features: Tensor) -> Tensor:
        inner = functional.relu(self.bn1(self.conv1(features)))
        return functional.relu(self.bn2(self.conv2(inner)) + self.downsample(features))


class Backbone(nn.Module):
    """The first three blocks of ResNet-18, with a fourth plane in its input."""

    def __init__(self) -> None:
        super().__init__()
        self.conv1, self.bn1 = nn.Conv2d(4, 64, 7, 2, 3, bias=False), nn.BatchNorm2d(64)
        self.layer1, self.layer2 = nn.Sequential(_Block(64, 64), _Block(64, 64)), nn.Sequential(_Block(64, 128))

    def forward(self, views: Tensor) -> Tensor:
        stem = functional.max_pool2d(functional.relu(self.bn1(self.conv1(views))), 3, 2, 1)
        features: Tensor = self.layer2(self.layer1(stem))
        return features

    def load_pretrained(self) -> None:
        weights = load_file(hf_hub_download("timm/resnet18.a1_in1k", "model.safetensors"))
        weights["conv1.weight"] = functional.pad(weights["conv1.weight"].flip(1), (0, 0, 0, 0, 0, 1))  # RGB to BGR
        self.load_state_dict({name: weights[name] for name in self.state_dict()})


class Inspector(nn.Module):
    """Looks closely at one place, and masks what shows there of any tile that has not been read."""

    def __init__(self) -> None:
        super().__init__()
        self.backbone = Backbone()
        self.at8 = _narrow(128, 64)
        self.at16 = nn.Sequential(_conv(64, 64, 2), _Residual(64), _Residual(64))
        self.head = nn.Sequential(_Residual(64), nn.Conv2d(64, 1, 1))

    def forward(self, views: Tensor) -> Tensor:
        at8 = self.at8(self.backbone(views))
        mask: Tensor = self.head(at8 + _doubled(self.at16(at8)))
        return mask
