"""Compares the shipped decoder, and shapes with white noise, with windows kept out of training."""

import argparse
import os
from pathlib import Path

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import cross_val_score

from conditions import (
    FAULT_PATTERNS,
    FAULTS,
    MODEL_FOLDER,
    POINTS,
    PROFILES,
    SHAPES,
    Floats,
    combine,
    draw_conditions,
)
from windows import read_windows

LAGS = 60
BLOCKS = (1, 5, 20, 60)


def decode(model: Path, profiles: Floats, faults: Floats, random: np.random.Generator) -> Floats:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime  # Only after the switch above.

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model, options)
    sizes = {each.name: each.shape for each in session.get_inputs()}
    rows = []
    for profile, fault in zip(profiles, faults, strict=True):
        noise = {
            name: random.standard_normal(sizes[name], np.float32) for name in ("latent", "noise")
        }
        rows.append(session.run(None, {**noise, "profile": profile[None], "fault": fault[None]})[0])
    return np.concatenate(rows)


def autocorrelation(series: Floats) -> Floats:
    centred = series - series.mean(axis=1, keepdims=True)
    sums = [(centred[:, lag:] * centred[:, :-lag]).sum(axis=1) for lag in range(1, LAGS + 1)]
    return np.asarray(np.transpose(sums) / (centred**2).sum(axis=1, keepdims=True), np.float32)


def burstiness(series: Floats) -> Floats:
    """Goh and Barabasi's (deviation - mean) / (deviation + mean), of sums over each block size."""
    sums = [series.reshape(len(series), -1, block).sum(axis=2) for block in BLOCKS]
    figures = [(s.std(axis=1) - s.mean(axis=1)) / (s.std(axis=1) + s.mean(axis=1)) for s in sums]
    return np.asarray(figures, np.float32).T


def distance(real: Floats, made: Floats) -> float:
    """The Wasserstein distance between two equally large samples, averaged over the columns."""
    return float(np.abs(np.sort(real, axis=0) - np.sort(made, axis=0)).mean())


def discriminator_accuracy(real: Floats, made: Floats) -> float:
    """Of a random forest, in five-fold cross-validation. 0.5 is chance."""
    series = np.concatenate([real, made])
    series /= series.mean(axis=1, keepdims=True)
    quantiles = np.quantile(series, [0, 0.01, 0.1, 0.5, 0.9, 0.99, 1], axis=1).T
    features = np.c_[autocorrelation(series), burstiness(series), quantiles]
    labels = np.repeat([1, 0], len(real))
    return float(cross_val_score(RandomForestClassifier(random_state=0), features, labels).mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of NAME.csv.gz request counts")
    parser.add_argument("--model", type=Path, default=MODEL_FOLDER / "decoder.onnx")
    options = parser.parse_args()
    random = np.random.default_rng(0)
    training, real = read_windows(options.data)
    conditions = draw_conditions(len(real), random)
    # Every series is divided by its shape, which all share and which would swamp the differences.
    shapes = combine(np.ones_like(real), *conditions)
    others = training[random.choice(len(training), len(real), replace=False)]
    white = random.standard_normal(real.shape, np.float32)
    candidates = {
        "TimeVAE": decode(options.model, *conditions, random) / shapes,
        "Shape with 10% white noise": 1 + 0.1 * white,
        "Shape with white noise as strong as a training window's": (
            1 + others.std(axis=1, keepdims=True) * white
        ),
        "Training windows": others,
    }
    print("| Series | Autocorrelation | Burstiness | Discriminator |\n| --- | --- | --- | --- |")
    for name, made in candidates.items():
        print(
            f"| {name} | {distance(autocorrelation(real), autocorrelation(made)):.3f}"
            f" | {distance(burstiness(real), burstiness(made)):.3f}"
            f" | {discriminator_accuracy(real, made):.1%} |"
        )

    adversarial = PROFILES.index("adversarial")
    profiles = np.eye(len(PROFILES), dtype=np.float32)[[adversarial] * 100]
    agreements = []
    for fault, pattern in zip(np.eye(len(FAULTS), dtype=np.float32), FAULT_PATTERNS, strict=True):
        rates = decode(options.model, profiles, np.tile(fault, (len(profiles), 1)), random)
        learnt = np.log(rates / SHAPES[adversarial]).reshape(-1, POINTS).mean(axis=0)
        agreements.append(np.corrcoef(learnt, pattern)[0, 1])
    print(f"Correlation with each fault's pattern: {min(agreements):.2f} to {max(agreements):.2f}")


if __name__ == "__main__":
    main()
