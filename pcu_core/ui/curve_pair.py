"""Choose a crossplot's axes."""

import streamlit as st

from pcu_core.plots.crossplots import default_curves
from pcu_core.study.features import Features
from pcu_core.ui.widgets import remembered


def curve_pair(features: Features, key: str) -> list[str]:
    look = {"options": list(features.curves), "label_visibility": "collapsed", "width": 150}
    with st.container(horizontal=True, width="content"):
        return [
            remembered(st.selectbox, label, f"{key}_{label.lower()}", start, **look)
            for label, start in zip(("Across", "Up"), default_curves(features, 2), strict=True)
        ]
