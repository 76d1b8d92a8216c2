"""Gaussian mixtures as one matrix product, for methods that fit and apply hundreds of them.

The log of a Gaussian density is linear in the terms 1, xᵢ and xᵢxⱼ, and so are the sums that EM needs. Once the terms
are computed, every mixture on the same rows reuses them.
"""

from collections.abc import Iterator

import numpy as np

from pcu_core.arrays import Floats, Ints, Mask
from pcu_core.learn.rules import Mixture, squared_distances

EM_STEPS = 15
ROCK_ROWS = 6000
ROWS_A_COMPONENT = 100
VARIANCE_FLOOR = 1e-3  # of standardised curves


def quadratic_terms(X: Floats) -> Floats:
    """The products of every pair from (1, x₁ … x_d), a row for each sample.

    >>> quadratic_terms(np.array([[2.0, 3.0]])).tolist()
    [[1.0, 2.0, 3.0, 4.0, 6.0, 9.0]]
    """
    padded = np.vstack([np.ones(len(X), X.dtype), X.T])
    first, second = np.triu_indices(len(padded))
    return (padded[first] * padded[second]).T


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


def by_curves_present(X: Floats) -> Iterator[tuple[Mask, Ints]]:
    """Each set of curves that some rows have, with those rows. Rows without any curve are left out."""
    present = ~np.isnan(X)
    order = np.lexsort(np.packbits(present, axis=1).T)
    for rows in np.split(order, np.flatnonzero(np.diff(present[order], axis=0).any(axis=1)) + 1):
        if len(rows) and present[rows[0]].any():
            yield present[rows[0]], rows


def fill_curves(mixture: Mixture, X: Floats, rng: np.random.Generator | None = None) -> Floats:
    """Replace each NaN by its expectation given the row's other curves: Σₖ P(k | xₒ) (μₘ + Σₘₒ Σₒₒ⁻¹ (xₒ − μₒ)).

    With ``rng``, scatter it as much as the curve really scatters there. Rows to learn from need that, or a well that
    lacks a curve would teach that the curve hardly varies.

    >>> twins = Mixture(np.ones(1), np.zeros((1, 2)), np.array([[[1.0, 0.5], [0.5, 1.0]]]))
    >>> fill_curves(twins, np.array([[2.0, np.nan]])).tolist()
    [[2.0, 1.0]]
    """
    filled = X.copy()
    gappy = np.flatnonzero(np.isnan(X).any(axis=1))
    for present, rows in by_curves_present(X[gappy]):
        known, marginal = X[gappy[rows]][:, present], mixture.on_columns(present)
        shared = mixture.covariances[:, present][:, :, ~present]
        slopes = np.linalg.solve(marginal.covariances, shared)
        intercepts = mixture.means[:, ~present] - np.einsum("ko,kom->km", marginal.means, slopes)
        shares = marginal.probabilities(known)
        slope = (shares @ slopes.reshape(len(slopes), -1)).reshape(len(known), *slopes.shape[1:])
        guess = shares @ intercepts + np.einsum("no,nom->nm", known, slope)
        if rng is not None:
            unexplained = mixture.covariances[:, ~present, ~present] - (shared * slopes).sum(axis=1)
            guess = rng.normal(guess, np.sqrt(shares @ unexplained))
        filled[np.ix_(gappy[rows], ~present)] = guess
    return filled


def describe_rock(X: Floats, components: int, rng: np.random.Generator) -> Mixture:
    """A mixture for a bounded draw of rows, any of which may lack some curves but not all."""
    X = X[rng.permutation(len(X))[:ROCK_ROWS]]
    components = int(np.clip(len(X) // ROWS_A_COMPONENT, 1, components))
    complete = ~np.isnan(X).any(axis=1)
    mixture = fit_mixture(X[complete] if complete.mean() > 0.1 else np.nan_to_num(X), components, rng)
    return mixture if complete.all() else fit_mixture(fill_curves(mixture, X, rng), components, rng)


def distances_to_nearest(mixture: Mixture, X: Floats) -> Floats:
    """Each row's Mahalanobis distance from the component nearest to it."""
    whiteners = np.linalg.inv(np.linalg.cholesky(mixture.covariances))
    across, nearest = np.vstack([X.T, np.ones(len(X))]), np.full(len(X), np.inf)
    for mean, whitener in zip(mixture.means, whiteners, strict=True):
        white = np.column_stack([whitener, -whitener @ mean]) @ across
        np.minimum(nearest, np.einsum("ij,ij->j", white, white), out=nearest)
    return np.sqrt(nearest)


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
