"""The Target page: the curves, wells and rock to learn from."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import streamlit as st

from pcu_core.errors import InputError
from pcu_core.study.project import Project
from pcu_core.ui import session
from pcu_core.ui.text import plain
from pcu_core.ui.widgets import COUNT, bound, table
from pcu_core.wells.families import LOG_FAMILIES, is_interpreted
from pcu_core.wells.names import parent_key
from pcu_core.wells.well import Well


def _several(label: str, name: str, chosen: Sequence[str], options: Sequence[str], **more: Any) -> None:
    save = session.setter("setup", name)
    bound(
        st.multiselect,
        label,
        name,
        list(chosen),
        save,
        wrap=True,
        options=list(dict.fromkeys([*options, *chosen])),
        **more,
    )


def _curves_in_use(project: Project) -> Sequence[str]:
    try:
        return project.samples.features.curves
    except InputError:
        return LOG_FAMILIES if project.setup.curves is None else project.setup.curves


def learning_choices(project: Project) -> None:
    setup, field = project.setup, project.field
    curves = _curves_in_use(project)
    offered = [name for name in field.curve_names if not setup.gives_away(name, field.wells)]
    _several(
        "Curves to learn from", "curves", curves, offered, help="Curves that the target came from are not offered."
    )
    if interpreted := [name for name in curves if is_interpreted(name)]:
        st.caption(f":orange[{plain(', '.join(interpreted))}: interpreted curves may give the answer away.]")
    blind = [name for name in setup.blind if name in field.names]
    labelled = [name for name in field.names if project.role(name) != "unlabelled"]
    about = "Nothing is fitted on them, so their scores are a fair test."
    _several("Blind wells", "blind", blind, labelled, help=about, placeholder="None: every labelled well trains")
    if field.tops or setup.zones:
        _several("Limit to zones", "zones", setup.zones, field.zone_names, placeholder="The whole well")
    with st.expander("Normalising and bad hole"):
        _preparation(project, curves)


def _preparation(project: Project, curves: Sequence[str]) -> None:
    setup = project.setup
    training = [name for name in project.field.names if project.role(name) == "training"]

    def set_key_well(name: str | None) -> None:
        session.change_in("setup", key_well=name, normalised=(setup.normalised or ("GR",)) if name else ())

    options = {"options": list(dict.fromkeys([*training, *filter(None, [setup.key_well])])), "index": None}
    about = "Stretches each well's P5 and P95 to the key well's. Right for GR, wrong for resistivity."
    bound(st.selectbox, "Key well", "key_well", setup.key_well, set_key_well, placeholder="None", help=about, **options)
    if setup.key_well:
        _several("Curves to normalise", "normalised", setup.normalised, [name for name in curves if name != "LLD"])
    skip = session.setter("setup", "skip_bad_hole")
    about = "|DRHO| above 0.15 g/cm3, or caliper 2 in over bit size."
    bound(st.checkbox, "Do not train on bad hole", "skip_bad_hole", setup.skip_bad_hole, skip, help=about)


def pay_rates(project: Project) -> None:
    curves = dict.fromkeys((*project.setup.target.curves, *_curves_in_use(project)))
    rows: list[dict[str, Any]] = []
    for well in project.field.wells:
        labels = project.labels[well.name]
        labelled, pay = int((~np.isnan(labels)).sum()), int((labels == 1).sum())
        rate = pay / labelled if labelled else None
        lacks = ", ".join(name for name in curves if not (well.has(name) or _is_text(well, name)))
        role = project.role(well.name)
        rows.append(
            {"Well": well.name, "Role": role, "Labelled": labelled, "Pay": pay, "Pay rate": rate, "Lacks": lacks}
        )
    most = max([row["Pay rate"] or 0 for row in rows]) or 1
    bar = st.column_config.ProgressColumn(format="percent", max_value=most, step=0.001, width="medium", color="red")
    table(rows, {"Labelled": COUNT, "Pay": COUNT, "Pay rate": bar})
    _summary(project)


def _is_text(well: Well, name: str) -> bool:
    curve = well.curve(name)
    return curve is not None and not curve.is_numeric


def _summary(project: Project) -> None:
    try:
        samples = project.samples
    except InputError as error:
        st.info(plain(error), icon=":material/info:")
        return
    y, features = samples.y[samples.y >= 0], samples.features
    logged = ", ".join(np.array(features.curves)[features.logged])
    st.write(
        f"**{len(y):,}** training samples, **{y.mean():.1%}** of them pay. "
        f"{f'Logarithms are taken of {plain(logged)}. ' * bool(logged)}Scaling is fitted on the training wells only."
    )
    if len(complete := samples.complete.y) < len(y):
        st.write(f"Stages use the **{len(complete):,}** that have every curve. Consensus can also use the others.")
    if sentence := project.setup.pay_outside_zones(project.field.placed, project.field.tops):
        st.warning(plain(sentence))
    if not any(project.role(name) == "blind" for name in project.field.names):
        st.warning("No well is blind, so nothing will test the model. Choose blind wells before you pick stages.")
    parents = {parent_key(well.name) for well in samples.wells}
    if related := [name for name in project.setup.blind if parent_key(name) in parents]:
        st.warning(f"{plain(', '.join(related))}: a sidetrack or parent is in training, so blind scores will flatter.")
