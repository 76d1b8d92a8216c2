import streamlit as st

from pcu_core.ui import session, stage_paths, stage_picking, stage_trials
from pcu_core.ui.stage_views import cluster_views
from pcu_core.ui.text import plain
from pcu_core.ui.widgets import heading, progress_bar, project_with_samples

heading(
    "Stages",
    "Each trial clusters the rock still kept. Keep the cluster that holds the pay, and repeat until rupture.",
    next_page="prediction",
)
project = project_with_samples()
with progress_bar() as progress:
    project = project.propose(progress)
    session.commit(project)

trial = stage_trials.open_trial(project)
stage_trials.trial_cards(project, trial)
flows, rock = st.columns([3, 2])
with flows:
    stage_picking.sankey(project, trial)
with rock:
    cluster_views(project, trial)
stage_picking.status(project, trial)
with st.container(horizontal=True):
    stage_picking.actions(project, trial)
    stage_paths.undo_button(project)
    st.space("stretch")
    stage_paths.path_menu(project)
    stage_trials.criterion_settings(project)
stage_picking.cluster_table(project, trial)
if sentence := project.samples.left_out():
    st.caption(plain(sentence))
stage_paths.path_so_far(project)
stage_paths.paths_side_by_side(project)
