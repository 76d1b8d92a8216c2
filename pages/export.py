import streamlit as st

from pcu_core.ui import downloads
from pcu_core.ui.widgets import heading, project_with_predictions, remembered

heading("Export", "Take the results to other programs and other people. Everything here works offline.")
project = project_with_predictions()
names = remembered(st.multiselect, "Wells", "exported", [], options=list(project.results), placeholder="All wells")
results = [project.results[name] for name in names or project.results]

for column, offer in zip(st.columns(2, border=True), (downloads.tables, downloads.for_other_programs), strict=True):
    with column:
        offer(project, results)
downloads.preview(results)
