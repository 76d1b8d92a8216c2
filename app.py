"""PCU Pay Finder's entry point: the list of pages, and the start page. Run it with `pcu app`."""

import streamlit as st

from pcu_core.ui.server import server_options

STEPS = {
    "wells": ("Wells", "upload_file"),
    "target": ("Target", "target"),
    "stages": ("Stages", "account_tree"),
    "prediction": ("Prediction", "view_week"),
    "compare": ("Compare", "leaderboard"),
    "export": ("Export", "download"),
}
COMPANIONS = {
    "electrofacies": ("Electrofacies", "layers"),
    "anomalies": ("Anomalies", "troubleshoot"),
    "label_study": ("Label study", "monitoring"),
}


def start_page() -> None:
    from pcu_core.ui import start

    st.title("PCU Pay Finder")
    st.markdown(
        "Find thin, rare pay in well logs, from a few wells whose labels may be incomplete. Progressive Clustering "
        "Undersampling sheds the rock least like your pay, stage by stage, then looks for what is left in new wells."
    )
    start.ways_in()
    start.recent_projects()


def main() -> None:
    from pcu_core.ui.frame import frame

    def pages(listed: dict[str, tuple[str, str]]) -> list[st.Page]:
        return [
            st.Page(f"pages/{file}.py", title=title, icon=f":material/{icon}:")
            for file, (title, icon) in listed.items()
        ]

    # Before st.navigation, which would otherwise fetch the page's icon from Google as the favicon.
    st.set_page_config(page_icon="🛢️", layout="wide", initial_sidebar_state=215)
    start = st.Page(start_page, title="Start", icon=":material/home:", default=True)
    page = st.navigation({"": [start], "Find pay": pages(STEPS), "More methods": pages(COMPANIONS)}, expanded=True)
    frame(page, start)


app = st.App(main, **server_options())
