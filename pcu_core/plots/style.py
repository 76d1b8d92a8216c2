"""Colours and layout that every figure shares. They read on light and dark pages, and for colour-blind readers."""

import html
from typing import Any

import plotly.graph_objects as go

from pcu_core.learn.stages import NOISE

Trace = dict[str, Any]

PAY = "#D62828"
PREDICTED = "#7D8691"
ANSWER = "#6380B4"
MUTED = "#A9B0B8"
GRID = "rgba(128,128,128,0.22)"
FRAME = "rgba(128,128,128,0.75)"
# From Okabe and Ito's and Paul Tol's palettes, less their reds: red is pay.
SERIES = ("#0072B2", "#E69F00", "#009E73", "#AA4499", "#999933", "#56B4E9", "#6655CC", "#DDCC77", "#44AA99", "#8C564B")
SHADES = [[0, "rgba(50,140,205,0.08)"], [1, "rgba(50,140,205,0.7)"]]  # of heatmaps, under the page's own text


def cluster_colour(cluster: int) -> str:
    return PREDICTED if cluster == NOISE else SERIES[cluster % len(SERIES)]


def translucent(colour: str, opacity: float) -> str:
    """
    >>> translucent("#FF8000", 0.5)
    'rgba(255,128,0,0.5)'
    """
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def text(users: str) -> str:
    """Plotly renders tags and ``%{…}`` in labels, and names come from files."""
    return html.escape(users, quote=False).replace("%{", "%&#123;")


def axis(title: str = "", **settings: Any) -> dict[str, Any]:
    return {"title": {"text": text(title)}, "gridcolor": GRID, "zeroline": False, "automargin": True} | settings


def figure(traces: list[Trace], height: int, **layout: Any) -> go.Figure:
    clear = "rgba(0,0,0,0)"
    shared = {
        "height": height,
        "template": {},
        "paper_bgcolor": clear,
        "plot_bgcolor": clear,
        "font": {"size": 12},
        "colorway": SERIES,
        "margin": {"l": 10, "r": 10, "t": 30, "b": 10},
        "legend": {"orientation": "h", "y": 1, "yanchor": "bottom", "itemsizing": "constant"},
        "hoverlabel": {"bgcolor": "#FFFFFF", "font": {"color": "#1F2328"}},
    }
    # Validation costs more than everything else in a click; tests validate each kind of figure instead.
    return go.Figure({"data": traces, "layout": shared | layout}, _validate=False)
