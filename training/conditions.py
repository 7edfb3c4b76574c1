"""What the model is conditioned on: a profile's shape, and a synthetic pattern for each fault."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

POINTS = 600
PACKAGE = Path(__file__).resolve().parent.parent / "packages" / "workload"
MODEL_FOLDER = PACKAGE / "model"

_DEFINITIONS = json.loads((PACKAGE / "src/profiles/definitions.json").read_text())
PROFILES: list[str] = list(_DEFINITIONS)
FAULT_WEIGHTS: Floats = np.array([d["faultWeight"] for d in _DEFINITIONS.values()], np.float32)
SHAPES: Floats = np.array(
    [np.interp(np.arange(POINTS), *np.transpose(d["corners"])) for d in _DEFINITIONS.values()],
    np.float32,
)

# No public series has fault labels, so these are invented. Each is a trend and a wave in the
# logarithm of the rate: (rise over the window, the wave's height, its number of cycles).
_PATTERNS = {
    # Clients come back in waves after a replica is lost.
    "pod-kill": (0.0, 0.3, 3),
    "pod-failure": (0.0, 0.3, 2),
    "container-kill": (0.0, 0.3, 4),
    # Pressure grows while a resource runs out.
    "cpu-stress": (0.3, 0.1, 2),
    "memory-pressure": (0.6, 0.0, 0),
    "disk-fill": (0.4, -0.15, 1),
    # Calls pile up behind slow ones, and timeouts release them together.
    "latency": (0.3, 0.15, 6),
    "connection-timeout": (0.2, 0.25, 5),
    # Quick failures bring quick retries.
    "packet-loss": (0.0, 0.2, 10),
    "partition": (-0.2, 0.3, 8),
    "dns-failure": (-0.2, 0.2, 7),
    "http-error": (0.0, 0.25, 12),
    "application": (0.2, 0.15, 9),
}
FAULTS: list[str] = list(_PATTERNS)
_TIME = np.linspace(0, 1, POINTS)
FAULT_PATTERNS: Floats = np.array(
    [
        rise * (_TIME - 0.5) + height * np.cos(2 * np.pi * cycles * _TIME)
        for rise, height, cycles in _PATTERNS.values()
    ],
    np.float32,
)


def draw_conditions(count: int, random: np.random.Generator) -> tuple[Floats, Floats]:
    """One-hot profiles, and one-hot faults times the profile's weight. Some have no fault."""
    profiles = random.integers(len(PROFILES), size=count)
    faults = np.eye(len(FAULTS) + 1, len(FAULTS), dtype=np.float32)
    chosen = faults[random.integers(len(faults), size=count)]
    weighted: Floats = chosen * FAULT_WEIGHTS[profiles, None]
    return np.eye(len(PROFILES), dtype=np.float32)[profiles], weighted


def combine(windows: Floats, profiles: Floats, faults: Floats) -> Floats:
    """Real windows with a mean of 1, in the shape of their profiles and faults."""
    rates: Floats = windows * (profiles @ SHAPES) * np.exp(faults @ FAULT_PATTERNS)
    return rates
