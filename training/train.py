"""Trains the TimeVAE on one thread, and writes its decoder into packages/workload/model."""

import argparse
import json
import time
from pathlib import Path

import numpy as np
import torch

from conditions import (
    FAULTS,
    MODEL_FOLDER,
    POINTS,
    PROFILES,
    Floats,
    combine,
    draw_conditions,
)
from timevae import LATENT, Decoder, Encoder
from windows import read_windows

BATCH = 64
LEARNING_RATE = 3e-3
# The share of the steps over which the weight of the KL term rises from 0 to 1.
KL_WARM_UP = 0.2


def train(windows: Floats, width: int, steps: int, seed: int) -> Decoder:
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    encoder, decoder = Encoder(width), Decoder(width)
    parameters = [*encoder.parameters(), *decoder.parameters()]
    optimiser = torch.optim.Adam(parameters, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, steps, pct_start=0.1)
    for step in range(steps):
        conditions = draw_conditions(BATCH, random)
        rates = combine(windows[random.integers(len(windows), size=BATCH)], *conditions)
        profile, fault = map(torch.from_numpy, conditions)
        departure = decoder.departure(torch.from_numpy(rates), profile)

        mean, log_variance = encoder(departure, torch.cat([profile, fault], dim=1))
        latent = mean + torch.randn_like(mean) * (log_variance / 2).exp()
        surprise = decoder.surprise(departure, decoder.traffic(latent, profile, fault)).mean()
        kl = (mean.square() + log_variance.exp() - log_variance - 1).sum(dim=1).mean() / 2
        loss = surprise + min(1, step / (steps * KL_WARM_UP)) * kl

        optimiser.zero_grad()
        (loss / POINTS).backward()
        torch.nn.utils.clip_grad_norm_(parameters, 1, error_if_nonfinite=True)
        optimiser.step()
        schedule.step()
        if step % 100 == 0:
            figures = f"surprise {surprise.item():.1f}, KL {kl.item():.1f}"
            print(f"step {step}: {figures}, {time.process_time():.0f} s of CPU", flush=True)
    decoder.eval()
    return decoder


def export(decoder: Decoder, folder: Path) -> None:
    sizes = {"latent": LATENT, "noise": POINTS, "profile": len(PROFILES), "fault": len(FAULTS)}
    folder.mkdir(parents=True, exist_ok=True)
    torch.onnx.export(
        decoder,
        tuple(torch.zeros(1, size) for size in sizes.values()),
        str(folder / "decoder.onnx"),
        input_names=list(sizes),
        output_names=["rps"],
        opset_version=17,
        dynamo=False,
    )
    inputs = {"latent": LATENT, "profiles": PROFILES, "faults": FAULTS}
    (folder / "inputs.json").write_text(json.dumps(inputs, indent=2) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of NAME.csv.gz request counts")
    parser.add_argument("--output", type=Path, default=MODEL_FOLDER)
    parser.add_argument("--width", type=int, default=24)
    parser.add_argument("--steps", type=int, default=8000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    windows = read_windows(options.data).training
    export(train(windows, options.width, options.steps, options.seed), options.output)
    print(f"Done after {time.process_time():.0f} s of CPU.")


if __name__ == "__main__":
    main()
