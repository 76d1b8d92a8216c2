"""From evidence to a probability and three thresholds, chosen on held-out training rows."""

from dataclasses import dataclass

import numpy as np

from pcu_core.arrays import Floats, Mask

WEIGHTS = (0.3, 1.0, 0.0)  # of the vote, the trees and the surface
PARTIAL_WEIGHTS = (1.0, 0.5, 0.5)
NEARLY_BEST = 0.8
LEAST_RECALL = 0.3
PRIOR_ROWS = 3.0
LEAST_THRESHOLD = 1e-3


def sigmoid(log_odds: Floats) -> Floats:
    return (1 + np.tanh(log_odds / 2)) / 2


@dataclass(frozen=True, eq=False)
class Verdict:
    """probability = σ(evidence · weights + bias), cut at ``semi`` ≤ ``threshold`` ≤ ``full``."""

    weights: Floats
    bias: float
    semi: float
    threshold: float
    full: float

    def log_odds(self, evidence: Floats) -> Floats:
        return evidence @ self.weights + self.bias


def calibrated_verdict(evidence: Floats, pay: Mask, weights: tuple[float, ...] = WEIGHTS) -> Verdict:
    """Platt's scaling, then the thresholds that are best for F2, F1 and F½.

    For a calibrated probability the best threshold is max Fᵦ ÷ (1 + β²), which is far steadier from well to well
    than the place where the maximum happens to fall (Lipton, Elkan and Naryanaswamy, 2014).
    """
    score = evidence @ weights
    slope, bias = _platt(score, pay)
    found = pay[np.argsort(-score, kind="stable")].cumsum()
    flagged = np.arange(1, len(pay) + 1)
    cuts = ((found / (beta**2 * pay.sum() + flagged)).max(initial=LEAST_THRESHOLD) for beta in (2, 1, 0.5))
    return Verdict(slope * np.array(weights), bias, *map(float, cuts))


def partial_verdict(evidence: Floats, marked: Mask, weights: tuple[float, ...] = PARTIAL_WEIGHTS) -> Verdict:
    """Put 0.5 in the middle of the cuts at which recall² ÷ samples flagged is nearly at its best.

    That ratio is proportional to precision × recall whatever share of pay is marked (Lee and Liu, 2003). With few
    marked beds its peak is ragged, and the middle of the plateau is steadier.
    """
    if not marked.any():
        return Verdict(np.array(weights), 0.0, 0.2, 0.5, 0.8)
    score = evidence @ weights
    ranked, cuts = np.sort(score), np.sort(score[marked])
    recall = 1 - np.searchsorted(cuts, cuts) / len(cuts)
    flagged = len(score) - np.searchsorted(ranked, cuts)
    merit = np.where(recall > LEAST_RECALL, recall**2 / flagged, 0)
    count = round(np.exp(np.log(flagged[merit >= NEARLY_BEST * merit.max()]).mean()))
    cut = ranked[-count - 1 :][:2].mean()
    return Verdict(np.array(weights), -float(cut), 0.2, 0.5, 0.8)


def _platt(score: Floats, pay: Mask) -> tuple[float, float]:
    """Slope and bias, drawn toward 1 and 0. The slope stays positive, so that a poor fold cannot invert the ranking."""
    from scipy.optimize import minimize

    def loss(guess: Floats) -> tuple[float, Floats]:
        log_odds, moved = guess[0] * score + guess[1], guess - (1, 0)
        error = sigmoid(log_odds) - pay
        misfit = (np.logaddexp(0, log_odds) - pay * log_odds).sum()
        return misfit + PRIOR_ROWS * moved @ moved / 2, np.array([error @ score, error.sum()]) + PRIOR_ROWS * moved

    slope, bias = minimize(loss, (1, 0), jac=True, method="L-BFGS-B", bounds=((0.1, 3), (None, None))).x
    return float(slope), float(bias)
