import streamlit as st

from pcu_core.study.anomalies.search import anomaly_settings
from pcu_core.ui import anomaly_choices, anomaly_views
from pcu_core.ui.widgets import heading, open_tab, project_with_wells

TABS = {"Density": anomaly_views.density, "Scores": anomaly_views.scores, "By well": anomaly_views.by_well}

heading("Anomalies", "Find spikes, stuck tools and washouts. Pay is unusual too: see what a mask would cost first.")
project = project_with_wells()
settings = anomaly_settings(project)
anomaly_choices.detector(project, settings)
side, tracks = st.columns([5, 6], gap="medium")
with side:
    anomaly_choices.mask_in_use(project)
    search = anomaly_choices.searched(project, settings)
    anomaly_choices.threshold(search)
    title, tab = open_tab("anomaly_view", list(TABS))
    with tab:
        TABS[title](search)
with tracks:
    anomaly_views.logs(search)
