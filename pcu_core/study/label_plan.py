"""What a label study is to try, and the finished one that a project keeps."""

from dataclasses import dataclass

from pcu_core.learn.labels.curves import CLASSIFIERS, PROPORTIONS, Outcome

BY_FACIES = "Electrofacies"
MOST_DRAWS = 20


@dataclass(frozen=True)
class LabelPlan:
    """
    Attributes
    ----------
    curves : None means the project's own.
    classes : a coded curve, or :data:`BY_FACIES`, that divides the other rock. Empty means two classes.
    """

    curves: tuple[str, ...] | None = None
    classes: str = ""
    classifiers: tuple[str, ...] = CLASSIFIERS
    proportions: tuple[float, ...] = PROPORTIONS
    draws: int = 5


@dataclass(frozen=True)
class FinishedStudy:
    """It is shown again only while the study's rows still have the fingerprint ``fitted_on``."""

    plan: LabelPlan
    fitted_on: str
    outcomes: tuple[Outcome, ...]
