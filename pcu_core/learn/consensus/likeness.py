"""What the training pay and the other rock look like."""

from dataclasses import dataclass

import numpy as np

from pcu_core.arrays import Floats, Mask
from pcu_core.learn.gaussians import describe_rock, distances_to_nearest, fill_curves
from pcu_core.learn.rules import Mixture

PAY_TYPES, OTHER_TYPES = 4, 12
PAY_WITHIN_REACH = 0.95
LEAST_REACH = 3.0


@dataclass(frozen=True, eq=False)
class Likeness:
    """A mixture for each class, so that pay has components of its own however rare it is."""

    pay: Mixture
    other: Mixture
    pay_share: float
    reach: float

    @classmethod
    def of(cls, X: Floats, pay: Mask, rng: np.random.Generator) -> "Likeness":
        rich, other = describe_rock(X[pay], PAY_TYPES, rng), describe_rock(X[~pay], OTHER_TYPES, rng)
        reach = np.quantile(distances_to_nearest(rich, fill_curves(rich, X[pay], rng)), PAY_WITHIN_REACH)
        return cls(rich, other, float(pay.mean()), max(LEAST_REACH, float(reach)))

    def fill(self, X: Floats, rng: np.random.Generator | None = None) -> Floats:
        """Predict each missing curve from those that the row has."""
        both = Mixture(
            np.append(self.pay.weights * self.pay_share, self.other.weights * (1 - self.pay_share)),
            np.vstack([self.pay.means, self.other.means]),
            np.vstack([self.pay.covariances, self.other.covariances]),
        )
        return fill_curves(both, X, rng)

    def unlike_pay(self, X: Floats) -> Floats:
        """How much further a row is from known pay than both ``reach`` and its distance from other known rock.

        Trees carry a verdict on into rock that they never saw, and this holds them back. Rock that is more extreme
        than any pay, yet further still from everything else, is not held back.
        """
        rich, other = (distances_to_nearest(mixture, X) for mixture in (self.pay, self.other))
        return np.maximum(0, rich - np.maximum(self.reach, other))
