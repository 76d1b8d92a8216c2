from pcu_core.ui import session, well_curves, well_loading, well_quality
from pcu_core.ui.widgets import heading, open_tab

TABS = {
    "Overview": well_curves.overview,
    "Logs and curves": well_curves.one_well,
    "Files and matching": well_loading.matching,
    "Quality": well_quality.quality,
    "Tops and marks": well_loading.tops_and_marks,
}

project = session.current()
heading("Wells", "Load your wells, and check that each curve was taken as you would take it.", next_page="target")
well_loading.uploaders(project)
well_loading.ask_depth_units(project)
if project.field.wells:
    title, tab = open_tab("wells_view", list(TABS))
    with tab:
        TABS[title](project)
