"""The label study's results, and what they say."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean, stdev

CLASSIFIERS = ("Logistic regression", "Gradient boosting", "Random forest", "PCU")
PROPORTIONS = (0.0, 0.2, 0.5)
CLOSE_F1 = 0.03
STEADY_SPREAD = 0.05
USEFUL_F1 = 0.3


@dataclass(frozen=True)
class Outcome:
    """One classifier, trained on one draw of ``count`` rare examples. A proportion of 0 means no SMOTE."""

    classifier: str
    count: int
    proportion: float
    draw: int
    f1: float


@dataclass(frozen=True)
class Point:
    """The mean F1 over the draws, and its standard deviation."""

    classifier: str
    count: int
    proportion: float
    f1: float
    spread: float
    draws: int


def summarise(outcomes: Iterable[Outcome]) -> list[Point]:
    scores = defaultdict(list)
    for outcome in outcomes:
        scores[outcome.classifier, outcome.count, outcome.proportion].append(outcome.f1)
    return [Point(*key, fmean(f1), stdev(f1) if f1[1:] else 0.0, len(f1)) for key, f1 in sorted(scores.items())]


def best_by_count(points: Iterable[Point]) -> list[Point]:
    """The best classifier and proportion for each number of examples, fewest examples first."""
    best = {point.count: point for point in sorted(points, key=lambda point: point.f1)}
    return [best[count] for count in sorted(best)]


def answer(outcomes: Iterable[Outcome]) -> str:
    """One sentence. Labels are enough when fewer of them already come, steadily, within 0.03 of the best F1.

    >>> answer(Outcome("PCU", count, 0, 0, f1) for count, f1 in [(5, 0.4), (50, 0.8), (500, 0.81)])
    'Yes: about 50 examples reach F1 0.80 on the held-out wells, and 500 give 0.81.'
    """
    curve = best_by_count(summarise(outcomes))
    if len(curve) < 2:
        return "Too few examples to tell: the study needs at least two numbers of examples to compare."
    before, last = curve[-2:]
    top = max(point.f1 for point in curve)
    enough = next((p for p in curve[:-1] if p.f1 >= top - CLOSE_F1 and p.spread <= STEADY_SPREAD), None)
    if enough is not None and top < USEFUL_F1:
        return (
            f"More labels are unlikely to help these classifiers: F1 on the held-out wells stays at {top:.2f} or less "
            f"up to {last.count:,} examples. Try Consensus, which also sees the rock around a sample, or other curves."
        )
    if enough is not None:
        return (
            f"Yes: about {enough.count:,} examples reach F1 {enough.f1:.2f} on the held-out wells, "
            f"and {last.count:,} give {last.f1:.2f}."
        )
    if last.f1 - before.f1 > CLOSE_F1:
        return (
            f"Not at {last.count:,} examples: F1 on the held-out wells is still rising, from {before.f1:.2f} with "
            f"{before.count:,} to {last.f1:.2f}."
        )
    shaky = max(curve[:-1], key=lambda point: point.f1)
    return (
        f"Not yet: with {shaky.count:,} examples F1 on the held-out wells is {shaky.f1:.2f}, but it varies by "
        f"{shaky.spread:.2f} with the examples drawn."
    )
