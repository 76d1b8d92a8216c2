"""The Wells page: how each well's curves were mapped, and what they look like."""

from functools import partial

import streamlit as st

from pcu_core.plots.panels import well_panel, window_of
from pcu_core.study.project import Project
from pcu_core.ui import session
from pcu_core.ui.figure import TRACK_HINT, show_tracks
from pcu_core.ui.text import plain
from pcu_core.ui.widgets import COUNT, bound, choose_well, confirmed, table
from pcu_core.wells.families import FAMILIES, LOG_FAMILIES
from pcu_core.wells.well import Well

NOT_USED = "(none)"


def overview(project: Project) -> None:
    rows = [
        {
            "Well": well.name,
            "Depths": f"{well.depth[0]:,.1f} – {well.depth[-1]:,.1f} {well.depth_unit or '?'}",
            "Samples": len(well.depth),
            **{f"{family} ({FAMILIES[family].unit})": _mapped(well, family) for family in LOG_FAMILIES},
            "Files": len(well.sources),
            "Warnings": sum(notice.severity == "warning" for notice in well.notices) or None,
        }
        for well in project.field.wells
    ]
    table(rows, {"Samples": COUNT})
    st.caption(
        "Each cell names the curve taken from the file, and any conversion. Change one under **Logs and curves**."
    )


def _mapped(well: Well, family: str) -> str:
    mapping = well.mappings.get(family)
    if mapping is None:
        return "–"
    return f"{mapping.curve}: {mapping.conversion}" if mapping.conversion else mapping.curve


def one_well(project: Project) -> None:
    settings, logs = st.columns([2, 5])
    with settings:
        well = choose_well(project, project.field.names, width="stretch")
        for family in LOG_FAMILIES:
            _mapping_input(well, family)
        with st.expander("Other curves"):
            for family in FAMILIES:
                if family not in LOG_FAMILIES:
                    _mapping_input(well, family)
        confirmed("Remove this well", f"Remove {well.name} from the project?", partial(_remove, well.name))
    with logs:
        show_tracks([well_panel(project, well)], "well_tracks", window_of(well, well.values("RHOB")), height=600)
        st.caption(TRACK_HINT)
        for notice in well.notices:
            icon = ":orange[:material/warning:]" if notice.severity == "warning" else ":material/info:"
            st.caption(f"{icon} {plain(notice.text)}")


def _mapping_input(well: Well, family: str) -> None:
    mapping = well.mappings.get(family)
    notes = (
        [mapping.conversion, f"{mapping.impossible:,} impossible values nulled" * bool(mapping.impossible)]
        if mapping
        else []
    )
    label = f"**{family}** :gray[{plain('; '.join(filter(None, notes)) or FAMILIES[family].title)}]"
    options = [*well.candidates(family), NOT_USED]
    chosen = mapping.curve if mapping else NOT_USED
    bound(st.selectbox, label, f"map_{family}", chosen, partial(_remap, well.name, family), options=options)


def _remove(name: str) -> None:
    session.change(field=session.current().field.without([name]))


def _remap(name: str, family: str, curve: str) -> None:
    session.change(field=session.current().field.with_mapping(name, family, None if curve == NOT_USED else curve))
