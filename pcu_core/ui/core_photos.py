"""The Label study page: add core photographs, and see their colours beside the logs."""

from functools import partial

import streamlit as st

from pcu_core.errors import InputError
from pcu_core.plots.panels import well_panel, window_around, window_of
from pcu_core.study.core_photos import COLOUR_CURVES, CorePhoto, read_photo
from pcu_core.study.project import Project
from pcu_core.ui import session
from pcu_core.ui.figure import TRACK_HINT, show_tracks, zoom_to
from pcu_core.ui.text import plain
from pcu_core.ui.widgets import choose_well, remembered
from pcu_core.wells.well import Well

ENDINGS = ["jpg", "jpeg", "png", "tif", "tiff", "bmp", "webp"]
TRACKS = "photo_tracks"
SHOWN_CURVES = ("CORE_GREY", "CORE_RED", "CORE_CONTRAST")


def core_photos(project: Project) -> None:
    adding, logs = st.columns([2, 5], gap="medium")
    with adding:
        well = choose_well(project, width="stretch")
        _new_photo(well)
        st.caption(
            "One strip of core, cropped of its tray and ruler, with its top up or on the left. Give log depths. "
            f"Its colours become the curves {plain(', '.join(COLOUR_CURVES))}, on offer wherever you choose curves."
        )
        for number, photo in enumerate(project.field.photos):
            if photo.well == well.name:
                _listed(well, photo, number)
    with logs:
        start = window_of(well, well.values("CORE_GREY"), well.values("RHOB"))
        show_tracks([well_panel(project, well, curves=SHOWN_CURVES)], TRACKS, start, height=700)
        st.caption(TRACK_HINT)


def _new_photo(well: Well) -> None:
    key = f"photo_file_{st.session_state.setdefault('photo turn', 0)}"
    st.file_uploader("Core photograph", ENDINGS, key=key)
    with st.container(horizontal=True, wrap=False):
        for end in ("top", "base"):
            label = f"{end.capitalize()} ({well.depth_unit})"
            remembered(partial(st.number_input, value=None), label, f"photo_{end}", None)
    st.button("Add the photograph", type="primary", on_click=session.reporting()(_add), args=(well, key))


def _add(well: Well, key: str) -> None:
    file, top, base = (st.session_state.get(name) for name in (key, "photo_top", "photo_base"))
    if file is None or top is None or base is None:
        raise InputError("A core photograph needs an image, a top and a base. Give all three.")
    photo, field = read_photo(file.name, file.getvalue(), well, top, base), session.current().field
    session.change(field=field.with_photos([*field.photos, photo]))
    st.session_state["photo turn"] += 1
    session.view().update({"photo_top": base, "photo_base": None})  # the next strip most likely follows on
    zoom_to(TRACKS, well.name, window_around(top, base, 0.2))


def _listed(well: Well, photo: CorePhoto, number: int) -> None:
    top, base = photo.depths_in(well)
    with st.container(horizontal=True, wrap=False):
        label, zoom = (
            plain(f"{top:g} – {base:g}: {photo.file}"),
            partial(zoom_to, TRACKS, well.name, window_around(top, base, 0.2)),
        )
        st.button(label, f"photo_zoom_{number}", icon=":material/zoom_in:", type="tertiary", on_click=zoom)
        st.space("stretch")
        st.button("Remove", f"photo_remove_{number}", type="tertiary", on_click=_remove, args=(photo,))


def _remove(photo: CorePhoto) -> None:
    field = session.current().field
    session.change(field=field.with_photos(each for each in field.photos if each is not photo))
