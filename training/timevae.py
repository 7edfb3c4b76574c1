"""The conditional TimeVAE. It works on the logarithm of the rate, less that of the shape."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from conditions import FAULTS, POINTS, PROFILES, SHAPES

LATENT = 32
DILATIONS = (1, 2, 4, 8)
CONDITIONS = len(PROFILES) + len(FAULTS)
# The convolutions see four points at a step, which makes them four times cheaper.
PATCH = 4
STEPS = POINTS // PATCH
# Departures from the shape are about 0.2. The networks work on numbers near 1.
SCALE = 0.2


class TemporalStack(nn.Module):
    """Residual temporal convolutions, one for each dilation."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.layers = nn.ModuleList(
            nn.Conv1d(width, width, 3, padding=dilation, dilation=dilation)
            for dilation in DILATIONS
        )

    def forward(self, features: Tensor) -> Tensor:
        for layer in self.layers:
            features = features + layer(torch.relu(features))
        return features


class Encoder(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.patches = nn.Conv1d(1, width, PATCH, stride=PATCH)
        self.stack = TemporalStack(width)
        self.where = nn.Conv1d(width, 2, 1)
        self.head = nn.Sequential(
            nn.Linear(width + 2 * STEPS + CONDITIONS, 128), nn.ReLU(), nn.Linear(128, 2 * LATENT)
        )

    def forward(self, departure: Tensor, condition: Tensor) -> tuple[Tensor, Tensor]:
        """The mean and the log variance of the latent."""
        features = self.stack(self.patches(departure[:, None]))
        summary = [features.abs().mean(dim=2), self.where(features).flatten(1), condition]
        mean, log_variance = self.head(torch.cat(summary, dim=1)).chunk(2, dim=1)
        return mean, log_variance.clamp(-10, 4)


class Traffic(NamedTuple):
    """A distribution of series: a trend, plus noise with a spectrum, a skew and tails.

    A decoder that gave only the trend would give smooth series, which no real traffic is.
    """

    trend: Tensor
    log_gains: Tensor
    log_spread: Tensor
    skew: Tensor
    log_tail: Tensor


class Decoder(nn.Module):
    log_shapes: Tensor
    cosines: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.register_buffer("log_shapes", torch.from_numpy(SHAPES).log())
        time = torch.arange(POINTS, dtype=torch.float64)
        cosines = torch.cos(torch.pi / POINTS * time[:, None] * (time + 0.5))
        # The orthonormal cosine transform: one frequency a row.
        self.register_buffer("cosines", nn.functional.normalize(cosines, dim=1).float())
        self.hidden = nn.Sequential(nn.Linear(LATENT + CONDITIONS, 64), nn.ReLU())
        self.unfold = nn.Linear(64, 4 * STEPS)
        self.widen = nn.Conv1d(4, width, 1)
        self.stack = TemporalStack(width)
        self.points = nn.ConvTranspose1d(width, 1, PATCH, stride=PATCH)
        self.fault_trend = nn.Linear(len(FAULTS), POINTS, bias=False)
        self.texture = nn.Linear(64, POINTS + 3)
        for layer in (self.points, self.fault_trend, self.texture):
            nn.init.zeros_(layer.weight)

    def departure(self, rates: Tensor, profile: Tensor) -> Tensor:
        return (rates.log() - profile @ self.log_shapes) / SCALE

    def traffic(self, latent: Tensor, profile: Tensor, fault: Tensor) -> Traffic:
        hidden = self.hidden(torch.cat([latent, profile, fault], dim=1))
        features = self.stack(self.widen(self.unfold(hidden).unflatten(1, (4, STEPS))))
        trend = self.points(features)[:, 0] + self.fault_trend(fault) / SCALE
        gains, spread, skew, tail = self.texture(hidden).split([POINTS, 1, 1, 1], dim=1)
        return Traffic(trend, gains, spread, skew.tanh(), 0.7 * tail.tanh())

    def surprise(self, departure: Tensor, traffic: Traffic) -> Tensor:
        """The negative log likelihood of each series, less a constant. It inverts `forward`."""
        residual = (departure - traffic.trend) / traffic.log_spread.exp()
        bent = traffic.log_tail.exp() * residual.asinh() - traffic.skew
        noise = bent.sinh() @ self.cosines.T / traffic.log_gains.exp()
        log_slope = (
            traffic.log_tail
            - traffic.log_spread
            + bent.cosh().log()
            - residual.square().log1p() / 2
        )
        return (noise.square() / 2 + traffic.log_gains - log_slope).sum(dim=1)

    def forward(self, latent: Tensor, noise: Tensor, profile: Tensor, fault: Tensor) -> Tensor:
        """Requests per second, from standard normal `latent` and `noise`."""
        traffic = self.traffic(latent, profile, fault)
        coloured = (noise * traffic.log_gains.exp()) @ self.cosines
        # asinh and sinh, spelt out in operators that every ONNX exporter has.
        asinh = coloured.sign() * (coloured.abs() + (coloured.square() + 1).sqrt()).log()
        bent = (asinh + traffic.skew) / traffic.log_tail.exp()
        residual = (bent.exp() - (-bent).exp()) / 2 * traffic.log_spread.exp()
        return ((traffic.trend + residual) * SCALE + profile @ self.log_shapes).exp()
