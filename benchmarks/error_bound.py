"""How often the true error of an abstaining judge exceeds its bound, in simulation.

Each run draws labelled cases, fits on four folds in turn, calibrates on the held-out verdicts as
`fit` does, and fits on all. The true error is that of the final judge on a large new sample.

usage: python benchmarks/error_bound.py [RUNS]
"""

import sys
from typing import NamedTuple

import numpy as np
from scipy.special import expit
from scipy.stats import binomtest

from judgekit.agreement.selective import laxest, steps
from judgekit.fitting.cross_validation import FOLDS
from judgekit.fitting.error_bounds import CONFIDENCE


class World(NamedTuple):
    """`alike` is the share of the noise that a group shares; `misled` groups are mislabelled."""

    name: str
    groups: int
    size: int = 1
    max_error: float = 0.1
    noise: float = 0.55
    alike: float = 0.0
    misled: float = 0.0
    uneven: bool = False
    coarse: bool = False  # features are 0 or 1, as from a hosted model without probabilities


WORLDS = [
    World("100 cases", 100, max_error=0.15),
    World("300 cases", 300),
    World("1,000 cases", 1000, max_error=0.05),
    World("300 cases, none safe to answer", 300, noise=0.1, misled=0.105),
    World("300 cases, few levels of confidence", 300, max_error=0.2, coarse=True),
    World("1,000 cases, few levels of confidence", 1000, max_error=0.175, coarse=True),
    World("150 groups of 5, half alike", 150, 5, alike=0.5),
    World("150 uneven groups, half alike", 150, 5, alike=0.5, uneven=True),
    World("40 groups of 10, half alike", 40, 10, max_error=0.15, alike=0.5),
    World("150 groups of 5, 4% wholly wrong", 150, 5, noise=0.4, misled=0.04),
    World("60 groups of 8, none safe to answer", 60, 8, noise=0.05, misled=0.105),
    World("60 uneven groups, none safe to answer", 60, 8, noise=0.05, misled=0.105, uneven=True),
]


def draw(world, groups, random):
    """Features, labels and groups. Two features tell of the label, and a third is idle."""
    sizes = random.geometric(1 / world.size, groups) if world.uneven else [world.size] * groups
    group = np.repeat(np.arange(groups), sizes)

    def normal(*shape):
        shared, own = random.normal(size=(groups, *shape)), random.normal(size=(len(group), *shape))
        return np.sqrt(world.alike) * shared[group] + np.sqrt(1 - world.alike) * own

    features = normal(3)
    labels = features @ [0.8, 0.6, 0] + world.noise * normal() > 0
    labels ^= (random.random(groups) < world.misled)[group]
    features = features[:, :2] > 0 if world.coarse else features
    return np.column_stack([features, np.ones(len(group))]), labels, group


def regress(features, labels):
    """A logistic fit by Newton's method, as thousands by scikit-learn take too long."""
    weights, penalty = np.zeros(features.shape[1]), np.eye(features.shape[1]) / 30
    for _ in range(12):
        chance = expit(features @ weights)
        curvature = (features.T * chance * (1 - chance)) @ features + penalty
        weights += np.linalg.solve(curvature, features.T @ (labels - chance) - penalty @ weights)
    return weights


def judge(logits, labels):
    return expit(abs(logits)).round(4), (logits > 0) != labels


def run(world, population, random):
    """The true error and the share answered, or None where the bound is refused."""
    features, labels, group = draw(world, world.groups, random)
    logits = np.zeros(len(labels))
    for held in (group % FOLDS == fold for fold in range(FOLDS)):
        logits[held] = features[held] @ regress(features[~held], labels[~held])
    final = regress(features, labels)
    sure, wrong = judge(logits, labels)
    sure = np.maximum(sure, judge(features @ final, labels)[0])
    step = laxest(steps(sure, wrong, group, CONFIDENCE), world.max_error, CONFIDENCE)
    if step is None:
        return None
    sure, wrong = judge(population[0] @ final, population[1])
    answered = sure >= step.threshold
    return wrong[answered].mean() if answered.any() else 0.0, answered.mean()


def simulate(world, runs, population=100_000):
    random = np.random.default_rng(0)
    everyone = draw(world, population // world.size, random)
    return [found for _ in range(runs) if (found := run(world, everyone, random))]


if __name__ == "__main__":
    runs = int(sys.argv[1]) if sys.argv[1:] else 1000
    for world in WORLDS:
        granted = simulate(world, runs)
        exceeded = sum(error > world.max_error for error, _ in granted)
        low, high = binomtest(exceeded, runs).proportion_ci()
        answered = np.mean([share for _, share in granted]) if granted else 0
        print(
            f"{world.name}, max error {world.max_error}: exceeded {exceeded / runs:.1%} "
            f"({low:.1%} to {high:.1%}), granted {len(granted) / runs:.0%}, "
            f"answered {answered:.0%}",
            flush=True,
        )
