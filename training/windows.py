"""Windows of recorded traffic, split in time into a training part and a held-out part."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from conditions import POINTS, Floats

# File name, and how many of its rows are summed into one point. NASA's seconds are mostly empty.
SOURCES = {"twitter-2021-08-1s": 1, "nasa-1995-1s": 30, "worldcup-1998-60s": 1}
TRAINING_SHARE = 0.8
TRAINING_STRIDE = 100
# A window that swings more than this (deviation over mean) would hide a profile's shape.
MAX_VARIATION = 0.5


class Windows(NamedTuple):
    training: Floats
    held_out: Floats


def cut(series: Floats, stride: int) -> Floats:
    """Windows scaled to a mean of 1. Those with a zero are left out: zeros are mostly outages."""
    windows = np.lib.stride_tricks.sliding_window_view(series, POINTS)[::stride]
    windows = windows[windows.min(axis=1) > 0]
    scaled = windows / windows.mean(axis=1, keepdims=True)
    kept: Floats = scaled[scaled.std(axis=1) <= MAX_VARIATION]
    return kept


def read_windows(folder: Path) -> Windows:
    """The last fifth of each source is held out, so no point is in both parts."""
    training, held_out = [], []
    for name, step in SOURCES.items():
        rows = np.loadtxt(
            folder / f"{name}.csv.gz", np.float32, delimiter=",", skiprows=1, usecols=1
        )
        series = rows[: len(rows) // step * step].reshape(-1, step).sum(axis=1)
        split = int(len(series) * TRAINING_SHARE)
        training.append(cut(series[:split], TRAINING_STRIDE))
        held_out.append(cut(series[split:], POINTS))
        print(f"{name}: {len(training[-1])} training windows, {len(held_out[-1])} held out")
    return Windows(np.concatenate(training), np.concatenate(held_out))
