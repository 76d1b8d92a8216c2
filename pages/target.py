import streamlit as st

from pcu_core.ui.target_drawing import labels_on_logs
from pcu_core.ui.target_setup import learning_choices, pay_rates
from pcu_core.ui.target_source import label_source
from pcu_core.ui.widgets import heading, open_tab, project_with_wells

TABS = {"Pay in each well": pay_rates, "Labels on the logs": labels_on_logs}

heading("Target", "Say what counts as pay, and hold some wells out. A null is unlabelled, not barren.", "stages")
project = project_with_wells()
choices, wells = st.columns([1, 2], gap="medium")
with choices:
    label_source(project)
    learning_choices(project)
with wells:
    title, tab = open_tab("target_view", list(TABS))
    with tab:
        TABS[title](project)
