import streamlit as st

from pcu_core.ui import facies_choices, facies_views
from pcu_core.ui.widgets import heading, open_tab, project_with_wells

TABS = {
    "Name and merge": facies_views.naming,
    "Crossplot": facies_views.crossplots,
    "Check against lithology": facies_views.lithology_check,
}

heading("Electrofacies", "Cluster key wells, name the rock from its log signature, and carry the names to every well.")
project = project_with_wells()
facies_choices.clustering(project)
side, tracks = st.columns([6, 5], gap="medium")
with side:
    if (facies := project.facies) is None:
        st.info("Choose the curves and key wells, then press **Find facies**.", icon=":material/info:")
    else:
        facies_choices.cautions(facies)
        if not facies.problem:
            title, tab = open_tab("facies_view", list(TABS))
            with tab:
                TABS[title](project, facies)
        facies_views.uses(project, facies)
with tracks:
    facies_views.logs(project)
