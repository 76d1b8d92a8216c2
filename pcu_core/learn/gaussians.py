"""Gaussian mixtures as one matrix product, for methods that fit and apply hundreds of them.

The log of a Gaussian density is linear in the terms 1, xᵢ and xᵢxⱼ, and so are the sums that EM needs. Once the terms
are computed, every mixture on the same rows reuses them.
"""

import numpy as np

from pcu_core.arrays import Floats
from pcu_core.learn.rules import Mixture, squared_distances

EM_STEPS = 15
VARIANCE_FLOOR = 1e-3  # of standardised curves


def quadratic_terms(X: Floats) -> Floats:
    """The products of every pair from (1, x₁ … x_d), a row for each sample.

    >>> quadratic_terms(np.array([[2.0, 3.0]])).tolist()
    [[1.0, 2.0, 3.0, 4.0, 6.0, 9.0]]
    """
    padded = np.vstack([np.ones(len(X)), X.T])
    first, second = np.triu_indices(len(padded))
    return np.ascontiguousarray((padded[first] * padded[second]).T)


def coefficients(mixture: Mixture) -> Floats:
    """A row for each component, such that ``quadratic_terms(X) @ coefficients.T`` is ``mixture.scores(X)``."""
    components, curves = mixture.means.shape
    precisions = np.linalg.inv(mixture.covariances)
    pull = np.einsum("kij,kj->ki", precisions, mixture.means)
    spread = np.linalg.slogdet(mixture.covariances)[1] + curves * np.log(2 * np.pi)
    form = np.zeros((components, curves + 1, curves + 1))
    form[:, 0, 0] = np.log(mixture.weights) - (spread + (pull * mixture.means).sum(axis=1)) / 2
    form[:, 0, 1:] = pull
    form[:, 1:, 1:] = precisions * (np.eye(curves) / 2 - 1)
    return form[:, np.tri(curves + 1, dtype=bool).T]


def fit_mixture(X: Floats, components: int, rng: np.random.Generator) -> Mixture:
    """A few steps of EM from k-means++ centres. Components that end up empty are dropped."""
    terms = quadratic_terms(X)
    centres = _spread_centres(X, components, rng)
    shares = np.eye(len(centres))[:, squared_distances(X, centres).argmin(axis=1)]
    for _ in range(EM_STEPS):
        scores = coefficients(_from_sums(shares @ terms, X.shape[1])) @ terms.T
        shares = np.exp(np.maximum(scores - scores.max(axis=0), -50))
        shares /= shares.sum(axis=0)
    return _from_sums(shares @ terms, X.shape[1])


def log_density(mixture: Mixture, X: Floats) -> Floats:
    scores = coefficients(mixture) @ quadratic_terms(X).T
    best = scores.max(axis=0)
    return best + np.log(np.exp(np.maximum(scores - best, -50)).sum(axis=0))


def _spread_centres(X: Floats, count: int, rng: np.random.Generator) -> Floats:
    centres = [X[rng.integers(len(X))]]
    distances = np.full(len(X), np.inf)
    while len(centres) < count:
        distances = np.minimum(distances, ((X - centres[-1]) ** 2).sum(axis=1))
        if not distances.any():
            break
        centres.append(X[np.searchsorted(distances.cumsum(), rng.random() * distances.sum() * (1 - 1e-9))])
    return np.array(centres)


def _from_sums(sums: Floats, curves: int) -> Mixture:
    sums = sums[sums[:, 0] > 1e-3]
    upper = np.tri(curves + 1, dtype=bool).T
    moments = np.empty((len(sums), curves + 1, curves + 1))
    moments[:, upper] = moments.transpose(0, 2, 1)[:, upper] = sums / sums[:, :1]
    means = moments[:, 0, 1:]
    covariances = moments[:, 1:, 1:] - means[:, :, None] * means[:, None, :] + VARIANCE_FLOOR * np.eye(curves)
    return Mixture(sums[:, 0] / sums[:, 0].sum(), means.copy(), covariances)
