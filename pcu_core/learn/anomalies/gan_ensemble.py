"""Anomalies as the rows that an ensemble of GAN discriminators takes for forgeries."""

from numbers import Real
from typing import Any, ClassVar, Self

import numpy as np
from scipy.special import expit
from sklearn.base import BaseEstimator, OutlierMixin
from sklearn.preprocessing import StandardScaler
from sklearn.utils import gen_batches
from sklearn.utils._param_validation import Interval
from sklearn.utils.validation import check_is_fitted, validate_data

from pcu_core.arrays import Floats, Ints
from pcu_core.learn.anomalies.gan_training import Game, forward, train_discriminators
from pcu_core.learn.parameters import COUNT, POSITIVE, SEEDED, Constraints, seed_from, up_to

ROWS_AT_ONCE = 2048


class GANEnsembleDetector(OutlierMixin, BaseEstimator):
    """Independent GANs, whose discriminators together say how real a row looks.

    Each member plays min_G max_D E[log D(x)] + E[log(1 − D(G(z)))] on standardised rows, and a row's score is the
    members' mean D(x). Fitting needs the ``gan`` extra (JAX and optax); scoring needs only NumPy.

    Parameters
    ----------
    n_members : GANs in the ensemble.
    n_steps : generator updates for each member.
    n_hidden : units in each of the two hidden layers of every network.
    batch_size : real rows, and as many forged ones, in an update.
    critic_steps : discriminator updates for each generator update.
    learning_rate : of Adam, for both networks.
    decoy_share : the share of forged rows that are instead real rows plus heavy-tailed noise. Without them (0, the
        published method) a discriminator rates an outlier that no generator imitates as the most real row of all.
    contamination : the share of the training rows that ``predict`` flags.

    Attributes
    ----------
    discriminators_ : each member's weights and biases, layer by layer.
    mean_, scale_ : the standardisation.
    offset_ : rows that score below it are anomalies.

    Examples
    --------
    >>> X = np.random.default_rng(0).normal(size=(500, 2))
    >>> flags = GANEnsembleDetector(n_steps=200, random_state=0).fit_predict(X)  # doctest: +SKIP
    """

    _parameter_constraints: ClassVar[Constraints] = SEEDED | {
        "n_members": COUNT,
        "n_steps": COUNT,
        "n_hidden": COUNT,
        "batch_size": COUNT,
        "critic_steps": COUNT,
        "learning_rate": POSITIVE,
        "decoy_share": [Interval(Real, 0, 1, closed="both")],
        "contamination": up_to(0.5),
    }

    def __init__(
        self,
        *,
        n_members: int = 5,
        n_steps: int = 10_000,
        n_hidden: int = 128,
        batch_size: int = 32,
        critic_steps: int = 3,
        learning_rate: float = 0.001,
        decoy_share: float = 0.5,
        contamination: float = 0.05,
        random_state: Any = None,
    ) -> None:
        self.n_members = n_members
        self.n_steps = n_steps
        self.n_hidden = n_hidden
        self.batch_size = batch_size
        self.critic_steps = critic_steps
        self.learning_rate = learning_rate
        self.decoy_share = decoy_share
        self.contamination = contamination
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        self._validate_params()
        X = validate_data(self, X, dtype=np.float64)
        scaler = StandardScaler().fit(X)
        self.mean_, self.scale_ = scaler.mean_, scaler.scale_
        decoys = round(self.decoy_share * self.batch_size)
        game = Game(self.n_members, self.n_hidden, self.batch_size, decoys, self.critic_steps, self.learning_rate)
        rng = np.random.default_rng(seed_from(self.random_state))
        self.discriminators_ = train_discriminators((X - self.mean_) / self.scale_, game, self.n_steps, rng)
        self.offset_ = float(np.quantile(self._realness(X), self.contamination))
        return self

    def score_samples(self, X: Any) -> Floats:
        """From 0 to 1: the lower, the more anomalous."""
        check_is_fitted(self)
        return self._realness(validate_data(self, X, dtype=np.float64, reset=False))

    def decision_function(self, X: Any) -> Floats:
        """Negative for anomalies."""
        return self.score_samples(X) - self.offset_

    def predict(self, X: Any) -> Ints:
        """−1 for an anomaly and 1 for a normal row."""
        return np.where(self.decision_function(X) < 0, -1, 1)

    def _realness(self, X: Floats) -> Floats:
        standard = (X - self.mean_) / self.scale_
        realness = np.empty(len(X))
        for rows in gen_batches(len(X), ROWS_AT_ONCE):
            logits = np.hstack([forward(network, standard[rows]) for network in self.discriminators_])
            realness[rows] = expit(logits).mean(axis=1)
        return realness
