import streamlit as st

from pcu_core.ui.compare_choices import choices
from pcu_core.ui.compare_results import results
from pcu_core.ui.compare_running import comparison_for, live
from pcu_core.ui.widgets import heading, project_with_samples

heading("Compare", "See how PCU and other methods do on wells that none of them has seen.", next_page="export")
project = project_with_samples()
with st.container(horizontal=True, vertical_alignment="center"):
    chosen = choices(project)
comparison = comparison_for(project, chosen)
live(comparison, lambda: results(comparison, chosen.benched))
