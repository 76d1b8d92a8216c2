"""The Anomalies page: the detector, its threshold, and whether training leaves its flags out."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from typing import Any

import streamlit as st

from pcu_core.learn.anomalies.detectors import METHODS
from pcu_core.study.anomalies.scoring import AnomalySettings
from pcu_core.study.anomalies.search import Search, anomaly_settings, cluster_rows, rock_of
from pcu_core.study.project import Project
from pcu_core.ui import session
from pcu_core.ui.text import plain
from pcu_core.ui.widgets import COUNT, bound, table

SHARES = (0.0005, 0.001, 0.002, 0.003, 0.005, 0.0075, 0.01, 0.015, 0.02, 0.03, 0.05, 0.075, 0.1, 0.15, 0.2, 0.3, 0.5)


def _change(**fields: Any) -> None:
    session.change(anomalies=replace(anomaly_settings(session.current()), **fields))


def _use_curves(curves: list[str]) -> None:
    _change(curves=tuple(curves), clusters=None)


def _setting(widget: Callable[..., Any], label: str, settings: AnomalySettings, name: str, **more: Any) -> None:
    bound(widget, label, f"anomaly_{name}", getattr(settings, name), lambda new: _change(**{name: new}), **more)


def detector(project: Project, settings: AnomalySettings) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        offered = list(dict.fromkeys([*project.field.curve_names, *settings.curves]))
        bound(st.multiselect, "Curves", "anomaly_curves", list(settings.curves), _use_curves, options=offered)
        _setting(
            st.selectbox, "Detector", settings, "method", options=list(METHODS), format_func=METHODS.get, width=200
        )
        about = "Also judge each sample against its neighbours, which is how spikes and stuck tools show."
        _setting(st.checkbox, "Depth context", settings, "depth_context", help=about)
        label = "Cluster filter: on" if settings.clusters else "Cluster filter"
        with st.popover(label, icon=":material/filter_alt:", key="cluster_filter", on_change="rerun") as popover:
            if popover.open:
                _cluster_filter(project, settings)


def _cluster_filter(project: Project, settings: AnomalySettings) -> None:
    rock = rock_of(project, settings)
    bound(
        st.multiselect,
        "Search these clusters only",
        "anomaly_clusters",
        rock.searched(settings.clusters) if settings.clusters else [],
        lambda chosen: _change(clusters=rock.filter(chosen)),
        options=range(len(rock.centres)),
        format_func=lambda cluster: f"Cluster {cluster + 1}",
        placeholder="All rock",
    )
    table(cluster_rows(project, rock), {"SAMPLES": COUNT, "PAY": COUNT}, width=560)
    st.caption("Leave out the clusters that hold pay, and it cannot be flagged.")


def searched(project: Project, settings: AnomalySettings) -> Search:
    if settings.method == "gan":
        _wait_for_leave(project, settings)
    with st.spinner(f"Fitting the {METHODS[settings.method]}…", show_time=True):
        return Search.of(project, settings)


def _wait_for_leave(project: Project, settings: AnomalySettings) -> None:
    """The ensemble is slow, so it starts only when asked to."""
    if not (find_spec("jax") and find_spec("optax")):
        st.info("The GAN ensemble needs JAX. In a checkout of PCU Pay Finder, run this and start the app again:")
        st.code('pip install ".[gan]"', language="sh")
        st.stop()
    wanted = rock_of(project, settings), replace(settings, share=0.0)
    if wanted not in (asked := session.view().setdefault("ensembles", [])):
        _setting(st.number_input, "Training steps", settings, "steps", min_value=100, max_value=50_000, step=1000)
        st.caption("The published 10,000 steps take about a minute, and again if the training wells change.")
        st.button("Train the ensemble", type="primary", on_click=asked.append, args=(wanted,))
        st.stop()


def mask_in_use(project: Project) -> None:
    if mask := project.setup.left_out:
        with st.container(horizontal=True, vertical_alignment="center", border=True, wrap=False):
            st.markdown(f"Training leaves out {plain(mask.describe())}.", width="stretch")
            st.button("Put them back", on_click=partial(session.change_in, "setup", left_out=None))


def threshold(search: Search) -> None:
    project, settings = search.project, search.settings
    shares = {"options": sorted({*SHARES, settings.share}), "format_func": lambda share: f"{100 * share:g}%"}
    _setting(st.select_slider, "Threshold: the share of training samples to flag", settings, "share", **shares)
    mask = project.setup.left_out
    costly = (search.flagged & search.pay).any()
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.markdown(f":orange[{search.cost()}]" if costly else search.cost(), width="stretch")
        if not search.pay.any():
            st.page_link("pages/target.py", label="Set a target to see the cost in pay", icon=":material/target:")
        elif not mask or mask.settings != settings:
            st.button("Leave out of training", on_click=lambda: session.change_in("setup", left_out=search.mask))
