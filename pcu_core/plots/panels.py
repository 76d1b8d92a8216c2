"""The log displays of a project's wells."""

from collections.abc import Sequence

import numpy as np

from pcu_core.learn.stages import Trial
from pcu_core.plots.companion_tracks import companion_tracks
from pcu_core.plots.style import cluster_colour
from pcu_core.plots.track_layout import (
    Panel,
    Track,
    answer_tracks,
    class_track,
    curve_track,
    flag_track,
    log_tracks,
    mark_tracks,
    prediction_tracks,
    target_track,
)
from pcu_core.study.beds import sample_edges
from pcu_core.study.project import Project
from pcu_core.study.recipe import cluster_name
from pcu_core.study.result import WellResult
from pcu_core.study.target import CutoffLabels
from pcu_core.wells.quality import bad_hole
from pcu_core.wells.tables import tops_in, zones_in
from pcu_core.wells.units import depth_factor
from pcu_core.wells.well import Well

Window = tuple[float, float]
OUTSIDE = -2
MOST_ADDED = 4
BAD_HOLE = "#8C564B"


def well_panel(project: Project, well: Well, tracks: Sequence[Track] = (), curves: Sequence[str] = ()) -> Panel:
    """The logs and the user's other curves, bad hole, any facies and core, ``tracks``, and ground-truth marks."""
    tracks = [*companion_tracks(project, well), *tracks]
    if (bad := bad_hole(well)) is not None and bad.any():
        tracks = [flag_track("Bad hole", BAD_HOLE, sample_edges(well.depth), bad.astype(float)), *tracks]
    tracks = [*(curve_track(well, name) for name in project.more_tracks[:MOST_ADDED] if well.has(name)), *tracks]
    if well.depth_unit is None:
        return Panel(well, (*log_tracks(well, curves), *tracks))
    marks, zones = mark_tracks(well, project.field.marks), zones_in(well, project.field.tops)
    return Panel(well, (*log_tracks(well, curves), *tracks, *marks), tuple(zones))


def target_panel(project: Project, well: Well, labels: np.ndarray) -> Panel:
    """With the curves that any cut-offs are set on."""
    source = project.setup.target.source
    curves = (*(source.curves if isinstance(source, CutoffLabels) else ()), *(project.setup.curves or ()))
    return well_panel(project, well, [target_track(sample_edges(well.depth), labels)], list(dict.fromkeys(curves)))


def prediction_panel(project: Project, name: str) -> Panel:
    result = project.results[name]
    stages = project.stages if project.settings.uses_stages else ()
    colours = [cluster_colour(stage.kept[0]) for stage in stages]
    return well_panel(project, result.well, prediction_tracks(result, colours), result.curves)


def cluster_panel(project: Project, well: Well, trial: Trial) -> Panel:
    """Where an open trial's clusters lie in one training well."""
    kept = project.kept
    here = kept.well == [each.name for each in kept.wells].index(well.name)
    clusters = np.full(len(well.depth), OUTSIDE)
    clusters[kept.row[here]] = trial.labels[here]
    names = {code: (cluster_name(code), cluster_colour(code)) for code in np.unique(trial.labels[here]).tolist()}
    target = target_track(sample_edges(well.depth), project.labels[well.name])
    logs = log_tracks(well, only=("GR", "LLD", "RHOB", "NPHI"))
    return Panel(well, (*logs, class_track("Clusters", well, clusters, names), target))


def hung_panels(project: Project, names: Sequence[str], top: str | None) -> list[Panel]:
    """Wells side by side in the first one's depth unit, hung on ``top``. A well without that top is left out."""
    panels = []
    for name in names:
        result = project.results[name]
        well, unit = result.well, project.results[names[0]].well.depth_unit
        picks = [each.depth for each in tops_in(well, project.field.tops) if each.name == top]
        if top is None or picks:
            tracks = (*log_tracks(well, only=("GR", "LLD")), *answer_tracks(result))
            stretch = depth_factor(well.depth_unit, unit)
            panels.append(Panel(well, tracks, result.zones, picks[0] if picks else 0.0, stretch))
    return panels


def window_around(top: float, base: float, margin: float = 0.03) -> Window:
    pad = max((base - top) * margin, 1.0)
    return top - pad, base + pad


def prediction_window(result: WellResult) -> Window:
    """The labelled rock, and any pay flagged beyond it."""
    labels = None if result.labels is None else np.where(result.prediction.pred == 1, 1, result.labels)
    return window_of(result.well, labels, result.prediction.pred)


def window_of(well: Well, *curves: np.ndarray | None) -> Window:
    """The depths over which the first of ``curves`` that has any values has them, else the whole well."""
    known = [well.depth[~np.isnan(values)] for values in curves if values is not None]
    depth = next((each for each in known if len(each)), well.depth)
    return window_around(float(depth[0]), float(depth[-1]))
