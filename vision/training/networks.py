"""The three networks. Each takes a batch of pixels from 0 to 255, as rows, columns and colours."""

import torch
from torch import Tensor, nn

from .. import outputs
from ..grid import STRIP_WIDTH

_RARELY = -4.0  # Heat starts low, because most places have none.


def _layer(inputs: int, width: int, stride: int | tuple[int, int] = 1, dilation: int = 1) -> nn.Module:
    convolution = nn.Conv2d(inputs, width, 3, stride, padding=dilation, dilation=dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(width), nn.ReLU(inplace=True))


def _layer_along(width: int, dilation: int) -> nn.Module:
    convolution = nn.Conv2d(width, width, (1, 3), padding=(0, dilation), dilation=(1, dilation), bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(width), nn.ReLU(inplace=True))


def _heat(inputs: int, maps: int) -> nn.Module:
    head = nn.Conv2d(inputs, maps, 1)
    nn.init.constant_(head.bias, _RARELY)
    return head


def _standardised(pixels: Tensor) -> Tensor:
    """Gives a dark or faint cutting the same range as any other."""
    centred = pixels - pixels.mean((1, 2), keepdim=True)
    return (centred / (centred.square().mean((1, 2, 3), keepdim=True).sqrt() + 8)).permute(0, 3, 1, 2)


class Locator(nn.Module):
    """Finds the bases of the points, and the dice. A picture's sides must be multiples of 8."""

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(_layer(3, 16, 2), _layer(16, 32, 2), _layer(32, 32))
        self.down = _layer(32, 48, 2)
        self.far = nn.ModuleList(_layer(48, 48, dilation=dilation) for dilation in (1, 2, 3, 1))
        self.up = nn.Sequential(nn.Conv2d(48, 32, 1), nn.Upsample(scale_factor=2))
        self.head = nn.Sequential(_layer(32, 32), _heat(32, 3))

    def forward(self, pixels: Tensor) -> Tensor:
        near = self.near((pixels / 64 - 2).permute(0, 3, 1, 2))
        far = self.down(near)
        for layer in self.far:
            far = far + layer(far)
        return self.head(near + self.up(far))


class Counter(nn.Module):
    """Finds the checkers and the numerals along a strip, and counts the checkers."""

    def __init__(self, width: int = 96) -> None:
        super().__init__()
        self.shapes = nn.Sequential(_layer(3, 16, 2), _layer(16, 32), _layer(32, 48, 2), _layer(48, 48))
        self.across = nn.Sequential(
            nn.Conv2d(48, width, (STRIP_WIDTH // 4, 1)), nn.BatchNorm2d(width), nn.ReLU()
        )
        self.on_the_bar = nn.Parameter(torch.zeros(1, width, 1, 1))
        self.along = nn.ModuleList(_layer_along(width, dilation) for dilation in (1, 2, 4, 8, 3, 1))
        self.heat = _heat(width, 4)
        self.tally = nn.Sequential(nn.Linear(2 * width, 128), nn.ReLU(), nn.Linear(128, outputs.COUNTS))

    def forward(self, pixels: Tensor, is_bar: Tensor) -> tuple[Tensor, Tensor]:
        # Convolutions are faster on wide than on tall.
        lying = _standardised(pixels.transpose(1, 2).contiguous())
        line = self.across(self.shapes(lying)) + self.on_the_bar * is_bar.reshape(-1, 1, 1, 1)
        for layer in self.along:
            line = line + layer(line)
        # Each place along the line gives two steps of both kinds of heat.
        heat = self.heat(line).float().squeeze(2).unflatten(1, (2, 2)).transpose(2, 3).flatten(2)
        # The heat of the centres adds up to about the count, so the tally has only to correct that.
        about = heat[:, outputs.CENTRES].sigmoid().sum(1, keepdim=True) / outputs.HEAT_OF_A_CENTRE
        nearness = -3 * ((about - torch.arange(outputs.COUNTS)).square() + 0.25).sqrt()
        return heat, nearness + self.tally(torch.cat([line.mean((2, 3)), line.amax((2, 3))], 1) / 4)


class Faces(nn.Module):
    """Reads the numeral on a checker, or the pips of a die."""

    def __init__(self) -> None:
        super().__init__()
        self.shapes = nn.Sequential(
            *(_layer(3, 16), _layer(16, 32, 2), _layer(32, 32)),
            *(_layer(32, 64, 2), _layer(64, 64), _layer(64, 96, 2), _layer(96, 96)),
        )
        self.face = nn.Linear(96, outputs.FACES)

    def forward(self, pixels: Tensor) -> Tensor:
        return self.face(self.shapes(_standardised(pixels)).mean((2, 3)))
