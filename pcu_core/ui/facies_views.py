"""The Electrofacies page: name the clusters, check them, and put them to use."""

from functools import partial

import numpy as np
import streamlit as st

from pcu_core.export.companions import facies_files
from pcu_core.export.deliverables import zipped
from pcu_core.plots.crossplots import crossplot, pca_figure
from pcu_core.plots.facies import HEADER, contingency_figure, facies_groups, signature_figure
from pcu_core.plots.panels import well_panel, window_of
from pcu_core.plurals import counted
from pcu_core.study.curve_lists import lithology_curves
from pcu_core.study.facies.fitting import AUTOMATIC_NAME, drawn_samples, key_wells
from pcu_core.study.facies.model import Facies
from pcu_core.study.facies.tables import Contingency
from pcu_core.study.project import Project
from pcu_core.ui import session
from pcu_core.ui.curve_pair import curve_pair
from pcu_core.ui.figure import show, show_tracks
from pcu_core.ui.target_source import facies_classes
from pcu_core.ui.text import plain
from pcu_core.ui.widgets import bound, choose_well, download, remembered
from pcu_core.wells.well import Well

ROW_HEIGHT = 46
PLOT_HEIGHT = 480
CROSSPLOT_ROWS = 5000
# The name boxes stand level with the rows of the figure beside them.
NAME_ROWS = f"""<style>
.st-key-facies_names {{ padding-top: {HEADER}px; }}
.st-key-facies_names > div {{ flex: 0 0 {ROW_HEIGHT}px; display: flex; align-items: center; }}
.st-key-facies_names > div > div {{ width: 100%; }}
</style>"""


def _key_wells(project: Project, facies: Facies) -> list[Well]:
    return key_wells(project.field, project.setup.blind, facies.settings)


def naming(project: Project, facies: Facies) -> None:
    st.html(NAME_ROWS)
    names, signatures = st.columns([1, 3], gap=None)
    with names, st.container(key="facies_names", gap=None):
        for cluster, name in enumerate(facies.names):
            label, key = f"Name of cluster {cluster + 1}", f"facies_name_{cluster}"
            bound(st.text_input, label, key, name, partial(_name, facies, cluster), label_visibility="collapsed")
    with signatures:
        show(signature_figure(facies, ROW_HEIGHT), "signatures", "Log signatures of the clusters")
    model, settings = facies.model, facies.settings
    held = f" The components hold {model.variance:.0%} of the variance." * bool(settings.components)
    st.caption(
        f"Bars run from P10 to P90. **Give clusters the same name to merge them.** {settings.algorithm} found "
        f"{counted(len(facies.names), 'cluster')} in {counted(len(_key_wells(project, facies)), 'key well')}, and "
        f"{settings.discriminant} puts {model.agreement:.0%} of those samples back in their own cluster.{held}"
    )


def _name(shown: Facies, cluster: int, name: str) -> None:
    """Another tab may have refitted the clusters since they were drawn."""
    if (facies := session.current().facies) and facies.model is shown.model:
        session.change(facies=facies.named(cluster, name))


def crossplots(project: Project, facies: Facies) -> None:
    features = facies.model.features
    physical = drawn_samples(_key_wells(project, facies), features.curves, facies.settings.seed)
    X = features.standardise(physical[:: 1 + len(physical) // CROSSPLOT_ROWS])
    X = X[np.isfinite(X).all(axis=1)]
    with st.container(horizontal=True, vertical_alignment="center"):
        components = remembered(st.toggle, "Principal components", "facies_on_components", False)
        curves = [] if components else curve_pair(features, "facies")
    groups = facies_groups(facies, X)
    drawn = pca_figure(X, groups, PLOT_HEIGHT) if components else crossplot(features, X, groups, curves, PLOT_HEIGHT)
    show(drawn, "facies_crossplot", "Facies of the key wells", view=str(curves))


def _contingency(project: Project, facies: Facies, curve: str) -> Contingency:
    wells, key = project.field.placed, _key_wells(project, facies)
    return project.memo.get(
        "contingency", (facies, wells, key, curve), lambda: Contingency.of(facies, wells, key, curve)
    )


def lithology_check(project: Project, facies: Facies) -> None:
    if not (curves := lithology_curves(project)):
        st.info("No well has a lithology curve. Load one, as codes or as text, on the Wells page.")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        hidden = {"label_visibility": "collapsed"}
        curve = remembered(st.selectbox, "Lithology curve", "lithology", curves[0], options=curves, **hidden)
        with st.spinner("Carrying the facies to every well…"):
            table = _contingency(project, facies, curve)
        parts = {name: each for name, each in (("Other wells", table.other), ("Key wells", table.key)) if each.any()}
        if parts:
            look = hidden | {"options": list(parts), "required": True}
            wells = remembered(st.segmented_control, "Wells", "checked_wells", next(iter(parts)), **look)
    if parts:
        show(contingency_figure(table, parts[wells], PLOT_HEIGHT - 90), "contingency", "Facies against lithology")
        st.caption("Cells count samples, and are shaded by their share of the row.")
    st.write(plain(table.verdict()))
    unnamed = [cluster for cluster, name in enumerate(facies.names) if AUTOMATIC_NAME.fullmatch(name)]
    if unnamed and table.key.any():
        label = "Name the unnamed clusters after their commonest lithology"
        st.button(label, on_click=lambda: session.change(facies=table.suggested(unnamed)))


def uses(project: Project, facies: Facies) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if not facies.problem:
            with st.popover("Use as the target", icon=":material/target:"):
                facies_classes(project)
                st.caption(f"In use: {plain(project.setup.target.describe())}")
            curve = session.view().get("lithology")
            download("Export", "facies.zip", partial(_export, project, facies, curve), help="LAS curves and tables")
        with st.popover("Remove", icon=":material/delete:", type="tertiary"):
            st.write("Remove the facies, with their names and any target made of them?")
            st.button("Remove the facies", type="primary", on_click=session.change, kwargs={"facies": None})


def _export(project: Project, facies: Facies, checked: str | None) -> bytes:
    curves = lithology_curves(project)
    table = _contingency(project, facies, checked if checked in curves else curves[0]) if curves else None
    return zipped(facies_files(facies, project.field.placed, table))


def logs(project: Project) -> None:
    facies = project.facies
    curves = facies.settings.curves if facies else ()
    with st.container(horizontal=True, vertical_alignment="center"):
        well = choose_well(project)
        if lacking := [curve for curve in curves if not well.has(curve)]:
            st.caption(f":orange[No facies here, for lack of {plain(', '.join(lacking))}.]")
        elif facies and not facies.problem:
            st.caption("A key well." if well in _key_wells(project, facies) else "Carried here from the key wells.")
    start = window_of(well, *(well.values(curve) for curve in ("RHOB", *curves)))
    show_tracks([well_panel(project, well, curves=curves)], "facies_tracks", start, height=660)
