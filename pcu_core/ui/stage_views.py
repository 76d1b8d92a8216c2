"""The Stages page: the open trial's clusters as rock."""

import numpy as np
import streamlit as st

from pcu_core.learn.stages import Trial
from pcu_core.plots.crossplots import cluster_groups, crossplot, default_curves, pca_figure
from pcu_core.plots.panels import cluster_panel, window_of
from pcu_core.study.project import Project
from pcu_core.ui.figure import show, show_tracks
from pcu_core.ui.stage_picking import HEIGHT, picked_in
from pcu_core.ui.widgets import choose_well, open_tab, remembered

TABS = 52


def cluster_views(project: Project, trial: Trial) -> None:
    kept = project.kept
    title, tab = open_tab("cluster_view", ["Crossplot", "PCA", "3-D", "By depth"])
    groups = cluster_groups(trial, kept.y, picked_in(trial))
    with tab:
        if title == "PCA":
            show(pca_figure(kept.X, groups, HEIGHT - TABS), "pca", "Clusters on principal components")
        elif title == "By depth":
            richest = kept.wells[np.bincount(kept.well, kept.y).argmax()].name
            with st.container(key="axes"):
                well = choose_well(project, [each.name for each in kept.wells], richest, width=190)
            start = window_of(well, project.labels[well.name])
            show_tracks([cluster_panel(project, well, trial)], "cluster_tracks", start, height=HEIGHT - TABS)
        else:
            curves = _choose_axes(project, 3 if title == "3-D" else 2)
            figure = crossplot(kept.features, kept.X, groups, curves, HEIGHT - TABS)
            show(figure, f"crossplot_{len(curves)}", f"Clusters on {', '.join(curves)}", view=str(curves))


def _choose_axes(project: Project, count: int) -> list[str]:
    features = project.kept.features
    with st.container(key="axes"), st.popover("Axes", type="tertiary"):
        return [
            remembered(st.selectbox, f"{name} axis", f"axis_{name}", start, options=features.curves)
            for name, start in zip("XYZ", default_curves(features, count), strict=False)
        ]
