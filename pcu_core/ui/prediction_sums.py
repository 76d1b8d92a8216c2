"""The Prediction page: net pay by well and zone."""

import pandas as pd
import streamlit as st

from pcu_core.study.project import Project
from pcu_core.study.sums import WHOLE_WELL, sum_rows
from pcu_core.ui.widgets import TWO_DECIMALS, remembered, table

TITLES = {
    **{name: name.capitalize() for name in ("WELL", "ZONE", "TOP", "BASE", "UNIT", "GROSS", "NET", "UNKNOWN")},
    **{"NET_TO_GROSS": "N/G", "VERTICAL_NET": "Vertical net", "POROSITY": "Porosity", "SHALE": "Shale"},
    **{"SATURATION": "Sw", "HYDROCARBON_COLUMN": "HC column", "INTERPRETED_SHARE": "Interpreted"},
    **{"INTERPRETED_CURVES": "From", "NON_NET": "Non-net", "VERTICAL_GROSS": "Vertical gross"},
}
EXPLAINED = {
    "Vertical net": TWO_DECIMALS | {"help": "Empty where TVD does not cover all of the pay."},
    "Interpreted": st.column_config.NumberColumn(
        format="percent", step=0.01, help="The share of the net pay that has porosity and Sw. Their means cover that."
    ),
}


def sums(project: Project) -> None:
    results = project.results
    rows = project.memo.get("sums", (results,), lambda: [row for each in results.values() for row in sum_rows(each)])
    cases = list(dict.fromkeys(str(row["CASE"]) for row in rows))
    with st.container(horizontal=True, vertical_alignment="center"):
        look = {"required": True, "format_func": str.capitalize, "label_visibility": "collapsed"}
        start = "reviewed" if "reviewed" in cases else "best"
        case = remembered(st.segmented_control, "Case", "case", start, options=cases, **look)
        every_zone = remembered(st.checkbox, "Zones without pay too", "every_zone", False)
        st.caption("Low is Fully-Guided, high is Semi-Guided. Thicknesses are along the hole; means are over net pay.")
    shown = [row for row in rows if row["CASE"] == case and (every_zone or row["NET"] or row["ZONE"] == WHOLE_WELL)]
    features = project.samples.features
    titles = TITLES | {f"{curve}_MEAN": title for curve, title in zip(features.curves, features.titles, strict=True)}
    filled = pd.DataFrame(shown, columns=list(titles)).rename(columns=titles).dropna(axis="columns", how="all")
    numbers = dict.fromkeys(filled.select_dtypes("number"), TWO_DECIMALS) | EXPLAINED
    table(filled.to_dict("records"), numbers, most_rows=24)
