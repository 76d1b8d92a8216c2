"""A pay model: a fitted method, with the curves and scaling that it needs to judge any well."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

import numpy as np
from threadpoolctl import ThreadpoolController

from pcu_core.learn.classifiers import CLASSIFIERS, EXACT
from pcu_core.learn.consensus.model import ConsensusModel
from pcu_core.learn.familiarity import Familiarity, fit_familiarity
from pcu_core.learn.path_model import PathModel
from pcu_core.learn.prediction import Prediction
from pcu_core.learn.rules import Router
from pcu_core.learn.stages import Stage, check_labels
from pcu_core.study.features import Features
from pcu_core.study.samples import Samples
from pcu_core.study.setup import Setup, in_zones
from pcu_core.wells.tables import Top
from pcu_core.wells.well import Well

# NumPy's threads gain nothing on a few columns, and stall when another program holds a core.
ONE_THREAD = ThreadpoolController().wrap(limits=1, user_api="blas")
WELLS_AT_ONCE = 3

Method = Literal["consensus", "guided", "refined", "paper"]
Progress = Callable[[float, str], None]
METHODS: dict[Method, str] = {
    "consensus": "Consensus",
    "guided": "Consensus from my stages",
    "refined": "My stages, refined",
    "paper": "My stages, as in the paper",
}


@dataclass(frozen=True)
class ModelSettings:
    """``router`` serves every method that uses stages; ``classifier`` serves "paper" alone."""

    method: Method = "consensus"
    router: str = EXACT
    classifier: str = "KNN"

    @property
    def uses_stages(self) -> bool:
        return self.method != "consensus"


@dataclass(frozen=True, eq=False)
class PayModel:
    """Holds either a ``consensus``, or a ``path`` with its ``familiarity``. ``about`` names its method and target."""

    features: Features
    zones: tuple[str, ...]
    consensus: ConsensusModel | None = None
    path: PathModel | None = None
    familiarity: Familiarity | None = None
    about: str = ""

    @property
    def threshold(self) -> float:
        """The probability from which the model itself recommends pay."""
        return self.consensus.threshold if self.consensus else 0.5

    @ONE_THREAD
    def predict(self, well: Well, tops: tuple[Top, ...] = ()) -> Prediction:
        X = self.features.matrix(well)
        if self.consensus:
            prediction = self.consensus.predict(X, well.depth_in("m"))
        else:
            assert self.path and self.familiarity
            prediction = self.path.predict(X)
            judged = ~np.isnan(prediction.pred)
            unfamiliar = np.zeros(len(X), bool)
            unfamiliar[judged] = self.familiarity.unfamiliar(X[judged])
            prediction = replace(prediction, unfamiliar=unfamiliar)
        if not self.zones:
            return prediction
        inside = in_zones(well, tops, self.zones)
        return Prediction(
            **{
                name: values & inside if values.dtype == bool else np.where(inside, values, np.nan)
                for name, values in vars(prediction).items()
            }
        )

    @ONE_THREAD
    def predict_all(
        self, wells: Sequence[Well], tops: tuple[Top, ...], progress: Progress | None = None
    ) -> dict[str, Prediction]:
        """Side by side, since NumPy and XGBoost let other threads run."""
        predictions: dict[str, Prediction] = {}
        with ThreadPoolExecutor(WELLS_AT_ONCE) as pool:
            for well, prediction in zip(wells, pool.map(partial(self.predict, tops=tops), wells), strict=True):
                predictions[well.name] = prediction
                if progress:
                    progress(len(predictions) / len(wells), f"Predicting {well.name}")
        return predictions

    def why_unjudged(self, well: Well, tops: tuple[Top, ...] = ()) -> str:
        """The likely cause, for a well whose prediction is null throughout."""
        if well.depth_unit is None:
            return "its depth unit is unknown"
        if not in_zones(well, tops, self.zones).any():
            return f"no tops place it in the model's zones ({', '.join(self.zones)})"
        if other := self.features.in_other_units(well):
            return f"it has {', '.join(other)} in another unit than the training wells"
        lacking = [curve for curve in self.features.curves if not well.has(curve)]
        return f"it lacks {', '.join(lacking)}" if lacking else "its curves do not overlap in depth"


def describe(settings: ModelSettings, setup: Setup) -> str:
    return f"{METHODS[settings.method]}, for {setup.target.describe()}"


@ONE_THREAD
def fit_model(
    samples: Samples,
    stages: Sequence[Stage],
    settings: ModelSettings,
    setup: Setup,
    seed: int,
    progress: Progress | None,
) -> PayModel:
    partial_labels = setup.target.partial
    unfitted = PayModel(samples.features, setup.zones, about=describe(settings, setup))
    if settings.method == "paper":
        path = _fit_path(samples.complete, stages, settings, partial_labels, seed)
        return replace(unfitted, path=path, familiarity=fit_familiarity(samples.complete.X, seed))
    from pcu_core.learn.consensus.fitting import fit_consensus

    consensus = fit_consensus(
        samples.X,
        samples.y,
        wells=samples.well,
        depth=samples.depth_m,
        groups=samples.group,
        partial_labels=partial_labels,
        start=_fit_routers(samples.complete, stages, settings, seed) if settings.uses_stages else (),
        vote=settings.method != "refined",
        seed=seed,
        progress=progress,
    )
    return replace(unfitted, consensus=consensus)


def _fit_path(
    rows: Samples, stages: Sequence[Stage], settings: ModelSettings, partial_labels: bool, seed: int
) -> PathModel:
    from pcu_core.learn.path_fitting import fit_path

    check_labels(rows.y)
    estimators = {"router": _router(settings), "classifier": CLASSIFIERS[settings.classifier].build()}
    return fit_path(rows.X, rows.y, stages, partial_labels=partial_labels, seed=seed, **estimators)


def _fit_routers(rows: Samples, stages: Sequence[Stage], settings: ModelSettings, seed: int) -> tuple[Router, ...]:
    from pcu_core.learn.path_fitting import fit_routers

    return fit_routers(rows.X, stages, _router(settings), seed)


def _router(settings: ModelSettings) -> Any:
    return None if settings.router == EXACT else CLASSIFIERS[settings.router].build()
