"""The Electrofacies page: what to cluster, and how."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from pcu_core.learn.clusterers import CLUSTERERS
from pcu_core.study.facies.fitting import find_facies, key_wells
from pcu_core.study.facies.model import ALGORITHMS, DISCRIMINANTS, Facies, FaciesSettings
from pcu_core.study.following import facies_in_use
from pcu_core.study.project import Project
from pcu_core.study.setup import usual_curves
from pcu_core.ui import session
from pcu_core.ui.text import plain
from pcu_core.ui.widgets import bound

DRAFT = "facies draft"


def clustering(project: Project) -> None:
    """The settings are a draft until the button is pressed."""
    allowed = [well for well in project.field.placed if well.name not in project.setup.blind]
    fitted = project.facies.settings if project.facies else None
    draft = session.view().get(DRAFT) or fitted or FaciesSettings(usual_curves(allowed), seed=project.seed)
    names = [well.name for well in allowed]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        curves = list(dict.fromkeys([*project.field.curve_names, *draft.curves]))
        _setting(st.multiselect, "Curves", draft, "curves", list(draft.curves), options=curves)
        about = {"placeholder": "All but the blind wells", "help": "Nothing is fitted on a blind well."}
        chosen = [name for name in draft.key_wells if name in names]
        _setting(st.multiselect, "Key wells", draft, "key_wells", chosen, options=names, **about)
        with st.popover("Method", icon=":material/tune:"):
            _method(draft)
        kind: Any = "secondary" if draft == fitted else "primary"
        pressed = st.button("Find facies", type=kind, help="Names that you have given go on to the new clusters.")
    if pressed:
        with session.reporting(), st.spinner("Clustering…"):
            _find(project, draft)
        st.rerun()


def _find(project: Project, draft: FaciesSettings) -> None:
    wells = key_wells(project.field, project.setup.blind, draft)
    # Listed by name, so that a well loaded later does not redraw the facies.
    settings = replace(
        draft, key_wells=tuple(well.name for well in wells), components=min(draft.components, len(draft.curves))
    )
    facies = find_facies(wells, settings, project.facies, facies_in_use(project))
    session.view().pop(DRAFT, None)
    session.change(facies=facies)


def _setting(widget: Callable[..., Any], label: str, draft: FaciesSettings, name: str, value: Any, **more: Any) -> None:
    def save(new: Any) -> None:
        change: dict[str, Any] = {name: tuple(new) if isinstance(new, list) else new}
        session.view()[DRAFT] = replace(draft, **change)

    bound(widget, label, f"facies_{name}", value, save, **more)


def _method(draft: FaciesSettings) -> None:
    _setting(st.selectbox, "Clusterer", draft, "algorithm", draft.algorithm, options=ALGORITHMS)
    [count] = CLUSTERERS[draft.algorithm].parameters.values()
    limits = {"min_value": int(count.low), "max_value": int(count.high), "help": count.help or None}
    _setting(st.number_input, count.title, draft, "count", draft.count, **limits)
    options = range(len(draft.curves) + 1)
    components = min(draft.components, len(draft.curves))
    _setting(st.selectbox, "Cluster on", draft, "components", components, options=options, format_func=_basis)
    _setting(st.selectbox, "Carry to other wells by", draft, "discriminant", draft.discriminant, options=DISCRIMINANTS)


def _basis(components: int) -> str:
    return f"{components} principal component{'s' * (components > 1)}" if components else "The curves"


def cautions(facies: Facies) -> None:
    if facies.problem:
        st.warning(
            f"The facies cannot be refitted, so they are out of use. Their names are kept. {plain(facies.problem)}"
        )
    if facies.unplaced:
        st.warning(
            f"The clusters have changed, and none is now mostly the rock that you named "
            f"**{plain(', '.join(facies.unplaced))}**. Type a name beside a cluster to use it again."
        )
        st.button("Forget those names", on_click=session.change_in, args=("facies",), kwargs={"unplaced": ()})
