"""Anomalies on density contours, in a histogram of scores, and by depth."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from pcu_core.arrays import Floats
from pcu_core.plots.companion_tracks import ANOMALY
from pcu_core.plots.crossplots import MOST_PAY_POINTS, Group, crossplot, evenly
from pcu_core.plots.histograms import histogram_figure
from pcu_core.plots.panels import well_panel
from pcu_core.plots.style import FRAME, MUTED, PAY, SERIES, Trace, figure, translucent
from pcu_core.plots.track_layout import Line, Panel, Track, flag_track, target_track
from pcu_core.study.anomalies.search import Search
from pcu_core.study.beds import sample_edges
from pcu_core.study.features import Features
from pcu_core.wells.well import Well

GRID_CELLS = 70
ENCLOSED = (0.99, 0.9, 0.5)
MOST_FLAGGED_POINTS = 600


def density_figure(search: Search, curves: Sequence[str], height: int) -> go.Figure:
    """The training samples on two curves, as contours, or on one, as a histogram."""
    rock = search.scorer.rock
    columns = [rock.features.curves.index(curve) for curve in curves]
    scored = ~np.isnan(search.scorer.training_scores)
    if len(set(curves)) == 1:
        values, column = rock.features.physical(rock.X)[:, columns[0]], columns[0]
        return _histograms(search, values, rock.features.titles[column], height, bool(rock.features.logged[column]))
    groups = [
        Group("Pay", PAY, evenly(search.pay[scored], MOST_PAY_POINTS), rings=True),
        Group("Flagged", ANOMALY, evenly(search.flagged[scored], MOST_FLAGGED_POINTS)),
    ]
    dots = crossplot(rock.features, rock.X[scored], groups, curves, height).to_dict()
    # A crossplot's usual range leaves out the very samples that are sought here.
    across, up = ({key: x for key, x in dots["layout"][name].items() if key != "range"} for name in ("xaxis", "yaxis"))
    up["autorange"] = "reversed" if curves[1] == "RHOB" else True
    traces = [*_contours(rock.features, rock.X[scored], columns), *dots["data"]]
    return figure(traces, height, xaxis=across, yaxis=up, showlegend=True)


def _contours(features: Features, X: Floats, columns: list[int]) -> list[Trace]:
    """Shaded bands that enclose half, nine tenths and 99% of the samples."""
    from scipy.ndimage import gaussian_filter

    low, high = np.quantile(X, (0.0005, 0.9995), axis=0) + np.array([[-0.3], [0.3]])
    limits = [(low[column], high[column]) for column in columns]
    density = gaussian_filter(np.histogram2d(X[:, columns[0]], X[:, columns[1]], GRID_CELLS, limits)[0], 1.2)
    falling = np.sort(density.ravel())[::-1]
    levels = falling[np.searchsorted(falling.cumsum() / falling.sum(), ENCLOSED)]
    middles = low + (high - low) * (np.arange(GRID_CELLS)[:, None] + 0.5) / GRID_CELLS
    x, y = features.physical(middles)[:, columns].T
    grid = {"type": "contour", "x": x, "y": y, "z": density.T.astype(np.float32), "hoverinfo": "skip"}
    look = {"fillcolor": translucent(SERIES[0], 0.16), "line": {"color": SERIES[0], "width": 0.8}, "showlegend": False}
    # Plotly shades where a constraint fails.
    return [grid | look | {"contours": {"type": "constraint", "operation": "<", "value": level}} for level in levels]


def score_figure(search: Search, height: int) -> go.Figure:
    threshold = {"type": "line", "x0": search.threshold, "x1": search.threshold, "yref": "paper", "y0": 0, "y1": 1}
    drawn = _histograms(search, np.minimum(search.scorer.training_scores, _scale(search)[1]), "Anomaly score", height)
    drawn.layout.shapes = [threshold | {"line": {"color": FRAME, "dash": "dash"}}]
    return drawn


def _histograms(search: Search, values: Floats, title: str, height: int, log: bool = False) -> go.Figure:
    parts = {
        "All samples": (MUTED, values),
        "Flagged": (ANOMALY, values[search.flagged]),
        "Pay": (PAY, values[search.pay]),
    }
    return histogram_figure([(title, log, parts)], height, counts=True)


def _scale(search: Search) -> tuple[float, float]:
    """With the threshold two thirds of the way across, since the worst scores are far beyond it."""
    low = float(np.nanmin(search.scorer.training_scores))
    return low, low + (1.5 * (search.threshold - low) or 1)


def anomaly_panel(search: Search, well: Well) -> Panel:
    project, edges, scores = search.project, sample_edges(well.depth), search.scorer.scores(well)
    left, right = (float(f"{end:.3g}") for end in _scale(search))
    right = right if right > left else left + 1
    threshold = Line("Threshold", np.full(len(scores), search.threshold), left, right, MUTED, dashed=True)
    tracks = [
        Track(lines=(Line("Score", scores, left, right, ANOMALY), threshold), width=0.9),
        flag_track("Flagged", ANOMALY, edges, search.flags(well), null="Not scored"),
    ]
    if project.role(well.name) != "unlabelled":
        tracks.append(target_track(edges, project.labels[well.name]))
    return well_panel(project, well, tracks, search.settings.curves)
