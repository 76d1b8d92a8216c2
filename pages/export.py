import streamlit as st

from pcu_core.export.deliverables import Deliverables
from pcu_core.export.wording import how_made
from pcu_core.ui import downloads
from pcu_core.ui.export_log import log_plot
from pcu_core.ui.text import plain
from pcu_core.ui.widgets import heading, open_tab, project_with_predictions, remembered

heading("Export", "Take the results to other people and other programs. Every file works offline.")
project = project_with_predictions()

offers, picture = st.columns([1, 2], gap="medium")
with offers:
    everyone = {"options": list(project.results), "placeholder": "All wells", "label_visibility": "collapsed"}
    deliverables = Deliverables.of(project, remembered(st.multiselect, "Wells", "exported", [], **everyone))
    st.caption(f"**Exporting:** {plain(how_made(deliverables.results[0]))}")
    for offer in (downloads.for_people, downloads.tables, downloads.for_other_programs):
        with st.container(border=True):
            offer(deliverables)
    downloads.everything(deliverables)
with picture:
    title, tab = open_tab("export_view", ["Log plot", "Intervals"])
    with tab:
        if title == "Log plot":
            log_plot(deliverables)
        else:
            downloads.preview(deliverables)
