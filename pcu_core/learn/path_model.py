"""A fitted PCU path: a router for each stage, and a classifier inside the last cluster."""

from dataclasses import dataclass

import numpy as np

from pcu_core.arrays import Floats
from pcu_core.learn.prediction import Prediction
from pcu_core.learn.rules import Router, Rule, stages_survived


@dataclass(frozen=True, eq=False)
class PathModel:
    """Semi-Guided pay passes every router; Fully-Guided pay passes ``final`` too.

    With ``partial_labels`` the final classifier has learnt unmarked pay as barren, so Semi-Guided is recommended,
    and the probability inside the last cluster runs from one half up.
    """

    routers: tuple[Router, ...]
    final: Rule
    partial_labels: bool = False

    def predict(self, X: Floats) -> Prediction:
        """Judge the rows that have every curve."""
        judged = np.flatnonzero(np.isfinite(X).all(axis=1))
        semi, full, probability, stages = np.full((4, len(X)), np.nan, np.float32)
        stages[judged] = stages_survived(self.routers, X[judged])
        inside = stages == len(self.routers)
        probability[judged] = 0
        probability[inside] = self.final.probabilities(X[inside])[:, 1]
        full[judged] = probability[judged] > 0.5
        semi[judged] = inside[judged] if self.routers else full[judged]
        if self.partial_labels and self.routers:
            probability[inside] = (1 + probability[inside]) / 2
        nowhere = np.zeros(len(X), bool)
        return Prediction(semi if self.partial_labels else full, semi, full, probability, stages, nowhere, nowhere)
