"""Writes the reference values of statistics.test.ts: python scipyValues.py > scipyValues.json"""

import json

import numpy as np
import scipy
from scipy import stats

rng = np.random.default_rng(1)


def normal(size, mean=10.0, digits=4):
    return rng.normal(mean, 2, size).round(digits).tolist()


SAMPLES = {
    "one against one": ([1], [2]),
    "one against five": ([3.5], [1, 2, 3, 4, 5]),
    "three apart from three": ([1, 2, 3], [4, 5, 6]),
    "five against four": ([19, 22, 16, 29, 24], [20, 11, 17, 12]),
    "in the middle": ([1, 4], [2, 3]),
    "eight against eight": (normal(8), normal(8, 12)),
    "eight against forty": (normal(8), normal(40, 11)),
    "nine against nine": (normal(9), normal(9, 12)),
    "small with one tie": ([1, 2, 3], [3, 4, 5]),
    "ties within one sample": ([1, 1, 2], [3, 4, 5, 6]),
    "yes and no": ([1] * 3 + [0] * 9, [1] * 10 + [0] * 2),
    "all tied": ([1, 1, 1], [1, 1]),
    "the same": ([1, 2, 3], [1, 2, 3]),
    "many ties": (normal(30, digits=0), normal(25, 11, 0)),
    "far apart": (normal(30, digits=2), normal(30, 30, 2)),
}


def delta(x, y):
    return np.sign(np.subtract.outer(y, x)).mean()


def interval(x, y, statistic):
    result = stats.bootstrap((x, y), statistic, n_resamples=10_000, method="percentile", vectorized=False, rng=1)
    return list(result.confidence_interval)


def case(name, x, y):
    test = stats.mannwhitneyu(y, x)
    # SciPy has no p for samples without any spread.
    p = None if np.isnan(test.pvalue) else test.pvalue
    values = {"name": name, "first": x, "second": y, "u": test.statistic, "p": p, "delta": delta(x, y)}
    if name in ("many ties", "nine against nine", "eight against forty"):
        values["intervals"] = {
            "first": interval(x, y, lambda a, _: np.mean(a)),
            "difference": interval(x, y, lambda a, b: np.mean(b) - np.mean(a)),
            "cliffsDelta": interval(x, y, delta),
        }
    return values


tails = [[z, stats.norm.sf(z)] for z in (-2, 0, 0.3, 1.96, 2.999, 3, 5, 12, 30)]
cases = [case(name, x, y) for name, (x, y) in SAMPLES.items()]
print(json.dumps({"scipy": scipy.__version__, "tails": tails, "cases": cases}))
