from pcu_core.ui import label_choices, label_views
from pcu_core.ui.core_photos import core_photos
from pcu_core.ui.widgets import heading, open_tab, project_with_samples, project_with_wells

STUDIES = {
    "Enough labels?": label_views.learning_curves,
    "Real and synthetic": label_views.likeness,
    "Probability by depth": label_views.by_depth,
}

heading("Label study", "Do I have enough labels? Train on fewer and fewer examples of pay, and watch held-out wells.")
project = project_with_wells()
title, tab = open_tab("label_view", [*STUDIES, "Core photos"])
with tab:
    if title in STUDIES:
        STUDIES[title](label_choices.planned_run(project_with_samples()))
    else:
        core_photos(project)
