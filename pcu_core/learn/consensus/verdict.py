"""From evidence to a probability and three thresholds, chosen on held-out training rows."""

from dataclasses import dataclass

import numpy as np

from pcu_core.arrays import Floats, Ints, Mask
from pcu_core.learn.consensus.judges import VOTE_COLUMN

WEIGHTS = (0.4, 1.0, 0.0)  # of the vote, the trees and the surface
REFINER_WEIGHTS = (0.0, 0.5, 0.5)  # with partial labels
BOLD_WEIGHTS = (0.5, 1.0, 0.0)  # with partial labels, where the trees lead
PRIOR_ROWS = 3.0
LEAST_THRESHOLD = 1e-3
BEDS_FOR_HALF_TRUST = 30
EVEN_VOTE = -0.2  # log-odds
FAR_BETTER = 8.0


def trust(beds: int) -> float:
    """How far the known pay can be taken for all pay, from 0 to 1. Samples of one bed are much alike: count beds."""
    return beds / (beds + BEDS_FOR_HALF_TRUST)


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


def calibrated_verdict(evidence: Floats, pay: Mask) -> Verdict:
    """Platt's scaling, then the thresholds that are best for F2, F1 and F½.

    For a calibrated probability the best threshold is max Fᵦ ÷ (1 + β²), which is far steadier from well to well
    than the place where the maximum happens to fall (Lipton, Elkan and Naryanaswamy, 2014).
    """
    score = evidence @ WEIGHTS
    slope, bias = _platt(score, pay)
    found = pay[np.argsort(-score, kind="stable")].cumsum()
    flagged = np.arange(1, len(pay) + 1)
    cuts = ((found / (beta**2 * pay.sum() + flagged)).max(initial=LEAST_THRESHOLD) for beta in (2, 1, 0.5))
    return Verdict(slope * np.array(WEIGHTS), bias, *map(float, cuts))


def partial_verdict(evidence: Floats, marked: Mask, beds: Ints) -> Verdict:
    """Put 0.5 near the cut that is best for recall² ÷ samples flagged. ``beds`` numbers the bed of each marked row.

    That ratio is proportional to precision × recall whatever share of pay is marked (Lee and Liu, 2003). With few
    beds, refiners learn those beds and the ratio's peak is mostly chance, so the vote leads and the cut stays near an
    even vote. The exception is pay that the trees find far better, as when only its context sets it apart.
    """
    count, vote, refiners = len(np.unique(beds)), np.eye(3)[VOTE_COLUMN], np.array(REFINER_WEIGHTS)
    if not count:
        return Verdict(vote, 0.0, 0.2, 0.5, 0.8)
    cautious, bold = vote + trust(count) * refiners, np.array(BOLD_WEIGHTS)
    even = max(1, int((evidence[:, VOTE_COLUMN] > EVEN_VOTE).sum()))
    cut, merit = _best_cut(evidence @ cautious, marked, beds, sharpness=0.3 * count, expected=even)
    bold_cut, bold_merit = _best_cut(evidence @ bold, marked, beds, sharpness=count)
    weights, cut = (bold, bold_cut) if bold_merit > FAR_BETTER * merit else (cautious, cut)
    return Verdict(weights, -cut, 0.2, 0.5, 0.8)


def _best_cut(score: Floats, marked: Mask, beds: Ints, sharpness: float, expected: int = 0) -> tuple[float, float]:
    """The cut, and its merit, at the mean of log(samples flagged) weighted by merit ** sharpness and by a prior.

    The prior is a heavy-tailed bump about ``expected`` samples. A bed counts as the square root of its samples.
    """
    ranked, order = np.sort(score)[::-1], np.argsort(-score[marked])
    flagged = np.unique(np.geomspace(marked.sum(), len(score), 200).round().astype(int))
    found = np.append(0, (np.bincount(beds)[beds[order]] ** -0.5).cumsum())
    recall = found[np.searchsorted(-score[marked][order], -ranked[flagged - 1], "right")] / found[-1]
    merit = (recall**2 + 1e-9) / flagged
    belief = sharpness * np.log(merit) - (2 * np.log1p(4 * np.log(flagged / expected) ** 2) if expected else 0)
    count = round(np.exp(np.average(np.log(flagged), weights=np.exp(belief - belief.max()))))
    return float(ranked[count - 1 : count + 1].mean()), float(np.interp(count, flagged, merit))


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
