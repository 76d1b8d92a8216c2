"""Cluster the key wells, and hand earlier names on to the new clusters."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from pcu_core.arrays import Floats, Ints
from pcu_core.errors import InputError
from pcu_core.learn.classifiers import CLASSIFIERS
from pcu_core.learn.clusterers import CLUSTERERS
from pcu_core.learn.rules import Linear, Rule
from pcu_core.study.facies.model import ALGORITHMS, DISCRIMINANTS, NO_FACIES, Facies, FaciesModel, FaciesSettings
from pcu_core.study.features import Features, curve_matrix
from pcu_core.study.field import Field
from pcu_core.study.fingerprint import fingerprint
from pcu_core.study.fractions import comparable_unit
from pcu_core.wells.well import Well

FITTED_ROWS = 20_000
FEWEST_ROWS = 60
AUTOMATIC_NAME = re.compile(r"Facies \d+")


def key_wells(field: Field, blind: Collection[str], settings: FaciesSettings) -> list[Well]:
    """In order of name, so that the order of the files does not change the answer."""
    allowed = [well for well in field.placed if well.name not in blind]
    chosen = [well for well in allowed if well.name in settings.key_wells] or allowed
    return sorted((well for well in chosen if all(map(well.has, settings.curves))), key=lambda well: well.name)


def find_facies(
    wells: Sequence[Well], settings: FaciesSettings, earlier: Facies | None = None, in_use: Collection[str] = ()
) -> Facies:
    """A cluster takes the name that ``earlier`` gave most of its rock, if the user chose it or it is ``in_use``."""
    model = _fit(wells, settings)
    given = (
        [name for name in earlier.classes if name in in_use or not AUTOMATIC_NAME.fullmatch(name)] if earlier else []
    )
    inherited = _inherited(wells, model, earlier) if earlier and given else [""] * len(model.shares)
    spare = (name for number in count(1) if (name := f"Facies {number}") not in (*given, *in_use))
    names = tuple(name if name in given else next(spare) for name in inherited)
    unplaced = dict.fromkeys(name for name in (*(earlier.unplaced if earlier else ()), *given) if name not in names)
    return Facies(settings, model, names, tuple(unplaced))


def refitted(facies: Facies, wells: Sequence[Well], in_use: Collection[str]) -> Facies:
    """The facies for these key wells: the same, unless their curves have changed."""
    if _fingerprint(wells, facies.settings) == facies.model.fitted_on:
        return replace(facies, problem="") if facies.problem else facies
    try:
        return find_facies(wells, facies.settings, facies, in_use)
    except InputError as error:
        return replace(facies, problem=str(error))


def drawn_samples(wells: Sequence[Well], curves: Sequence[str], seed: int) -> Floats:
    """The rows that are clustered, in physical units."""
    from pcu_core.learn.draws import draw_rows

    physical = np.concatenate([curve_matrix(well, curves, {}) for well in wells])
    physical = physical[np.isfinite(physical).all(axis=1)]
    return physical[draw_rows(len(physical), FITTED_ROWS, seed)]


def _fingerprint(wells: Sequence[Well], settings: FaciesSettings) -> str:
    return fingerprint(well.values(curve) for well in wells for curve in settings.curves)


def _fit(wells: Sequence[Well], settings: FaciesSettings) -> FaciesModel:
    _check(wells, settings)
    curves = settings.curves
    physical = drawn_samples(wells, curves, settings.seed)
    if len(physical) < FEWEST_ROWS:
        raise InputError(
            f"Only {len(physical)} samples of the key wells have all of {', '.join(curves)}, and facies need "
            f"{FEWEST_ROWS}. Choose fewer curves or more key wells."
        )
    features = Features.fit(physical, curves, [comparable_unit(wells[0], curve) for curve in curves], {})
    X = features.standardise(physical)
    positive = np.isfinite(X).all(axis=1)  # a resistivity of zero has no logarithm
    physical, X = physical[positive], X[positive]
    axes, variance = _axes(X, settings.components)
    clusters = _clusters(X @ axes, settings, order_by=X[:, 0])
    rule = _discriminant(X @ axes, clusters, settings)
    sizes = np.bincount(clusters)
    signatures = [np.quantile(physical[clusters == each], (0.1, 0.5, 0.9), axis=0) for each in range(len(sizes))]
    agreement = float(np.mean(rule.predict(X @ axes) == clusters))
    fitted_on = _fingerprint(wells, settings)
    return FaciesModel(features, axes, variance, rule, agreement, np.stack(signatures, 1), sizes / len(X), fitted_on)


def _check(wells: Sequence[Well], settings: FaciesSettings) -> None:
    if not settings.curves:
        raise InputError("There is no curve to cluster. Choose at least one.")
    if not wells:
        raise InputError(f"No key well has all of {', '.join(settings.curves)}. Choose other curves or key wells.")
    if not 0 <= settings.components <= len(settings.curves):
        raise InputError(f"There can be no more components than curves. Ask for {len(settings.curves)} or fewer.")
    for name, known in ((settings.algorithm, ALGORITHMS), (settings.discriminant, DISCRIMINANTS)):
        if name not in known:
            raise InputError(f"Facies have no method named {name}. Choose from: {', '.join(known)}.")


def _axes(X: Floats, components: int) -> tuple[Floats, float]:
    from sklearn.decomposition import PCA

    if not components:
        return np.eye(X.shape[1]), 1.0
    fitted = PCA(components).fit(X)
    return fitted.components_.T.copy(), float(fitted.explained_variance_ratio_.sum())


def _clusters(X: Floats, settings: FaciesSettings, order_by: Floats) -> Ints:
    algorithm = CLUSTERERS[settings.algorithm]
    clusterer = algorithm.build(dict.fromkeys(algorithm.parameters, settings.count))
    labels = clusterer.set_params(random_state=settings.seed).fit(X).labels_
    return np.argsort(np.argsort(np.bincount(labels, order_by) / np.bincount(labels)))[labels]


def _discriminant(X: Floats, clusters: Ints, settings: FaciesSettings) -> Rule:
    from pcu_core.learn.freezing import freeze
    from pcu_core.learn.trials import seeded

    if not clusters.any():
        return Linear.nearest(X[:1])
    rule = freeze(seeded(CLASSIFIERS[settings.discriminant].build(), settings.seed).fit(X, clusters))
    assert rule
    return rule


def _inherited(wells: Sequence[Well], model: FaciesModel, earlier: Facies) -> list[str]:
    now = np.concatenate([model.clusters(well) for well in wells])
    before = np.concatenate([earlier.codes(well) for well in wells])
    names = []
    for cluster in range(len(model.shares)):
        votes = np.bincount(before[(now == cluster) & (before != NO_FACIES)], minlength=1)
        names.append(earlier.classes[votes.argmax()] if 2 * votes.max() > votes.sum() else "")
    return names
