import streamlit as st

from pcu_core.ui import prediction_method, prediction_review, prediction_scores, prediction_sums, prediction_tracks
from pcu_core.ui.widgets import choose_well, heading, open_tab, project_with_samples, remembered

VIEWS = ["One well", "Several wells", "Net pay"]

heading("Prediction", "Check the flags against the blind wells, then review the intervals.", next_page="compare")
project = prediction_method.predicted(project_with_samples())
if project.model is None:
    prediction_method.first_choice(project)
    st.stop()

with st.container(horizontal=True):
    prediction_method.method_controls(project)
    prediction_scores.thickness_rules(project)
    st.space("stretch")
    look = {"required": True, "label_visibility": "collapsed"}
    view = remembered(st.segmented_control, "View", "prediction_view", VIEWS[0], options=VIEWS, **look)
    first_blind = next((name for name in project.results if project.role(name) == "blind"), None)
    name = choose_well(project, list(project.results), first_blind, disabled=view != "One well").name

if view == "Several wells":
    prediction_tracks.several_wells(project)
elif view == "Net pay":
    prediction_sums.sums(project)
else:
    tracks, side = st.columns([2, 1])
    with side:
        prediction_method.cautions(project, name)
        title, tab = open_tab("prediction_side", ["Scores", "Intervals", "Missed pay", "Last cluster"])
        with tab:
            if title == "Scores":
                prediction_scores.scores(project, name)
            elif title == "Intervals":
                prediction_review.intervals(project, name)
            elif title == "Missed pay":
                prediction_review.missed(project, name)
            else:
                prediction_scores.last_cluster(project)
    with tracks:
        prediction_tracks.one_well(project, name, dragging_selects=title == "Intervals")
