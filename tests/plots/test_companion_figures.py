"""Figures are built without Plotly's validation, so each kind is validated here."""

import numpy as np
import plotly.graph_objects as go
import pytest

from pcu_core.learn.labels.curves import Point
from pcu_core.plots.anomalies import anomaly_panel, density_figure, score_figure
from pcu_core.plots.facies import contingency_figure, signature_figure
from pcu_core.plots.label_study import f1_figure, likeness_crossplot, likeness_histograms
from pcu_core.plots.tracks import track_figure
from pcu_core.study.anomalies.search import Search, anomaly_settings
from pcu_core.study.core_photos import read_photo
from pcu_core.study.facies.fitting import find_facies
from pcu_core.study.facies.model import FaciesSettings
from pcu_core.study.facies.tables import Contingency
from pcu_core.study.label_plan import LabelPlan
from pcu_core.study.label_run import LabelRun
from pcu_core.study.project import Project
from tests.photographs import image_bytes, strip
from tests.planted import UNITS, planted_field


@pytest.fixture(scope="module")
def project():
    project = Project.from_wells(planted_field(), "PAY", blind=["W-3"])
    wells = project.field.wells
    photo = read_photo("core.png", image_bytes(strip(np.arange(20) < 5)), wells[0], 1050, 1060)
    facies = find_facies(wells[:2], FaciesSettings(tuple(UNITS), algorithm="KMRIC", count=4))
    return project.change(field=project.field.with_photos([photo]), facies=facies.named(3, "<Shale>"))


def validated(figure):
    return go.Figure({"data": figure._data, "layout": figure._layout})


def test_each_kind_is_valid(project):
    search, run = Search.of(project, anomaly_settings(project)), LabelRun(project, LabelPlan())
    table, likeness = Contingency.of(project.facies, project.field.wells, (), "ROCK"), run.likeness(5, 0.5)
    figures = [
        signature_figure(project.facies, 40),
        contingency_figure(table, table.other, 300),
        *(density_figure(search, curves, 300) for curves in (["NPHI", "RHOB"], ["LLD", "GR"], ["LLD", "LLD"])),
        score_figure(search, 300),
        f1_figure([Point("PCU", 5, 0.0, 0.5, 0.1, 2)], ["PCU", "Random forest"], [0.0, 0.5], [5, 15], 300),
        likeness_histograms(run.features, likeness, 300),
        likeness_crossplot(run.features, likeness, ["GR", "LLD"], 300),
    ]
    assert [len(validated(figure).data) for figure in figures] == [25, 1, 8, 5, 3, 3, 8, 10, 3]


def test_a_log_shows_the_photograph_and_names_the_facies_under_the_pointer(project):
    search = Search.of(project, anomaly_settings(project))
    figure = validated(track_figure([anomaly_panel(search, project.field.wells[0])]))
    assert [(image.y, image.sizey) for image in figure.layout.images] == [(1050, 10)]
    [names] = [trace for trace in figure.data if trace.text]
    shale = np.array(names.text) == "&lt;Shale&gt;"
    assert shale[names.y < 1074.75].all() and not shale[(names.y > 1074.75) & (names.y < 1174.75)].any()
