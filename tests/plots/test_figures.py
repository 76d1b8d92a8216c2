import numpy as np
import plotly.graph_objects as go
import pytest

from pcu_core import Project
from pcu_core.learn.stages import Stage, Trial
from pcu_core.plots.crossplots import cluster_groups, crossplot, pca_figure
from pcu_core.plots.panels import cluster_panel, hung_panels, prediction_panel
from pcu_core.plots.quality import coverage_figure, well_histograms
from pcu_core.plots.sankey import sankey_figure
from pcu_core.plots.style import cluster_colour
from pcu_core.plots.track_layout import Panel, flag_track, log_tracks
from pcu_core.plots.tracks import track_figure
from pcu_core.study.beds import sample_edges
from pcu_core.wells.tables import DepthRange, Top
from pcu_core.wells.well import Curve, Well
from tests.planted import planted_well

LINK = '<a href="x">y</a>'


@pytest.fixture(scope="module")
def project():
    start = Project.from_wells([planted_well("W-1", 1), planted_well(LINK, 2, "ft")], "PAY")
    tops = [Top("W-1", LINK, 1050, "m"), Top(LINK, LINK, 1060, "m")]
    field = start.field.with_tables(tops, [DepthRange("W-1", 1075, 1080, "m", LINK, LINK)])
    return start.change(field=field).predict("paper").propose()


def trace(figure, name):
    return next(each for each in figure.data if each.name == name)


def test_every_figure_is_valid_plotly_and_keeps_names_as_text(project):
    trial, kept = project.trials[0], project.kept
    groups = cluster_groups(trial, kept.y, [0])
    figures = [
        sankey_figure(project.samples.complete.y, project.stages, trial, picked=[0]),
        track_figure([prediction_panel(project, "W-1")], highlight=(1070, 1080)),
        track_figure([cluster_panel(project, project.field.wells[0], trial)]),
        track_figure(hung_panels(project, project.field.names, LINK)),
        crossplot(kept.features, kept.X, groups, ["NPHI", "RHOB"], 300),
        crossplot(kept.features, kept.X, groups, ["NPHI", "RHOB", "LLD"], 300),
        pca_figure(kept.X, groups, 300),
        coverage_figure([LINK], [LINK], np.ones((1, 1))),
        well_histograms({LINK: np.arange(9.0)}, LINK, log=True),
    ]
    for figure in figures:
        go.Figure(figure.to_dict())
        assert "<a " not in str(figure.to_dict())


def test_wells_hang_on_a_top_in_one_unit(project):
    metres, feet = hung_panels(project, ["W-1", LINK], LINK)
    assert (metres.well.depth[0] - metres.datum) * metres.stretch == pytest.approx(-50)
    assert (feet.well.depth[0] - feet.datum) * feet.stretch == pytest.approx(-60)


def test_thinning_never_hides_a_one_sample_bed():
    depth, gr, flags = np.arange(300_000) * 0.01, np.full(300_000, 100.0), np.zeros(300_000)
    gr[123_457], flags[123_457] = 20, 1
    well = Well("Long", depth, "m", (Curve("GR", "gAPI", gr),))
    panel = Panel(well, (*log_tracks(well), flag_track("Flag", "#000000", sample_edges(depth), flags)))
    for window in (None, (0, 10), (1230, 1240)):
        figure = track_figure([panel], window)
        line, bed = trace(figure, "GR"), trace(figure, "Flag")
        assert len(line.x) < 5000
        assert np.nanmin(line.customdata) == 20
        assert np.nanmean(bed.y) == pytest.approx(1234.57, abs=0.01)
        assert bed.line.width > 0


def test_lines_break_at_nulls_and_at_gaps_in_depth():
    gr = Curve("GR", "gAPI", np.array([10, 20, np.nan, 30, 40, 50, 60.0]))
    well = Well("A", np.array([0, 1, 2, 3, 4, 50, 51.0]), "m", (gr,))
    drawn = trace(track_figure([Panel(well, tuple(log_tracks(well)))]), "GR").customdata
    pieces = [set(piece[~np.isnan(piece)]) for piece in np.split(drawn, np.flatnonzero(np.isnan(drawn)))]
    assert [piece for piece in pieces if piece] == [{10, 20}, {30, 40}, {50, 60}]


def test_one_percent_of_pay_is_readable_and_the_counts_stay_true():
    y = (np.arange(10_000) < 100).astype(int)
    first = Stage(Trial("first", (np.arange(10_000) >= 2000).astype(np.int16)), (0,))
    figure = sankey_figure(y, [first], Trial("open", (np.arange(2000) >= 90).astype(np.int16)))
    link = figure.data[0].link
    flows = dict(zip(link.customdata, link.value, strict=True))
    assert flows["100 pay samples"] > 0.2 * (flows["100 pay samples"] + 9900)
    assert {"90 pay samples", "10 pay samples", "8,000 other samples"} <= set(flows)
    assert figure.data[0].node.color[1] == cluster_colour(0)
    assert "33× wider" in figure.layout.annotations[-1].text


@pytest.mark.parametrize(("pay_share", "name", "ringed"), [(0.3, "Pay", 1), (0.8, "Not pay", 0)])
def test_every_dot_of_the_rarer_class_has_its_ring(pay_share, name, ringed):
    rng = np.random.default_rng(0)
    y = (rng.random(9000) < pay_share).astype(int)
    *clusters, rings = cluster_groups(Trial("T", rng.integers(2, size=9000).astype(np.int16), None), y)
    dots = np.concatenate([group.rows for group in clusters])
    assert (rings.name, set(rings.rows)) == (name, set(dots[y[dots] == ringed]))
