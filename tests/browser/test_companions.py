"""The Electrofacies, Anomalies and Label study pages, on the sample field."""

import io
import re
import sys
import zipfile

import numpy as np
import pandas as pd
from playwright.sync_api import expect
from streamlit.testing.v1 import AppTest

from pcu_core.site_folder import SITE
from pcu_core.study.anomalies.scoring import AnomalySettings
from pcu_core.study.project import Project
from pcu_core.ui.session import Session
from tests.photographs import image_bytes, strip
from tests.planted import planted_field


def table_in(archive, name):
    return pd.read_csv(zipfile.ZipFile(io.BytesIO(archive)).open(name))


def close_popover(user):
    user.page.mouse.click(100, 850)  # the empty foot of the sidebar
    return user.settle()


def test_facies_are_named_checked_exported_and_made_the_target(on_sample_field):
    user = on_sample_field.go("Electrofacies").press("Find facies").sees("in 4 key wells")
    user.type("facies_name_0", "Lime <b>*1*").tab("Crossplot")
    assert user.figure("facies_crossplot", "plot.data[0].name") == "Lime &lt;b&gt;*1*"
    user.tab("Check against lithology").sees(re.compile(r"right for (8[5-9]|9\d)% of the samples in the other wells"))
    exported = user.press("Name the unnamed").download("Export")
    names = set(table_in(exported, "facies.csv").FACIES)
    assert {"Lime <b>*1*", "Lithology 1", "Lithology 5"} <= names and len(names) < 8
    assert table_in(exported, "facies beds.csv").WELL.nunique() == 6

    close_popover(user.press("Use as the target").choose("facies_classes", "Lithology 5"))
    user.go("Target").sees("In use: FACIES = Lithology 5").choose("blind", "SYNTH-1")
    user.go("Electrofacies").visit(user.page.url).sees("in 3 key wells")
    expect(user.widget("facies_name_0").locator("input")).to_have_value("Lime <b>*1*")
    user.go("Prediction").predict("paper")
    assert "Facies" in user.texts("tracks")
    assert float(user.page.get_by_test_id("stMetricValue").first.text_content()) > 0.7


def test_anomalies_show_their_cost_and_ask_before_dropping_stages(on_sample_field):
    user = on_sample_field.keep_suggested_node().go("Anomalies")
    cost = user.page.get_by_text("of known pay").text_content()
    flagged, scored, unscored = (
        int(number.replace(",", "")) for number in re.search(r"(\d+) of (\S+) .* Another (\S+)", cost).groups()
    )
    assert abs(flagged - scored / 100) <= 1
    assert user.figure("density", "plot.data.filter(trace => trace.type == 'contour').length") == 3
    user.press("Leave out of training").sees("Discard your stages?").press("Discard stages")
    user.visit(user.page.url).sees(f"Training leaves out {flagged} anomalous samples")
    assert {"Left out", "Flagged"} <= set(user.texts("anomaly_tracks"))
    by_well = table_in(user.tab("Scores").tab("By well").download("Export"), "anomalies.csv")
    assert by_well.FITTED_ON.tolist() == [True] * 3 + [False] * 3
    user.go("Target").sees(f"{scored + unscored - flagged:,} training samples")

    user.go("Anomalies").press("Put them back").choose("anomaly_method", "Isolation forest")
    close_popover(user.press("Cluster filter").choose("anomaly_clusters", "Cluster 10"))
    user.sees("Cluster filter: on").sees("are flagged. Another")


def test_without_jax_the_page_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "jax", None)
    page = AppTest.from_file(SITE / "pages" / "anomalies.py", default_timeout=60)
    project = Project.from_wells(planted_field(), "PAY").change(anomalies=AnomalySettings(("GR",), "gan"))
    page.session_state.session = Session(project)
    assert [code.value for code in page.run().code] == ['pip install ".[gan]"']


def test_a_label_study_answers_and_takes_core_photographs(on_sample_field, tmp_path):
    user = on_sample_field.go("Label study").press("Settings").type("label_draws", 2)
    for _ in range(2):  # the two slower classifiers
        user.widget("label_classifiers").get_by_role("button", name="Remove").last.click()
        user.settle()
    close_popover(user).page.get_by_role("button", name="Run the study").click()
    expect(user.page.get_by_test_id("stAlertContentSuccess")).to_contain_text("F1")
    f1 = pd.read_csv(io.BytesIO(user.settle().download("Export"))).groupby("EXAMPLES").F1.max()
    assert f1.iloc[-1] > max(0.6, f1.iloc[0])
    assert user.tab("Real and synthetic").figure("likeness", "plot.data.length") == 10
    assert "<b>P(pay)</b> " in user.tab("Probability by depth").texts("label_tracks")

    (tmp_path / "core.png").write_bytes(image_bytes(strip(np.arange(200) % 40 < 10)))
    user.tab("Core photos").choose("well", "SYNTH-1").press("Add the photograph").sees("Give all three")
    user.page.locator("input[type=file]").set_input_files(tmp_path / "core.png")
    user.settle().type("photo_top", 2280).type("photo_base", 2310).press("Add the photograph")
    assert "<b>CORE_GREY</b> " in user.texts("photo_tracks")
    user.go("Wells").visit(user.page.url).tab("Logs and curves")
    assert user.figure("well_tracks", "plot.layout.images.map(image => [image.y, image.sizey])") == [[2280, 30]]
