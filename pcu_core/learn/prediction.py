"""What a pay model says about each sample of a well."""

from dataclasses import dataclass

from pcu_core.arrays import Floats, Mask


@dataclass(frozen=True, eq=False)
class Prediction:
    """One value a sample. Flags are 1 or 0, and every float is NaN where the model cannot judge.

    Attributes
    ----------
    pred : the recommended answer.
    semi, full : the Semi-Guided (high) and Fully-Guided (low) case; ``full <= pred <= semi``.
    probability : of pay.
    stages : how many stages the sample survived.
    unfamiliar : rock unlike anything in training.
    fewer_curves : judged without one or more of the model's curves.
    """

    pred: Floats
    semi: Floats
    full: Floats
    probability: Floats
    stages: Floats
    unfamiliar: Mask
    fewer_curves: Mask
