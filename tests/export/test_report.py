import gzip
import json
from base64 import b64decode
from dataclasses import replace
from html.parser import HTMLParser

import numpy as np
import plotly.graph_objects as go
import pytest

from pcu_core import Project
from pcu_core.export.deliverables import Deliverables
from pcu_core.export.report import logs
from pcu_core.export.report.figures import flow_figure, net_pay_bars, pay_crossplot
from pcu_core.study.review import Review
from pcu_core.wells.tables import Top
from pcu_core.wells.well import Curve
from tests.planted import planted_field, planted_well
from tests.reported import AWKWARD, named_project, reviewed_project


class Page(HTMLParser):
    """A report's tags, text, table rows and figures."""

    def __init__(self, project, *wells):
        super().__init__()
        self.tags, self.text, self.rows, self.figures, self.inside = [], "", [], {}, None
        self.feed(Deliverables.of(project, wells).report().decode())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.inside, attributes = tag, dict(attributes)
        self.rows += [[]] * (tag == "tr")
        if packed := attributes.get("data-figure"):
            self.figures[attributes["aria-label"]] = json.loads(gzip.decompress(b64decode(packed)))

    def handle_data(self, text):
        if self.inside not in ("script", "style"):
            self.text += text
        if self.inside == "td" and text.strip():
            self.rows[-1].append(text)

    def has_row(self, *cells):
        return any(row[: len(cells)] == list(cells) for row in self.rows)

    def curve(self, well, name):
        return next(each["customdata"] for each in self.figures[f"{well} logs"]["data"] if each.get("name") == name)


def test_the_summary_and_tables_give_the_planted_pay():
    page = Page(reviewed_project())
    assert "48.0 mnet pay, best case" in page.text  # 16 m in each well, one of which is in feet
    assert "tested on W-2, whose labels it never saw" in page.text
    assert "1 edit, net pay is 42.0 m" in page.text
    assert page.has_row("W-3", "unlabelled", "ft", "984.3", "52.5", "52.5")
    assert page.has_row("W-2", "blind", "1.00", "1.00", "1.00", "2", "0")
    assert page.has_row("W-1", "training: not blind")
    assert page.has_row("Upper", "3", "600.0", "0.0", "30.0", "30.0")
    assert page.has_row("Lower", "1200.0", "1299.8", "99.8", "0.0", "6.0", "6.0", "6.0", "0.0", "6.0")
    assert page.has_row("1239.75", "1245.75", "6.00", "Lower", "1.00", "100%", "rejected", "Tested water")
    assert page.figures["Planted Sankey"]["data"][0]["type"] == "sankey"


def test_the_summary_owns_up_to_unchecked_pay_and_to_the_blind_error():
    project = reviewed_project()
    assert "33% of the pay is in rock without labels" in Page(project).text
    assert "In the blind wells net pay came out" not in Page(project).text
    assert "net pay came out 38% too low" in Page(project.change(review=Review(min_thickness=8, unit="m"))).text


def test_a_zone_below_the_logs_is_unknown_and_one_above_them_is_left_out():
    depths = {"Shallow": 500, "Shallow base": 600, "Lower": 1200, "Deep": 1400, "Deep base": 1450}
    project = Project.from_wells([planted_well("W-1")], "PAY")
    field = project.field.with_tables([Top("W-1", name, depth, "m") for name, depth in depths.items()])
    page = Page(project.change(field=field).predict("paper"))
    assert page.has_row("Deep", "1400.0", "1450.0", "50.0", "50.0", "–")
    assert not page.has_row("Shallow")
    assert "Lower holds 38% of all the pay" in page.text  # the rest is in no zone


def test_pay_that_the_labels_lack_is_listed_as_missed():
    *training, well = planted_field()
    lacking = Curve("PAY", "", np.where(well.depth > 1200, 0, well.values("PAY")))
    well = replace(well, curves=(*well.curves[:5], lacking))
    page = Page(Project.from_wells([*training, well], "PAY", blind=["W-3"]).predict("paper"))
    assert page.has_row("W-3", "1239.75", "1245.75", "6.00", "m", "1.00", "not pay")
    assert "The first to check is 6.0 m thick, at 1239.8 m in W-3" in page.text


def test_the_summary_says_what_weakens_it():
    wells = [planted_well("W-1"), planted_well("W-2", without=["LLD"], labelled=False)]
    project = Project.from_wells(wells, "PAY").predict("paper").change(review=Review(threshold=0.3))
    text = Page(project).text
    assert all(words in text for words in ("No well here is blind", "set by hand", "W-2 could not be judged"))
    assert "it lacks LLD" in Page(project, "W-2").text


def test_a_consensus_shows_where_the_blind_labels_went_in_place_of_stages():
    project = reviewed_project().predict("consensus")
    page = Page(project)
    assert "no single set of stages" in page.text
    assert page.figures["Planted Sankey"]["data"][0]["node"]["label"][0] == "Labelled pay: 16.0 m"
    assert "Planted Sankey" not in Page(project, "W-3").figures
    results = list(project.results.values())
    for figure, _ in (flow_figure(project, results, 400), pay_crossplot(project, results, 400), net_pay_bars(results)):
        go.Figure(figure.to_dict())  # raises on a property that Plotly does not know


def test_a_log_holds_every_sample_however_long_the_well():
    short = planted_well("Long", labelled=False)
    curves = tuple(replace(curve, values=np.tile(curve.values, 20)) for curve in short.curves)
    well = replace(short, depth=1000 + 0.5 * np.arange(12_000), curves=curves)
    project = Project.from_wells([planted_well("W-1"), well], "PAY").predict("paper")
    page = Page(project, "Long")
    assert page.figures["Long logs"]["depth"] == well.depth.tolist()
    assert page.curve("Long", "GR") == pytest.approx(well.values("GR").tolist(), rel=1e-3)
    assert "thinned" not in page.text


def test_past_its_budget_a_log_is_thinned_but_keeps_its_extremes(monkeypatch):
    monkeypatch.setattr(logs, "MOST_SAMPLES", 60)
    monkeypatch.setattr(logs, "FEWEST_SAMPLES_A_WELL", 10)
    page, whole = Page(reviewed_project(), "W-1"), reviewed_project().field.well("W-1").values("GR")
    thinned = page.curve("W-1", "GR")
    assert len(thinned) == 60
    assert (min(thinned), max(thinned)) == pytest.approx((whole.min(), whole.max()), rel=1e-3)
    assert "thinned" in page.text


def test_chosen_wells_leave_out_the_logs_and_comments_of_the_others():
    page = Page(reviewed_project(), "W-1")
    assert [name for name in page.figures if name.endswith("logs")] == ["W-1 logs"]
    assert "Tested water" not in page.text
    assert b"Tested water" not in Deliverables.of(reviewed_project(), ["W-1"]).recipe()
    assert b"Tested water" in Deliverables.of(reviewed_project()).recipe()


def test_names_stay_text():
    page = Page(named_project(*AWKWARD))
    assert (page.tags.count("script"), page.tags.count("b"), page.tags.count("img")) == (2, 0, 0)
    for name in AWKWARD:
        assert page.has_row(name, "training")
        assert page.has_row("1074.75", "1084.75", "10.00", name, "1.00", "100%", "accepted", name)
